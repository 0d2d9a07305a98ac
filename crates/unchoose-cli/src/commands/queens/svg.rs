//! Boards as a picture. One square is one unit, so the file grows only with the number of queens.

use unchoose::queens::Square;

use super::format::Style;
use crate::failure::Failure;

const MOST_BOARDS: usize = 20_000;
const SQUARE_PIXELS: f64 = 48.0;
const MOST_PIXELS: f64 = 1600.0;

/// A crown drawn as a path, since a font may lack the chess pieces.
const SHAPES: &str = r##"<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse"><path d="M0 0h2v2H0z" fill="#f0dfc0"/><path d="M1 0h1v1H0v1h1z" fill="#b98f62"/></pattern>
<path id="queen" d="M.26 .7 .14 .3 .35 .5 .5 .2 .65 .5 .86 .3 .74 .7zM.25 .74h.5v.09h-.5z" fill="#23201c" stroke="#23201c" stroke-width=".04" stroke-linejoin="round"/>
<path id="placed" d="M.05 .05h.9v.9h-.9z" fill="none" stroke="#1d4f91" stroke-width=".08"/>
<path id="blocked" d="M.3 .3l.4 .4M.7 .3l-.4 .4" stroke="#7a1f1f" stroke-width=".08" stroke-linecap="round"/>"##;

pub fn check_room(boards: &[Vec<usize>]) -> Result<(), Failure> {
    if boards.len() > MOST_BOARDS {
        return Err(Failure::usage(format!("a sheet holds at most {MOST_BOARDS} boards; choose fewer with --limit")));
    }
    Ok(())
}

pub fn sheet(boards: &[Vec<usize>], style: &Style) -> String {
    let (size, count) = (style.size, boards.len());
    let across = ((count as f64).sqrt().ceil() as usize).max(1);
    let gap = size.div_ceil(8).max(1);
    let [width, height] =
        [across, count.div_ceil(across)].map(|boards| (boards * (size + gap)).saturating_sub(gap).max(1));
    let scale = SQUARE_PIXELS.min(MOST_PIXELS / width as f64);
    let shape = |name, Square { row, column }| format!(r##"<use href="#{name}" x="{column}" y="{row}"/>"##);
    let placed = style.placed.iter().map(|&square| shape("placed", square));
    let marks: String = placed.chain(style.blocked.iter().map(|&square| shape("blocked", square))).collect();
    let board = |(number, columns): (usize, &Vec<usize>)| {
        let [x, y] = [number % across, number / across].map(|place| place * (size + gap));
        let queens: String = columns.iter().copied().enumerate().map(|queen| shape("queen", queen.into())).collect();
        format!("<g transform=\"translate({x} {y})\"><use href=\"#board\"/>{queens}</g>\n")
    };
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{:.0}\" height=\"{:.0}\" role=\"img\">\n\
         <title>{size} queens: {count} board{}</title>\n\
         <defs>\n{SHAPES}\n<g id=\"board\"><path d=\"M0 0h{size}v{size}H0z\" fill=\"url(#squares)\"/>{marks}</g>\n</defs>\n{}</svg>",
        width as f64 * scale,
        height as f64 * scale,
        if count == 1 { "" } else { "s" },
        boards.iter().enumerate().map(board).collect::<String>(),
    )
}
