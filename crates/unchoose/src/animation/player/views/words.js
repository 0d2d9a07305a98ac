// The view of a word search.

import { outline, svg, tile, tileRows } from "../dom.js";
import { choiceLook } from "./any.js";

/** @import { Frame, Scene } from "../trace.js" */
/** @import { View } from "./any.js" */
/** @typedef {{letters: string[], width: number, word: string[], isStraight: boolean}} WordsSetup */

const MARK_LOOKS = { start: "", solution: "", choose: "now pop", reject: "bad dashed pop", unchoose: "faint dashed" };

/**
 * @param {WordsSetup} setup
 * @param {Frame} frame
 */
function letterGrid({ letters, width }, { kind, move, path }) {
  const height = letters.length / width;
  const centre = (/** @type {number} */ cell) => ({ x: (cell % width) + 0.5, y: Math.floor(cell / width) + 0.5 });
  const points = [...path.slice(0, 1), ...path].map(({ data }) => Object.values(centre(data[0])).join(" "));
  const label = `A grid of letters, with a path through ${path.length} of them`;
  return svg(
    "svg",
    { class: "board", viewBox: `-.1 -.1 ${width + 0.2} ${height + 0.2}`, role: "img", "aria-label": label },
    [
      svg("rect", { class: "paper", x: -0.1, y: -0.1, width: width + 0.2, height: height + 0.2, rx: 0.15 }),
      svg("polyline", { class: `trail ${kind}`, points: points.join(" ") }),
      MARK_LOOKS[kind] && outline(Math.floor(move.data[0] / width), move.data[0] % width, MARK_LOOKS[kind]),
      ...letters.map((letter, cell) => svg("text", { class: "symbol", ...centre(cell) }, [letter])),
    ],
  );
}

/**
 * @param {WordsSetup} setup
 * @param {Frame} frame
 */
function wordsSentence({ width, word, isStraight }, { kind, move, path }) {
  const where = `row ${Math.floor(move.data[0] / width)}, column ${move.data[0] % width}`;
  const isUsed = path.some(({ data }) => data[0] === move.data[0]);
  return {
    start: `Trace “${word.join("")}” ${isStraight ? "along a straight line" : "through cells that touch, using none twice"}.`,
    choose: `The “${move.label}” in ${where} is the next letter, so step there.`,
    reject: isUsed
      ? `The cell in ${where} is on the path already.`
      : `The cell in ${where} holds “${move.label}”, not “${word[path.length]}”.`,
    solution: "The whole word is traced.",
    unchoose: `Nothing more follows from the “${move.label}” in ${where}, so step back.`,
  }[kind];
}

/**
 * @param {Scene} scene
 * @returns {View}
 */
export function wordsView(scene) {
  /** @type {WordsSetup} */
  const setup = scene.setup;
  const letter = (/** @type {Frame} */ frame, /** @type {number} */ index) =>
    tile(setup.word[index], index < frame.path.length ? `set ${choiceLook(frame, index)}` : "empty");
  return {
    depth: setup.word.length,
    code: [
      ["search():", "start"],
      ["  if the word is complete: report it", "solution"],
      [setup.isStraight ? "  for each cell that keeps it straight:" : "  for each cell beside the last:"],
      ["    if used or the wrong letter: skip it", "reject"],
      ["    mark it used", "choose"],
      ["    search()"],
      ["    clear the mark", "unchoose"],
    ],
    picture: (frame) => letterGrid(setup, frame),
    state: (frame) => tileRows([["matched", setup.word.map((_, index) => letter(frame, index))]]),
    sentence: (frame) => wordsSentence(setup, frame),
    thumbnail: (path) =>
      path
        .slice(0, 40)
        .map(({ data }) => `${Math.floor(data[0] / setup.width)},${data[0] % setup.width}`)
        .join(" "),
  };
}
