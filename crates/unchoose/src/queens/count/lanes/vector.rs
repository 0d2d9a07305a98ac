//! The few operations on 16-bit lanes that the search needs from an instruction set.

/// A vector of 16-bit lanes.
///
/// # Safety
/// Every method needs a processor that has the implementing type's instruction set. Those that
/// take a pointer also need [`Self::LANES`] valid values behind it.
pub(super) trait Vector: Copy {
    const LANES: usize = size_of::<Self>() / 2;
    /// A choice of lanes, in the form that [`Self::store_packed`] wants.
    type Selection: Copy;

    #[inline(always)]
    unsafe fn load(from: *const u16) -> Self {
        // SAFETY: the caller vouches for the pointer.
        unsafe { from.cast::<Self>().read_unaligned() }
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u16) {
        // SAFETY: the caller vouches for the pointer.
        unsafe { to.cast::<Self>().write_unaligned(self) }
    }

    unsafe fn splat(value: u16) -> Self;
    unsafe fn and(self, other: Self) -> Self;
    unsafe fn xor(self, other: Self) -> Self;
    /// `self & !other`
    unsafe fn without(self, other: Self) -> Self;
    unsafe fn sub(self, other: Self) -> Self;
    unsafe fn mul(self, other: Self) -> Self;
    unsafe fn min(self, other: Self) -> Self;
    /// Shifts every lane right by `bits`, which is below 16.
    unsafe fn shr(self, bits: u16) -> Self;
    /// The lanes where `self > other`, and how many they are.
    unsafe fn above(self, other: Self) -> (Self::Selection, usize);
    /// Stores the selected lanes side by side. What follows them, up to a whole vector, is junk.
    unsafe fn store_packed(self, selection: Self::Selection, to: *mut u16);
}

/// For each choice among eight lanes, the byte shuffle that moves those lanes to the front.
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little")
))]
pub(super) static PACK_EIGHT: [u128; 256] = {
    let mut shuffles = [0; 256];
    let mut choice = 0;
    while choice < 256 {
        let mut lane = 8;
        while lane > 0 {
            lane -= 1;
            if choice >> lane & 1 == 1 {
                shuffles[choice] = shuffles[choice] << 16 | (0x0100 + 0x0202 * lane);
            }
        }
        choice += 1;
    }
    shuffles
};

/// Writes the methods of [`Vector`] that are one expression of the two operands each.
macro_rules! binary_operations {
    ($($name:ident($a:ident, $b:ident) => $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "the portable operations are safe")]
        unsafe fn $name(self, other: Self) -> Self {
            let ($a, $b) = (self, other);
            // SAFETY: the caller vouches for the instruction set.
            unsafe { $body }
        }
    )*};
}
pub(super) use binary_operations;
