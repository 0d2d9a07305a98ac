// What all pictures of a grid share. One square is one unit.

import { range, svg } from "../dom.js";

/** @import { Child } from "../dom.js" */

/**
 * A grid with the numbers of its rows and columns.
 * @param {{rows: number, columns: number, label: string}} shape
 * @param {Child[]} parts
 */
export function numberedGrid({ rows, columns, label }, parts) {
  const margin = Math.max(0.3, 0.06 * Math.max(rows, columns));
  const number = (/** @type {number} */ text, /** @type {number} */ x, /** @type {number} */ y) =>
    svg("text", { class: "axis", x, y, "font-size": Math.min(0.6, 0.62 * margin) }, [String(text)]);
  const viewBox = `${-margin} ${-margin} ${columns + margin + 0.08} ${rows + margin + 0.08}`;
  return svg("svg", { class: "board", viewBox, role: "img", "aria-label": label }, [
    ...range(columns).map((column) => number(column, column + 0.5, -margin / 2)),
    ...range(rows).map((row) => number(row, -margin / 2, row + 0.5)),
    ...parts,
  ]);
}

/**
 * Shades some cells, which are numbered row by row.
 * @param {number[]} cells
 * @param {number} width
 * @param {string} look
 */
export function wash(cells, width, look) {
  const d = cells.map((cell) => `M${cell % width} ${Math.floor(cell / width)}h1v1h-1z`).join("");
  return svg("path", { class: `wash ${look}`, d });
}

/**
 * A cross on the unit square at this place.
 * @param {number} row
 * @param {number} column
 * @param {string} look
 */
export function cross(row, column, look) {
  return svg("path", { class: `mark ${look}`, d: `M${column + 0.3} ${row + 0.3}l.4 .4m0 -.4l-.4 .4` });
}

/**
 * A frame on the unit square at this place.
 * @param {number} row
 * @param {number} column
 * @param {string} look
 */
export function outline(row, column, look) {
  return svg("rect", { class: `mark ${look}`, x: column + 0.06, y: row + 0.06, width: 0.88, height: 0.88, rx: 0.12 });
}
