//! Answers a request on each line natively, so that a test can compare the page's module with it.

use std::io::{self, Write};

fn main() -> io::Result<()> {
    let mut desk = unchoose_web::Desk::default();
    let mut out = io::stdout().lock();
    for request in io::stdin().lines() {
        let answer = desk.answer(request?.as_bytes());
        writeln!(out, "[{answer}, {:?}]", std::mem::take(&mut desk.codes))?;
    }
    Ok(())
}
