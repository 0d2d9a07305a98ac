//! A grid as a picture for a terminal, with words marked in it.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::{Case, Grid, letters};
use crate::Square;

const COLOURS: [AnsiColor; 6] = [
    AnsiColor::Green,
    AnsiColor::Yellow,
    AnsiColor::Cyan,
    AnsiColor::Magenta,
    AnsiColor::Red,
    AnsiColor::Blue,
];

impl Grid {
    /// The grid as a puzzle's key prints it: the letters on these paths, and a dot for each other.
    /// With colour, each path has its own, and the other letters are dimmed.
    ///
    /// ```
    /// use unchoose::words::{Case, Finder, Grid, Neighbours};
    ///
    /// let grid = Grid::read("cxx/xax/xxt", Case::Ignored)?;
    /// let cat = Finder::new(&grid, Neighbours::Straight).find("cat")?;
    /// assert_eq!(grid.marked(cat, false), "C · ·\n· A ·\n· · T");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn marked(
        &self,
        paths: impl IntoIterator<Item: AsRef<[Square]>>,
        has_colour: bool,
    ) -> String {
        let mut colours = vec![None; self.codes.len()];
        for (path, colour) in paths.into_iter().zip(COLOURS.into_iter().cycle()) {
            let is_inside = |it: &&Square| it.row < self.height() && it.column < self.width;
            for Square { row, column } in path.as_ref().iter().filter(is_inside) {
                colours[row * self.width + column] = Some(colour);
            }
        }
        let letters = || self.letters().map(|letter| self.as_printed(letter));
        let cell_width = letters().map(|letter| letter.width()).max().unwrap_or(1);

        let mut picture = String::new();
        let mut padding = 0;
        for (cell, (letter, colour)) in letters().zip(colours).enumerate() {
            let (shown, style) = match colour {
                Some(colour) if has_colour => (&letter[..], colour.on_default().bold()),
                None if has_colour => (&letter[..], Style::new().dimmed()),
                Some(_) => (&letter[..], Style::new()),
                None => ("·", Style::new()),
            };
            if !cell.is_multiple_of(self.width) {
                picture.extend(std::iter::repeat_n(' ', padding + 1));
            } else if cell > 0 {
                picture.push('\n');
            }
            // Writing to memory can't fail.
            let _ = write!(picture, "{style}{shown}{style:#}");
            padding = cell_width.saturating_sub(shown.width());
        }
        picture
    }

    /// A capital, if that is the same letter. A control character mustn't reach the terminal.
    fn as_printed(&self, letter: String) -> String {
        let capital = letter.to_uppercase();
        if letter.contains(char::is_control) {
            char::REPLACEMENT_CHARACTER.into()
        } else if self.case == Case::Ignored
            && letters::count(&capital) == 1
            && self.case.fold(&capital) == letter
        {
            capital
        } else {
            letter
        }
    }
}
