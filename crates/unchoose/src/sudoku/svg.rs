//! A grid as a picture. One cell is one unit.

use super::Grid;

const CELL_PIXELS: usize = 32;
const GIVEN: &str = r##"fill="#23201c" font-weight="700""##;
const FILLED_IN: &str = r##"fill="#17508f" font-style="italic""##;

impl Grid {
    /// The grid as SVG. The digits that `puzzle` lacks look filled in.
    ///
    /// ```
    /// let puzzle: unchoose::sudoku::Grid = "1.....2..3.....4".parse()?;
    /// assert_eq!(puzzle.svg(&puzzle).matches("<text").count(), 4);
    /// # Ok::<(), unchoose::ReadError>(())
    /// ```
    pub fn svg(&self, puzzle: &Self) -> String {
        let side = self.side();
        let (box_height, box_width) = self.box_shape();
        let rules = |down: usize, across: usize| {
            let rows = (0..=side).step_by(down).map(|y| format!("M0 {y}h{side}"));
            let columns = (0..=side).step_by(across).map(|x| format!("M{x} 0v{side}"));
            String::from_iter(rows.chain(columns))
        };
        let text = |(cell, &digit): (usize, &u8)| {
            let symbol = char::from(self.symbols()[usize::from(digit).checked_sub(1)?]);
            let is_given = puzzle.digits().get(cell) == Some(&digit);
            let look = if is_given { GIVEN } else { FILLED_IN };
            let (row, column) = (cell / side, cell % side);
            Some(format!(
                r#"<text x="{column}.5" y="{row}.72" {look}>{symbol}</text>"#
            ))
        };
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-.1 -.1 {side}.2 {side}.2" width="{pixels}" height="{pixels}" role="img">
<title>A {side}×{side} Sudoku: {self}</title>
<path d="M0 0h{side}v{side}H0z" fill="#fbf6ec"/>
<path d="{}" stroke="#b5ab9a" stroke-width=".03"/>
<path d="{}" stroke="#23201c" stroke-width=".07" stroke-linecap="square"/>
<g font-family="sans-serif" font-size=".62" text-anchor="middle">{}</g>
</svg>
"##,
            rules(1, 1),
            rules(box_height, box_width),
            String::from_iter(self.digits().iter().enumerate().filter_map(text)),
            pixels = side * CELL_PIXELS,
        )
    }
}
