//! The ways to settle a text that could be read in two.

/// How to read a text. Only one that is ambiguous needs more than [`Auto`](Self::Auto).
///
/// ```
/// # #[cfg(feature = "combinatorics")] {
/// use unchoose::InputFormat;
/// use unchoose::combinatorics::read_items;
///
/// assert_eq!(read_items("[1, 2]", InputFormat::Auto, 100)?, ["1", "2"]);
/// assert_eq!(read_items("[1, 2]", InputFormat::Lines, 100)?, ["[1, 2]"]);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// Tell by the text, and refuse what is ambiguous.
    #[default]
    Auto,
    /// Each line is a whole entry: a puzzle, a board or an item.
    Lines,
    /// Each line is a row of a grid, and none is a heading.
    Grid,
    /// The first row is a heading.
    Table,
    /// Brackets hold JSON, in which numbered objects are rows.
    Json,
    /// The same, but numbered objects are columns, as pandas writes them by default.
    JsonColumns,
    /// Every word of a dictionary's lines counts.
    Words,
    /// Only the first word of each of a dictionary's lines counts.
    FirstWord,
    /// A dictionary is a table, whose first row is a heading.
    WordTable,
    /// Spaces don't part a dictionary's words, so `ice cream` is one.
    Phrases,
}

impl InputFormat {
    /// Every format, with its name.
    pub const NAMED: [(&str, Self); 10] = [
        ("auto", Self::Auto),
        ("lines", Self::Lines),
        ("grid", Self::Grid),
        ("table", Self::Table),
        ("json", Self::Json),
        ("json-columns", Self::JsonColumns),
        ("words", Self::Words),
        ("first-word", Self::FirstWord),
        ("word-table", Self::WordTable),
        ("phrases", Self::Phrases),
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// Whether it is one of those that a dictionary takes. Other readers take the others.
    pub fn is_for_dictionaries(self) -> bool {
        matches!(
            self,
            Self::Words | Self::FirstWord | Self::WordTable | Self::Phrases
        )
    }

    pub(crate) fn has_heading(self) -> bool {
        matches!(self, Self::Table | Self::WordTable)
    }

    pub(crate) fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::JsonColumns)
    }
}
