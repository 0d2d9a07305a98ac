//! The functions that the page sees. It writes a request into a buffer, and reads the answer from it.

#![allow(
    unsafe_code,
    reason = "`no_mangle` is unsafe only if a name is taken, and nothing else is linked"
)]

use std::cell::RefCell;

use crate::Desk;

thread_local! {
    static DESK: RefCell<Desk> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes room for a request of so many bytes.
#[unsafe(no_mangle)]
extern "C" fn reserve(bytes: usize) {
    BUFFER.set(vec![0; bytes]);
}

#[unsafe(no_mangle)]
extern "C" fn buffer() -> *mut u8 {
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

/// Puts the answer in the request's place, and returns its length.
#[unsafe(no_mangle)]
extern "C" fn answer() -> usize {
    let answer = DESK.with_borrow_mut(|desk| desk.answer(&BUFFER.take()));
    BUFFER.set(answer.into_bytes());
    BUFFER.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn codes() -> *const u32 {
    DESK.with_borrow(|desk| desk.codes.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn code_count() -> usize {
    DESK.with_borrow(|desk| desk.codes.len())
}
