// A Sudoku grid.

import { html, range, svg } from "../dom.js";
import { counted } from "../phrases.js";
import { cross, numberedGrid, outline, wash } from "./marks.js";

/** @import { View } from "../search.js" */
/** @import { Kind, Moment } from "../trace.js" */
/** @typedef {{givens: string, symbols: string, box: [number, number], digitsACell: number}} Puzzle */
/** @typedef {{cells: string, candidates: number[], marked: number[], unit: number[]}} Picture */

/** On a larger grid they would be too small to read. */
const LARGEST_IN_DETAIL = 9;

/** @type {Partial<Record<Kind, (row: number, column: number) => Element>>} */
const MARKS = {
  choose: (row, column) => outline(row, column, "now"),
  unchoose: (row, column) => outline(row, column, "dashed"),
  deadEnd: (row, column) => cross(row, column, "bad pop"),
  end: (row, column) => outline(row, column, "bad"),
};

/**
 * @param {string} symbols
 * @param {number} cell
 * @param {number} candidates With the first symbol as the lowest bit.
 */
function pencilmarks(symbols, cell, candidates) {
  const side = symbols.length;
  const across = Math.ceil(Math.sqrt(side));
  const down = Math.ceil(side / across);
  const within = (/** @type {number} */ index, /** @type {number} */ of) => 0.08 + (0.84 * (index + 0.5)) / of;
  const digits = range(side).filter((digit) => (candidates >> digit) & 1);
  return digits.map((digit) => {
    const x = (cell % side) + within(digit % across, across);
    const y = Math.floor(cell / side) + within(Math.floor(digit / across), down);
    return svg("text", { class: "pencil", x, y }, [symbols[digit]]);
  });
}

/**
 * @param {number} side
 * @param {number} height
 * @param {number} width
 */
function rules(side, height, width) {
  const across = range(side / height + 1).map((at) => `M0 ${at * height}h${side}`);
  const down = range(side / width + 1).map((at) => `M${at * width} 0v${side}`);
  return [...across, ...down].join("");
}

/**
 * @param {Puzzle} puzzle
 * @param {Picture} picture
 * @param {Moment} moment
 */
function sudokuGrid({ givens, symbols, box }, { cells, candidates, marked, unit }, { kind }) {
  const side = symbols.length;
  // A given that clashes is never written by the search.
  const shown = [...cells].map((symbol, cell) => (givens[cell] === "." ? symbol : givens[cell]));
  const contents = shown.flatMap((symbol, cell) => {
    if (symbol === ".")
      return side <= LARGEST_IN_DETAIL && kind !== "end" ? pencilmarks(symbols, cell, candidates[cell]) : [];
    const filled =
      kind === "solution" || kind === "end" ? "filled solution" : marked.includes(cell) ? "filled drop" : "filled";
    const place = { x: (cell % side) + 0.5, y: Math.floor(cell / side) + 0.5 };
    return [svg("text", { class: `symbol ${givens[cell] === "." ? filled : ""}`, ...place }, [symbol])];
  });
  const label = `A Sudoku grid with ${counted(shown.filter((symbol) => symbol === ".").length, "empty cell")}`;
  return numberedGrid({ rows: side, columns: side, label }, [
    svg("rect", { class: "paper", width: side, height: side }),
    wash(unit, side, kind === "choose" ? "" : "bad"),
    svg("path", { class: "mark thin", d: rules(side, 1, 1) }),
    svg("path", { class: "mark", d: rules(side, ...box) }),
    ...marked.map((cell) => MARKS[kind]?.(Math.floor(cell / side), cell % side)),
    ...contents,
  ]);
}

/**
 * @param {Puzzle} puzzle
 * @param {number[]} path
 */
function smallGrid({ givens, symbols, digitsACell }, path) {
  const side = symbols.length;
  const cells = [...givens];
  for (const choice of path) cells[Math.floor(choice / digitsACell)] = symbols[(choice % digitsACell) - 1];
  const rows = range(side).map((row) => cells.slice(row * side, (row + 1) * side).join(""));
  return side <= LARGEST_IN_DETAIL ? html("pre", {}, [rows.join("\n")]) : undefined;
}

/**
 * @param {Puzzle} puzzle
 * @returns {View}
 */
export function sudokuView(puzzle) {
  return {
    picture: (picture, moment) => sudokuGrid(puzzle, picture, moment),
    thumbnail: (path) => smallGrid(puzzle, path),
    footnote: "Rows and columns count from 0, and a box is named by its top left cell.",
  };
}
