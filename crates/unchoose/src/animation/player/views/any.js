// What a view is, and the one that suits any problem.

import { html, tile } from "../dom.js";

/** @import { Frame, Kind, Move } from "../trace.js" */

/**
 * @typedef {object} View
 * @property {number} depth The most choices that it expects on a path.
 * @property {[string, ...Kind[]][]} code Pseudocode, each line with the kinds of step that light it.
 * @property {(frame: Frame) => Element} picture
 * @property {(frame: Frame) => Element} [state] What the method keeps in memory.
 * @property {(frame: Frame) => string} sentence
 * @property {(frame: Frame) => string | undefined} [ending] The sentence of the last step.
 * @property {Partial<Record<Kind, string>>} [verbs] Its own names for kinds of step.
 * @property {(path: Move[], number: number) => Element | string} thumbnail
 * @property {Element} [comparison]
 */

/** Only so many of the latest choices are shown. */
const MOST_TILES = 60;

/**
 * The look of one of the choices that stand.
 * @param {Frame} frame
 * @param {number} index
 */
export function choiceLook({ kind, path }, index) {
  return kind === "solution" ? "solution" : kind === "choose" && index === path.length - 1 ? "now drop" : "";
}

/**
 * @param {string} name
 * @param {Element[]} tiles
 */
export function shelf(name, tiles) {
  return [html("span", { class: "legend" }, [name]), html("div", { class: "tiles" }, tiles)];
}

/** @param {Move[]} path */
export function pathText(path) {
  return (
    path
      .slice(-MOST_TILES)
      .map(({ label }) => label)
      .join(" ") || "(nothing)"
  );
}

/** @returns {View} */
export function anyView() {
  return {
    depth: 6,
    code: [
      ["search():", "start"],
      ["  if this is a solution: report it", "solution"],
      ["  for each choice:"],
      ["    choose it", "choose"],
      ["    search()"],
      ["    un-choose it", "unchoose"],
    ],
    picture(frame) {
      const first = Math.max(0, frame.path.length - MOST_TILES);
      const tiles = frame.path.slice(first).map(({ label }, index) => tile(label, choiceLook(frame, first + index)));
      return html("div", { class: "shelf" }, shelf("The choices that stand", [...tiles, tile("", "empty")]));
    },
    sentence: ({ kind, move }) =>
      ({
        start: "Nothing is chosen yet.",
        choose: `Choose ${move.label}, and explore what follows from it.`,
        reject: "",
        solution: "These choices make a solution.",
        unchoose: `Everything after ${move.label} has been tried, so take it back.`,
      })[kind],
    thumbnail: pathText,
  };
}
