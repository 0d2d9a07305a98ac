//! The two inner loops, compiled for each instruction set.

use super::plan::Plan;
use super::product::{Product, Wish};
use super::roots::Roots;
use super::search::{Sink, VectorSearch, Wanted};
use super::table::Table;
use crate::queens::count::Kernel;

/// Only [`Routines::of`] gives one out, so this processor can run it.
#[derive(Clone, Copy)]
pub(super) struct Routines {
    pub search: unsafe fn(&mut VectorSearch, &Plan, &mut Roots, &Wanted, Sink),
    pub product: unsafe fn(&mut Product, &Wish, &mut Table),
    /// The most queens² / size of a colour for which a product is faster than a search.
    pub crowding: f32,
}

impl Routines {
    /// Those of a kernel, if it has lanes and this processor can run it.
    pub fn of(kernel: Kernel) -> Option<Self> {
        match Some(kernel).filter(|kernel| kernel.is_available())? {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => Some(super::avx512::ROUTINES),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => Some(super::avx2::ROUTINES),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Kernel::Neon => Some(super::neon::ROUTINES),
            Kernel::Portable => Some(super::portable::ROUTINES),
            _ => None,
        }
    }

    /// See [`VectorSearch::run`].
    pub fn search(
        self,
        search: &mut VectorSearch,
        plan: &Plan,
        roots: &mut Roots,
        wanted: &Wanted,
        sink: Sink,
    ) {
        // SAFETY: this processor has the instruction set.
        unsafe { (self.search)(search, plan, roots, wanted, sink) }
    }

    /// See [`Product::fill`].
    pub fn product(self, product: &mut Product, wish: &Wish, table: &mut Table) {
        // SAFETY: this processor has the instruction set.
        unsafe { (self.product)(product, wish, table) }
    }
}

/// Defines `ROUTINES` for a vector, with the processor's features that it uses.
macro_rules! routines {
    ($vector:ty, $(features: $features:literal,)? crowding: $crowding:literal) => {
        pub(super) const ROUTINES: super::routines::Routines = {
            use super::plan::Plan;
            use super::product::{Product, Wish};
            use super::roots::Roots;
use super::search::{Sink, VectorSearch, Wanted};
            use super::table::Table;

            $(#[target_feature(enable = $features)])?
            fn search(
                search: &mut VectorSearch,
                plan: &Plan,
                roots: &mut Roots,
                wanted: &Wanted,
                sink: Sink,
            ) {
                // SAFETY: this function's features are the ones that the vector uses.
                unsafe { search.run::<$vector>(plan, roots, wanted, sink) }
            }

            $(#[target_feature(enable = $features)])?
            fn product(product: &mut Product, wish: &Wish, table: &mut Table) {
                // SAFETY: this function's features are the ones that the vector uses.
                unsafe { product.fill::<$vector>(wish, table) }
            }

            super::routines::Routines {
                search,
                product,
                crowding: $crowding,
            }
        };
    };
}
pub(super) use routines;
