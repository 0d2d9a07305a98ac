//! The limits of a recorded page. The browser's tests cover what it shows.

use unchoose::Sequence;
use unchoose::animation::Recording;

#[test]
fn a_trace_is_cut_only_past_its_steps_or_its_text() {
    let is_cut = |length: usize, steps, state_bytes| {
        let chain = Sequence::new(|word: &[u8]| 0..u8::from(word.len() < length), |_| false);
        let recording = Recording::new("A chain", |_, choice: &u8| choice.to_string());
        let state = |_: &_| "x".repeat(state_bytes);
        recording
            .state(state)
            .max_steps(steps)
            .search(chain)
            .is_cut()
    };
    // Three choices, a dead end, and three steps back.
    assert!(!is_cut(3, 7, 0));
    assert!(is_cut(3, 6, 0));
    // Equal states are stored once.
    assert!(!is_cut(40, 1000, 1_000_000));
    assert!(is_cut(1, 1000, 32_000_001));
}
