//! Amounts as people say them.

pub fn threads(threads: usize) -> String {
    format!("{threads} thread{}", if threads == 1 { "" } else { "s" })
}

/// A time in the unit that suits it. Estimates go far past what a `Duration` holds.
pub fn time(seconds: f64) -> String {
    const UNITS: [(f64, &str); 5] = [
        (31_557_600.0, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "min"),
        (1.0, "s"),
    ];
    let (unit, name) = UNITS
        .into_iter()
        .find(|&(unit, _)| seconds >= 2.0 * unit)
        .unwrap_or((1.0, "s"));
    match seconds / unit {
        amount @ ..0.1 => format!("{amount:.3} {name}"),
        amount @ ..10.0 => format!("{amount:.1} {name}"),
        amount @ ..1e6 => format!("{amount:.0} {name}"),
        amount => format!("{amount:.1e} {name}"),
    }
}

/// A share, rounded down so that only the whole is 100%.
pub fn percent(done: usize, all: usize) -> String {
    format!("{}%", (1000 * done / all) as f64 / 10.0)
}

/// Ascending numbers as `0-3,7`, which is also how Slurm takes them.
pub fn ranges(numbers: &[u32]) -> String {
    let runs = numbers
        .chunk_by(|one, next| one + 1 == *next)
        .map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
    runs.collect::<Vec<_>>().join(",")
}
