// A chessboard with the queens of one frame.

import { range, svg } from "../dom.js";
import { cross, numberedGrid, outline } from "./marks.js";

/** @import { View } from "../search.js" */
/** @import { Moment } from "../trace.js" */
/** @typedef {{size: number, method: string, hasSpareColumn: boolean, placed: number[][], blocked: number[][]}} Chessboard */
/** @typedef {{queens: number[], attacked: number[][], square: number[] | null, attacker: number[] | null}} Picture */

const CROWN = "m.26 .7l-.12-.4 .21 .2 .15-.3 .15 .3 .21-.2-.12 .4zm-.01 .06h.5v.07h-.5z";
const DIRECTIONS = [
  [1, -1],
  [1, 0],
  [1, 1],
  [0, -1],
  [0, 1],
  [-1, -1],
  [-1, 0],
  [-1, 1],
];

/**
 * @param {number} row
 * @param {number} column
 * @param {string} look
 */
function crown(row, column, look) {
  return svg("path", { class: `piece ${look}`, d: `M${column} ${row}${CROWN}` });
}

/** @param {number} size */
function chequers(size) {
  const stripes = range(Math.floor(size / 2)).map((at) => `M0 ${2 * at + 1}h${size}v1H0zM${2 * at + 1} 0v${size}h1V0z`);
  // A square is dark where just one stripe covers it.
  const dark = svg("path", { class: "dark", d: stripes.join(""), "fill-rule": "evenodd" });
  return [svg("rect", { class: "light", width: size, height: size }), dark];
}

/**
 * A line that grows from the edge of one square towards another.
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} beyond How far past the other's centre it ends.
 * @param {string} look
 */
function ray([row, column], [toRow, toColumn], beyond, look) {
  const [down, right] = [Math.sign(toRow - row), Math.sign(toColumn - column)];
  const gap = 0.46 / Math.hypot(down, right);
  const d = `M${column + 0.5 + gap * right} ${row + 0.5 + gap * down}L${toColumn + 0.5 + beyond * right} ${toRow + 0.5 + beyond * down}`;
  return svg("path", { class: `mark grow ${look}`, d, pathLength: 1 });
}

/**
 * @param {number} size
 * @param {number} row
 * @param {number} column
 */
function attackRays(size, row, column) {
  const room = (/** @type {number} */ at, /** @type {number} */ way) =>
    way === 0 ? size : way < 0 ? at : size - 1 - at;
  return DIRECTIONS.flatMap(([down, right]) => {
    const length = Math.min(room(row, down), room(column, right));
    return length === 0 ? [] : [ray([row, column], [row + length * down, column + length * right], 0.3, "now faint")];
  });
}

/** @param {number[][]} squares */
function dots(squares) {
  const dot = (/** @type {number[]} */ [row, column]) =>
    `M${column + 0.43} ${row + 0.5}a.07 .07 0 1 0 .14 0a.07 .07 0 1 0-.14 0`;
  return svg("path", { class: "attacked", d: squares.map(dot).join("") });
}

/**
 * What the step itself adds to the board.
 * @param {number} size
 * @param {Picture} picture
 * @param {Moment} moment
 */
function stepMarks(size, { square, attacker }, { kind, isWrong }) {
  if (!square) return kind === "solution" ? [svg("rect", { class: "mark solution", width: size, height: size })] : [];
  const [row, column] = square;
  if (kind === "unchoose") return [crown(row, column, "gone"), crown(row, column, "lift")];
  if (kind === "choose" && !isWrong) return attackRays(size, row, column);
  const target = kind === "reject" ? cross(row, column, "bad pop") : outline(row, column, "bad pop");
  if (!attacker) return [target];
  return [ray(attacker, square, -0.36, "bad"), outline(attacker[0], attacker[1], "bad"), target];
}

/**
 * @param {Chessboard} board
 * @param {Picture} picture
 * @param {Moment} moment
 */
function chessboard({ size, method, hasSpareColumn, placed, blocked }, picture, moment) {
  const { queens, square } = picture;
  const look = (/** @type {number} */ row) => {
    if (moment.isWrong) return row === square?.[0] ? "wrong" : "";
    return moment.kind === "solution" ? "solution" : moment.kind === "choose" && row === square?.[0] ? "now drop" : "";
  };
  const label =
    queens.length === 0 ? "A board with no queen chosen" : `A board with queens in the columns ${queens.join(", ")}`;
  return numberedGrid({ rows: size, columns: size + Number(hasSpareColumn), label }, [
    ...chequers(size),
    hasSpareColumn && svg("rect", { class: "spare", x: size + 0.06, width: 0.94, height: size }),
    method !== "brute" && dots(picture.attacked),
    ...blocked.flatMap(([row, column]) => [outline(row, column, "faint"), cross(row, column, "faint")]),
    ...placed.flatMap(([row, column]) => [outline(row, column, "dashed"), crown(row, column, "given")]),
    ...stepMarks(size, picture, moment),
    ...queens.map((column, row) => crown(row, column, look(row))),
  ]);
}

/**
 * @param {Chessboard} board
 * @param {number[]} queens
 */
function smallChessboard({ size, hasSpareColumn }, queens) {
  const d = queens
    .map((column, row) => `M${column + 0.16} ${row + 0.5}a.34 .34 0 1 0 .68 0a.34 .34 0 1 0-.68 0`)
    .join("");
  const width = size + Number(hasSpareColumn);
  return svg("svg", { viewBox: `0 0 ${width || 1} ${size || 1}`, role: "img", "aria-label": queens.join(" ") }, [
    svg("rect", { class: "spare", width, height: size }),
    ...chequers(size),
    svg("path", { class: "piece", d }),
  ]);
}

/**
 * @param {Chessboard} board
 * @returns {View}
 */
export function chessboardView(board) {
  return {
    picture: (picture, moment) => chessboard(board, picture, moment),
    thumbnail: (path) => smallChessboard(board, path),
    footnote: "Rows and columns count from 0.",
  };
}
