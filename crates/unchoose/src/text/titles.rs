//! Lines of words among the entries.

use super::Row;
use super::cells::BETWEEN;

/// Tells a remark in a list of entries from a line that stands in the place of an entry.
#[derive(Default)]
pub struct Titles {
    /// The letters of the last title's first word. Later entries may have titles like it.
    start: Option<String>,
}

impl Titles {
    pub fn is_remark(&mut self, prose: &Row, is_within_list: bool) -> bool {
        let start: String = prose
            .words()
            .take(1)
            .flat_map(str::chars)
            .filter(|it| it.is_alphabetic())
            .collect();
        let is_sentence =
            prose.text.contains(": ") || prose.text.trim_end_matches(BETWEEN).ends_with(['.', ':']);
        let is_like_title = self.start.as_ref() == Some(&start);
        if !is_within_list {
            self.start = Some(start);
        }
        !prose.is_entry && (!is_within_list || is_sentence || is_like_title)
    }
}
