// Values as rows of tiles.

import { html } from "./dom.js";
import { counted } from "./phrases.js";

/** @typedef {{text: string, look?: string, note?: string}} Tile */
/** @typedef {{name: string, tiles: Tile[]}} Row */

const MOST_TILES = 300;

/** @param {Tile[]} all Of too many, the latest are shown after a mark. */
export function tiles(all) {
  const earlier = all.length - MOST_TILES;
  const mark = { text: `… ${counted(earlier, "earlier one")}`, look: "empty" };
  const shown = earlier > 1 ? [mark, ...all.slice(earlier)] : all;
  const tile = (/** @type {Tile} */ { text, look = "plain", note }) =>
    html("span", { class: `tile ${look}` }, [text, note && html("small", {}, [note])]);
  return html("span", { class: "tiles" }, shown.map(tile));
}

/** @param {Row[]} rows */
export function tileRows(rows) {
  const cells = rows.flatMap((row) => [html("span", {}, [row.name]), tiles(row.tiles)]);
  return html("div", { class: "rows" }, cells);
}
