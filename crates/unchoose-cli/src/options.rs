//! The flags that mean the same in every command.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

const MAX_THREADS: usize = 4096;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Running")]
pub struct RunOptions {
    /// Use this many threads [default: all cores]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = whole_number(1..=MAX_THREADS))]
    pub threads: Option<usize>,

    /// Give up after this long, such as 30s, 5m or 2h, with exit code 3
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub timeout: Option<Duration>,

    /// Print the work done and the time to standard error
    #[arg(long)]
    pub stats: bool,
}

/// A parser whose one error gives the allowed range.
pub fn whole_number<N>(range: RangeInclusive<N>) -> impl Fn(&str) -> Result<N, String> + Clone
where
    N: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            format!(
                "expected a whole number from {} to {}",
                range.start(),
                range.end()
            )
        })
    }
}

fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or(humantime::parse_duration(text).ok())
        .ok_or("expected a time such as 500ms, 30s, 5m or 2h".into())
}
