// The view of N-Queens.

import { grouped, html } from "../dom.js";
import { BLOCKED, chessboard, smallChessboard } from "./chessboard.js";
import { METHODS } from "./methods.js";

/** @import { Frame, Scene } from "../trace.js" */
/** @import { View } from "./any.js" */
/** @import { QueensSetup } from "./chessboard.js" */

const LINE_NAMES = ["their row", "their column", "the falling diagonal ╲", "the rising diagonal ╱"];

/**
 * @param {QueensSetup} setup
 * @param {Frame} frame
 */
function queensSentence({ size, method }, { kind, move, path }) {
  const [row, column, byRow, byColumn, line] = move.data;
  switch (kind) {
    case "start":
      return `Place ${size} queens so that none attacks another, one in each row. Press Play, or go step by step.`;
    case "choose":
      return method === "brute"
        ? `Column ${move.label} is unused, so row ${path.length - 1} takes it, without a look at the diagonals.`
        : `Row ${path.length - 1}, column ${move.label} is safe, so a queen goes there.`;
    case "reject":
      if (line === BLOCKED) return `Row ${row}, column ${column} is blocked.`;
      return `${method === "brute" ? "The queen in row" : "Row"} ${row}, column ${column} is attacked by the queen in row ${byRow}, column ${byColumn}, along ${LINE_NAMES[line]}.`;
    case "solution":
      return "Every row has a queen, and none attacks another.";
    case "unchoose":
      return `Nothing more follows from the queen in row ${path.length}, column ${move.label}, so it is taken back.`;
  }
}

/**
 * @param {Scene} current
 * @param {Scene[]} scenes
 */
function comparison(current, scenes) {
  const rivals = Object.entries(METHODS).flatMap(([name, method]) =>
    scenes
      .filter(({ setup }) => setup.size === current.setup.size && setup.method === name)
      .map((scene) => ({ name, method, scene })),
  );
  const most = Math.max(1, ...rivals.map(({ scene }) => scene.totals.placements));
  const row = (/** @type {typeof rivals[0]} */ { name, method, scene }) => {
    const [{ placements }, [tests, things], over] = [
      scene.totals,
      method.tests(scene.totals),
      scene.isCut ? "over " : "",
    ];
    return html("tr", scene === current ? { "aria-current": "true" } : {}, [
      html("th", { scope: "row" }, [name]),
      html("td", {}, [
        over + grouped(placements),
        html("div", { class: "bar", style: `width: ${(100 * placements) / most}%` }),
      ]),
      html("td", {}, [`${over}${grouped(tests)} ${things}`]),
    ]);
  };
  const heads = ["Method", "Placements", "Tests"].map((name) => html("th", { scope: "col" }, [name]));
  return html("table", {}, [html("thead", {}, [html("tr", {}, heads)]), html("tbody", {}, rivals.map(row))]);
}

/**
 * @param {Scene} scene
 * @param {Scene[]} scenes
 * @returns {View}
 */
export function queensView(scene, scenes) {
  /** @type {QueensSetup} */
  const setup = scene.setup;
  const { code, state } = METHODS[setup.method];
  return {
    depth: setup.size,
    code,
    picture: (frame) => chessboard(setup, frame),
    state: (frame) =>
      state(
        setup.size,
        frame.path.map(({ data }) => data[0]),
        frame,
      ),
    sentence: (frame) => queensSentence(setup, frame),
    thumbnail: smallChessboard,
    comparison: comparison(scene, scenes),
  };
}
