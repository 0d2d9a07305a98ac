//! Numbers as text, several times as fast as `write!`.

/// Writes a number below 10⁸ with no branch: its halves, quarters and digits split side by side.
#[inline(always)]
pub(super) fn push_number(out: &mut Vec<u8>, number: usize) {
    debug_assert!(number < 100_000_000);
    let halves = (number / 10_000) as u64 | ((number % 10_000) as u64) << 32;
    let hundreds = (halves * 10_486) >> 20 & 0x7F_0000_007F;
    let pairs = hundreds | (halves - 100 * hundreds) << 16;
    let tens = (pairs * 103) >> 10 & 0x000F_000F_000F_000F;
    let digits = tens | (pairs - 10 * tens) << 8;
    let leading_zeros = (digits | 1 << 56).trailing_zeros() / 8;
    out.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * leading_zeros)).to_le_bytes());
    out.truncate(out.len() - leading_zeros as usize);
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_read_as_the_standard_library_writes_them() {
        for number in (0..20_000)
            .chain((0..100_000_000).step_by(9973))
            .chain([9_999_999, 10_000_000, 99_999_999])
        {
            let mut out = b"x".to_vec();
            super::push_number(&mut out, number);
            assert_eq!(String::from_utf8(out).unwrap(), format!("x{number}"));
        }
    }
}
