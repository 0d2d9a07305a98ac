// Pictures that are rows of tiles: selections, exact cover, and a user's own problem with the text of its state.

import { html } from "../dom.js";
import { tiles } from "../tiles.js";

/** @import { View } from "../search.js" */
/** @import { Row, Tile } from "../tiles.js" */
/** @import { Trace } from "../trace.js" */

/** With more letters than this, tiles are small. */
const MOST_LARGE_LETTERS = 70;
/** A longer state is compared with none, since marks by the thousand would slow each step. */
const LONGEST_MARKED = 20_000;

/**
 * @param {Trace} trace
 * @param {number[]} path
 * @param {string} [look]
 * @returns {Tile[]}
 */
export function labelTiles(trace, path, look) {
  return path.map((subject) => ({ text: trace.label(subject), look }));
}

/**
 * A text with the words marked that differ from those in the same places of another.
 * @param {string} text
 * @param {string} before
 */
function withChanges(text, before) {
  if (text.length > LONGEST_MARKED) return [text];
  const words = (/** @type {string} */ line) => line.match(/[\p{L}\p{N}]+|\s+|./gsu) ?? [];
  const earlier = before.split("\n");
  return text.split("\n").flatMap((line, number) => {
    const old = words(earlier[number] ?? "").filter((word) => word.trim());
    let place = 0;
    const marked = (/** @type {string} */ word) =>
      word.trim() && word !== old[place++] ? html("mark", {}, [word]) : word;
    return line === earlier[number] ? [`${line}\n`] : [...words(line).map(marked), "\n"];
  });
}

/**
 * @param {{shelves: Row[], text?: string, before?: string}} picture
 * @param {boolean} isDense
 */
function shelvesPicture({ shelves, text, before = "" }, isDense) {
  const caption = (/** @type {string} */ name) => html("span", { class: "legend" }, [name]);
  return html("div", { class: isDense ? "shelves dense" : "shelves" }, [
    ...(text ? [caption("The state"), html("pre", {}, withChanges(text, before))] : []),
    ...shelves.flatMap((row) => [caption(row.name), tiles(row.tiles)]),
  ]);
}

/** @param {Tile[]} some */
function needsSmallTiles(some) {
  return some.reduce((letters, { text }) => letters + text.length + 2, 0) > MOST_LARGE_LETTERS;
}

/** @param {Tile[]} choices */
function tilesOrNothing(choices) {
  return tiles(choices.length > 0 ? choices : [{ text: "nothing", look: "empty" }]);
}

/**
 * @param {Trace} trace
 * @returns {View}
 */
export function shelvesView(trace) {
  return {
    picture: (picture) => shelvesPicture(picture, Boolean(picture.text) || needsSmallTiles(picture.shelves[0].tiles)),
    thumbnail: (path) => tilesOrNothing(labelTiles(trace, path)),
  };
}

/**
 * @param {null} _scenery
 * @param {Trace} trace
 * @returns {View}
 */
export function selectionView(_scenery, trace) {
  return { ...shelvesView(trace), footnote: "Places count from 0." };
}

/**
 * @param {{options: number}} scenery A higher number stands for "no more options".
 * @param {Trace} trace
 * @returns {View}
 */
export function coverView({ options }, trace) {
  const chosen = (/** @type {number[]} */ path) => path.filter((it) => it < options).sort((one, other) => one - other);
  return {
    picture: (picture) => shelvesPicture(picture, true),
    thumbnail: (path) => tilesOrNothing(labelTiles(trace, chosen(path))),
    footnote: "Options count from 0.",
  };
}
