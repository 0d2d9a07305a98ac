// The three methods of N-Queens: the pseudocode of each, and its memory drawn from the queens that stand.

import { range, tile, tileRows } from "../dom.js";

/** @import { Frame } from "../trace.js" */
/** @import { View } from "./any.js" */

/**
 * @typedef {object} Method
 * @property {View["code"]} code
 * @property {(size: number, queens: number[], frame: Frame) => Element} state
 * @property {(totals: import("../trace.js").Scene["totals"]) => [number, string]} tests
 */

/**
 * The three kinds of line that the queens above can share with a square, in the order of a
 * rejection's reasons from 1.
 * @type {{set: string, mask: string, key: (row: number, column: number) => number}[]}
 */
const LINES = [
  { set: "columns", mask: "columns", key: (_, column) => column },
  { set: "row − col", mask: "falling ╲", key: (row, column) => row - column },
  { set: "row + col", mask: "rising ╱", key: (row, column) => row + column },
];

/** @type {Method["state"]} */
function permutationState(size, queens, { kind, move }) {
  const look = (/** @type {number} */ row) =>
    kind === "reject" && [move.data[0], move.data[2]].includes(row)
      ? "bad"
      : kind === "choose" && row === queens.length - 1
        ? "now"
        : "";
  return tileRows([
    ["permutation", range(size).map((row) => (row < queens.length ? tile(queens[row], look(row)) : tile("", "empty")))],
    [
      "unused",
      range(size)
        .filter((column) => !queens.includes(column))
        .map((column) => tile(column)),
    ],
  ]);
}

/** @type {Method["state"]} */
function setsState(_, queens, { kind, move }) {
  const look = (/** @type {number} */ line, /** @type {number} */ row) =>
    kind === "reject" && move.data[4] === line + 1 && move.data[2] === row
      ? "bad"
      : kind === "choose" && row === queens.length - 1
        ? "now"
        : "";
  return tileRows(
    LINES.map(({ set, key }, line) => [
      set,
      queens.map((column, row) => tile(String(key(row, column)).replace("-", "−"), look(line, row))),
    ]),
  );
}

/** @type {Method["state"]} */
function masksState(size, queens, { kind, move }) {
  const masks = LINES.map(({ key }) =>
    range(size).map((column) => queens.some((queen, row) => key(row, queen) === key(queens.length, column))),
  );
  const open = range(size).map((column) => masks.every((mask) => !mask[column]));
  const bits = (/** @type {boolean[]} */ mask, /** @type {number} */ line) =>
    mask.map((isSet, column) => {
      const isCause = kind === "reject" && move.data[4] === line + 1 && move.data[1] === column && isSet;
      return tile(Number(isSet), isCause ? "bad" : isSet ? "set" : "");
    });
  return tileRows([
    ...masks.map((mask, line) => /** @type {[string, Element[]]} */ ([LINES[line].mask, bits(mask, line)])),
    ["open", bits(open, NaN)],
  ]);
}

/** @type {Record<"brute" | "sets" | "bitmask", Method>} */
export const METHODS = {
  brute: {
    code: [
      ["search(row):", "start"],
      ["  if every row has a queen:"],
      ["    if two share a diagonal: fail", "reject"],
      ["    otherwise: report a solution", "solution"],
      ["  for each unused column:"],
      ["    append it", "choose"],
      ["    search(row + 1)"],
      ["    remove it", "unchoose"],
    ],
    state: permutationState,
    tests: ({ rejections, solutions }) => [rejections + solutions, "full boards"],
  },
  sets: {
    code: [
      ["search(row):", "start"],
      ["  if row = n: report a solution", "solution"],
      ["  for each col:"],
      ["    if a set has its key: skip it", "reject"],
      ["    add its keys to the sets", "choose"],
      ["    search(row + 1)"],
      ["    remove its keys", "unchoose"],
    ],
    state: setsState,
    tests: ({ rejections, placements }) => [rejections + placements, "squares"],
  },
  bitmask: {
    code: [
      ["search(row):", "start"],
      ["  if row = n: report a solution", "solution"],
      ["  open = ~(columns | falling | rising)", "reject"],
      ["  for each bit of open, lowest first:"],
      ["    set it; shift the diagonals", "choose"],
      ["    search(row + 1)"],
      ["    restore the masks", "unchoose"],
    ],
    state: masksState,
    tests: ({ placements }) => [placements + 1, "whole rows"],
  },
};
