//! Checks and times the counts of 18 to 24 on the best GPU, or on the adapter that is named:
//!
//!     cargo bench -p unchoose --features gpu --bench gpu [-- ADAPTER [LARGEST_SIZE]]

use std::error::Error;
use std::time::Instant;

use unchoose::queens::count::{Adapter, Counter, Gpu};

/// OEIS A000170, from size 18.
const TOTALS: [u128; 7] = [
    666_090_624,
    4_968_057_848,
    39_029_188_884,
    314_666_222_712,
    2_691_008_701_644,
    24_233_937_684_440,
    227_514_171_973_736,
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench");
    let gpu = Gpu::open(
        Adapter::choose(arguments.next().as_deref()).map_err(|error| error.to_string())?,
    )?;
    let largest = arguments.next().map_or(Ok(24), |size| size.parse())?;
    println!("{}", gpu.adapter());
    if gpu.adapter().is_software() {
        println!("This adapter runs on the processor. Its times say nothing about a GPU.");
    }
    for (size, total) in (18..=largest).zip(TOTALS) {
        let started = Instant::now();
        assert_eq!(
            Counter::new(size)?.gpu(gpu.clone()).count()?,
            total,
            "size {size}"
        );
        println!(
            "{size}  {total:>16}  {:>9.2} s",
            started.elapsed().as_secs_f64()
        );
    }
    Ok(())
}
