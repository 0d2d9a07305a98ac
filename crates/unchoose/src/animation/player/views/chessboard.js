// A chessboard with the queens of one frame.

import { cross, outline, range, svg } from "../dom.js";

/** @import { Frame, Move } from "../trace.js" */
/** @typedef {{size: number, method: "brute" | "sets" | "bitmask", placed: number[][], blocked: number[][]}} QueensSetup */

/** The reason in a rejection's data that is no attack. */
export const BLOCKED = 4;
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

/**
 * A dot on each square of the open rows that a queen attacks.
 * @param {number} size
 * @param {number[]} queens
 */
function attackDots(size, queens) {
  const dots = range(size * size)
    .slice(queens.length * size)
    .map((at) => [Math.floor(at / size), at % size]);
  const attacked = dots.filter(([row, column]) =>
    queens.some((queen, above) => [0, row - above].includes(Math.abs(queen - column))),
  );
  const d = attacked
    .map(([row, column]) => `M${column + 0.43} ${row + 0.5}a.07 .07 0 1 0 .14 0a.07 .07 0 1 0-.14 0`)
    .join("");
  return svg("path", { class: "attacked", d });
}

/**
 * What the step itself adds to the board.
 * @param {QueensSetup} setup
 * @param {Frame} frame
 */
function stepMarks({ size, method }, { kind, move, path }) {
  const [row, column, ...attacker] = kind === "reject" ? move.data : [path.length, move.data[0]];
  switch (kind) {
    case "choose":
      return attackRays(size, row - 1, column);
    case "unchoose":
      return [crown(row, column, "gone"), crown(row, column, "lift")];
    case "solution":
      return [svg("rect", { class: "mark solution", width: size, height: size })];
    case "reject": {
      const target = method === "brute" ? outline(row, column, "bad pop") : cross(row, column, "bad pop");
      if (attacker[2] === BLOCKED) return [target];
      return [ray(attacker, [row, column], -0.36, "bad"), outline(attacker[0], attacker[1], "bad"), target];
    }
    default:
      return [];
  }
}

/**
 * @param {QueensSetup} setup
 * @param {Frame} frame
 */
export function chessboard(setup, frame) {
  const { size, method, placed, blocked } = setup;
  const queens = frame.path.map(({ data }) => data[0]);
  const margin = 0.055 * Math.max(size, 1);
  const number = (/** @type {number} */ text, /** @type {number} */ x, /** @type {number} */ y) =>
    svg("text", { class: "axis", x, y, "font-size": Math.min(0.6, 0.65 * margin) }, [String(text)]);
  const look = (/** @type {number} */ row) =>
    frame.kind === "solution" ? "solution" : frame.kind === "choose" && row === queens.length - 1 ? "now drop" : "";
  const label = queens.length === 0 ? "An empty board" : `A board with queens in the columns ${queens.join(", ")}`;
  const viewBox = `${-margin} ${-margin} ${size + margin + 0.08} ${size + margin + 0.08}`;
  return svg("svg", { class: "board", viewBox, role: "img", "aria-label": label }, [
    ...chequers(size),
    ...range(size).flatMap((at) => [number(at, at + 0.5, -margin / 2), number(at, -margin / 2, at + 0.5)]),
    method !== "brute" && attackDots(size, queens),
    ...blocked.flatMap(([row, column]) => [outline(row, column, "faint"), cross(row, column, "faint")]),
    ...placed.flatMap(([row, column]) => [outline(row, column, "dashed"), crown(row, column, "given")]),
    ...stepMarks(setup, frame),
    ...queens.map((column, row) => crown(row, column, look(row))),
  ]);
}

/** @param {Move[]} path */
export function smallChessboard(path) {
  const d = path
    .map(({ data }, row) => `M${data[0] + 0.16} ${row + 0.5}a.34 .34 0 1 0 .68 0a.34 .34 0 1 0-.68 0`)
    .join("");
  const viewBox = `0 0 ${path.length} ${path.length}`;
  return svg("svg", { viewBox, "aria-hidden": "true" }, [...chequers(path.length), svg("path", { class: "piece", d })]);
}
