// The view of Sudoku.

import { counted, cross, outline, range, svg, tile, tileRows } from "../dom.js";

/** @import { Frame, Move, Scene } from "../trace.js" */
/** @import { View } from "./any.js" */
/** @typedef {{givens: string, symbols: string, allowed: number[], box: [number, number]}} SudokuSetup */

/**
 * The pencilmarks of an empty cell: the symbols that it doesn't see.
 * @param {SudokuSetup} setup
 * @param {string[]} cells
 * @param {number} cell
 */
function pencilmarks({ symbols, allowed, box: [height, width] }, cells, cell) {
  const side = symbols.length;
  const [row, column] = [Math.floor(cell / side), cell % side];
  const corner = (row - (row % height)) * side + column - (column % width);
  const seen = range(side).flatMap((at) => [
    row * side + at,
    at * side + column,
    corner + Math.floor(at / width) * side + (at % width),
  ]);
  const digits = range(side).filter(
    (digit) => (allowed[cell] >> digit) & 1 && seen.every((other) => cells[other] !== symbols[digit]),
  );
  const across = Math.ceil(Math.sqrt(side));
  const down = Math.ceil(side / across);
  const within = (/** @type {number} */ index, /** @type {number} */ of) => 0.08 + (0.84 * (index + 0.5)) / of;
  return digits.map((digit) => {
    const x = column + within(digit % across, across);
    const y = row + within(Math.floor(digit / across), down);
    return svg("text", { class: "pencil", x, y }, [symbols[digit]]);
  });
}

/**
 * @param {SudokuSetup} setup
 * @param {Frame} frame
 */
function sudokuGrid(setup, { kind, move, path }) {
  const [side, cells, current] = [setup.symbols.length, [...setup.givens], move.data[0]];
  for (const { label, data } of path) cells[data[0]] = label;
  const contents = cells.flatMap((symbol, cell) => {
    if (symbol === ".") return side <= 9 ? pencilmarks(setup, cells, cell) : [];
    const look =
      setup.givens[cell] !== "." ? "" : `filled ${kind === "solution" ? "solution" : cell === current ? "drop" : ""}`;
    return [
      svg("text", { class: `symbol ${look}`, x: (cell % side) + 0.5, y: Math.floor(cell / side) + 0.5 }, [symbol]),
    ];
  });
  const rules = (/** @type {number} */ height, /** @type {number} */ width) =>
    [
      ...range(side / height + 1).map((at) => `M0 ${at * height}h${side}`),
      ...range(side / width + 1).map((at) => `M${at * width} 0v${side}`),
    ].join("");
  const [row, column] = [Math.floor(current / side), current % side];
  const label = `A Sudoku grid with ${counted(cells.filter((symbol) => symbol === ".").length, "empty cell")}`;
  return svg(
    "svg",
    { class: "board", viewBox: `-.1 -.1 ${side + 0.2} ${side + 0.2}`, role: "img", "aria-label": label },
    [
      svg("rect", { class: "paper", width: side, height: side }),
      svg("path", { class: "mark thin", d: rules(1, 1) }),
      svg("path", { class: "mark", d: rules(...setup.box) }),
      current !== undefined &&
        (kind === "reject"
          ? cross(row, column, "bad pop")
          : outline(row, column, kind === "choose" ? "now" : "dashed")),
      ...contents,
    ],
  );
}

/**
 * @param {number} side
 * @param {Frame} frame
 */
function sudokuSentence(side, { kind, move }) {
  const [cell, candidates, choices] = move.data;
  const where = `row ${Math.floor(cell / side)}, column ${cell % side}`;
  switch (kind) {
    case "start":
      return "Fill the grid so that each row, column and box has every digit once.";
    case "choose":
      if (choices > 1) return `Nothing is forced. Try ${move.label} in ${where}, one of ${choices} choices.`;
      return candidates === 1
        ? `Only ${move.label} fits in ${where}.`
        : `In its row, column or box, ${move.label} fits only in ${where}.`;
    case "reject":
      return cell === undefined
        ? "A dead end: some digit has no place left in a row, column or box."
        : `A dead end: nothing fits in ${where}.`;
    case "solution":
      return "The grid is full. The search goes on, to see whether there is another solution.";
    case "unchoose":
      return `Nothing more follows from the ${move.label} in ${where}, so it is erased.`;
  }
}

/**
 * @param {Scene} scene
 * @returns {View}
 */
export function sudokuView(scene) {
  /** @type {SudokuSetup} */
  const setup = scene.setup;
  const side = setup.symbols.length;
  const guess = (/** @type {Move} */ { label, data }) =>
    tile(`${label} at ${Math.floor(data[0] / side)},${data[0] % side}`);
  return {
    depth: setup.givens.split(".").length - 1,
    code: [
      ["search():", "start"],
      ["  if the grid is full: report it", "solution"],
      ["  take the tightest cell or digit"],
      ["  if it has no choice: give up here", "reject"],
      ["  for each of its choices:"],
      ["    write the digit", "choose"],
      ["    search()"],
      ["    erase it", "unchoose"],
    ],
    picture: (frame) => sudokuGrid(setup, frame),
    state: ({ path }) => tileRows([["guesses", path.filter(({ data }) => data[2] > 1).map(guess)]]),
    sentence: (frame) => sudokuSentence(side, frame),
    thumbnail: (_, number) => `Grid ${number}`,
  };
}
