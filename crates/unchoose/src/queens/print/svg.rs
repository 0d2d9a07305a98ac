//! Boards as a picture. One square is one unit, so the file grows only with the number of queens.

use super::style::{Format, Style};
use crate::Square;
use crate::queens::Board;

const SQUARE_PIXELS: f64 = 48.0;
const MOST_PIXELS: f64 = 1600.0;

/// A crown drawn as a path, since a font may lack the chess pieces.
const SHAPES: &str = r##"<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse"><path d="M0 0h2v2H0z" fill="#f0dfc0"/><path d="M1 0h1v1H0v1h1z" fill="#b98f62"/></pattern>
<path id="queen" d="M.26 .7 .14 .3 .35 .5 .5 .2 .65 .5 .86 .3 .74 .7zM.25 .74h.5v.09h-.5z" fill="#23201c" stroke="#23201c" stroke-width=".04" stroke-linejoin="round"/>
<path id="placed" d="M.05 .05h.9v.9h-.9z" fill="none" stroke="#1d4f91" stroke-width=".08"/>
<path id="blocked" d="M.3 .3l.4 .4M.7 .3l-.4 .4" stroke="#7a1f1f" stroke-width=".08" stroke-linecap="round"/>"##;

impl Board {
    /// The board as SVG, with only its placed queens.
    ///
    /// ```
    /// let mut board = unchoose::queens::Board::new(4)?;
    /// board.place((0, 1))?;
    /// assert!(board.svg().contains(r##"<use href="#queen" x="1" y="0"/>"##));
    /// # Ok::<(), unchoose::queens::Error>(())
    /// ```
    pub fn svg(&self) -> String {
        let style = Style::new(Format::Svg, Some(self));
        sheet_of_queens(&[self.placed().collect()], self.size(), &style)
    }

    /// A sheet of these solutions, with the board's placed queens and blocked squares marked.
    ///
    /// ```
    /// let sheet = unchoose::queens::Board::new(4)?.svg_of(&[vec![1, 3, 0, 2], vec![2, 0, 3, 1]]);
    /// assert!(sheet.contains("4 queens: 2 boards"));
    /// # Ok::<(), unchoose::queens::Error>(())
    /// ```
    pub fn svg_of(&self, solutions: &[Vec<usize>]) -> String {
        sheet(solutions, self.size(), &Style::new(Format::Svg, Some(self)))
    }
}

pub(super) fn sheet(solutions: &[Vec<usize>], size: usize, style: &Style) -> String {
    let queens = |columns: &Vec<usize>| {
        Vec::from_iter(columns.iter().copied().enumerate().map(Square::from))
    };
    sheet_of_queens(&Vec::from_iter(solutions.iter().map(queens)), size, style)
}

fn sheet_of_queens(boards: &[Vec<Square>], size: usize, style: &Style) -> String {
    let count = boards.len();
    let across = ((count as f64).sqrt().ceil() as usize).max(1);
    let gap = size.div_ceil(8).max(1);
    let extent = |boards: usize| (boards * (size + gap)).saturating_sub(gap).max(1);
    let width = extent(across);
    let height = extent(count.div_ceil(across));
    let scale = SQUARE_PIXELS.min(MOST_PIXELS / width as f64);

    let placed = shapes("placed", style.placed.iter().copied());
    let blocked = shapes("blocked", style.blocked.iter().copied());
    let board = |(number, queens): (usize, &Vec<Square>)| {
        let x = number % across * (size + gap);
        let y = number / across * (size + gap);
        let queens = shapes("queen", queens.iter().copied());
        format!("<g transform=\"translate({x} {y})\"><use href=\"#board\"/>{queens}</g>\n")
    };
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{:.0}" height="{:.0}" role="img">
<title>{size} queens: {count} board{}</title>
<defs>
{SHAPES}
<g id="board"><path d="M0 0h{size}v{size}H0z" fill="url(#squares)"/>{placed}{blocked}</g>
</defs>
{}</svg>
"##,
        width as f64 * scale,
        height as f64 * scale,
        if count == 1 { "" } else { "s" },
        boards.iter().enumerate().map(board).collect::<String>(),
    )
}

fn shapes(name: &str, squares: impl Iterator<Item = Square>) -> String {
    squares
        .map(|Square { row, column }| format!(r##"<use href="#{name}" x="{column}" y="{row}"/>"##))
        .collect()
}
