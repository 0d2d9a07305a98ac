//! A grid as a picture for a terminal.

use super::Grid;

impl Grid {
    /// The grid in a frame, with lines between its boxes.
    ///
    /// ```
    /// let puzzle: unchoose::sudoku::Grid = "1.....2..3.....4".parse()?;
    /// assert!(puzzle.framed().starts_with("┌─────┬─────┐\n│ 1 . │ . . │\n"));
    /// # Ok::<(), unchoose::ReadError>(())
    /// ```
    pub fn framed(&self) -> String {
        let (box_height, box_width) = self.box_shape();
        let boxes_across = self.side() / box_width;
        let rule = |left: &str, joint: &str, right: &str| {
            let above_a_box = "─".repeat(2 * box_width + 1);
            format!(
                "{left}{}{right}",
                vec![above_a_box; boxes_across].join(joint)
            )
        };
        let symbols = Vec::from_iter(self.to_string().chars().map(String::from));
        let box_rows = Vec::from_iter(symbols.chunks(box_width).map(|symbols| symbols.join(" ")));
        let rows = Vec::from_iter(
            box_rows
                .chunks(boxes_across)
                .map(|parts| format!("│ {} │", parts.join(" │ "))),
        );
        let bands = Vec::from_iter(rows.chunks(box_height).map(|rows| rows.join("\n")));
        let inside = bands.join(&format!("\n{}\n", rule("├", "┼", "┤")));
        [rule("┌", "┬", "┐"), inside, rule("└", "┴", "┘")].join("\n")
    }
}
