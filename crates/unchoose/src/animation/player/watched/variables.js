// Draws a watched program's variables, with what a step has changed marked.

import { html } from "../dom.js";
import { counted } from "../phrases.js";

/** @import { Values } from "./values.js" */

/** With a longer text in a cell, a list of lists is no grid. */
const WIDEST_CELL = 8;

/**
 * @param {string} text
 * @param {string} look
 */
function tile(text, look = "") {
  return html("span", { class: `tile ${look}` }, [text]);
}

/**
 * The cells of a list of lists, or of strings of one length. Letters lose their quotes.
 * @param {Values} values
 * @param {number} node
 * @returns {string[][] | undefined}
 */
function cellsOf(values, node) {
  if (node < 0) return undefined;
  const { kind, hidden, children } = values.get(node);
  if ((kind !== "list" && kind !== "tuple") || hidden > 0 || children.length === 0) return undefined;
  const rows = children.map((child) => values.get(child));
  const isSquareOfLetters = rows.every(({ text }) => /^'[^\\]{2,}'$/.test(text) && text.length === rows.length + 2);
  if (isSquareOfLetters && rows.some(({ text }) => /[^\p{L}\p{N}'()]/u.test(text))) {
    return rows.map(({ text }) => [...text.slice(1, -1)]);
  }
  if (!rows.every((row) => row.hidden === 0 && (row.kind === "list" || (row.kind === kind && rows.length > 1)))) {
    return undefined;
  }
  if (children.some((child) => cellsOf(values, child))) return undefined;
  const cells = rows.map((row) => row.children.map((cell) => values.written(cell).replace(/^'(\D)'$/u, "$1")));
  return cells.some((row) => row.length > 0) && cells.flat().every((it) => it.length <= WIDEST_CELL)
    ? cells
    : undefined;
}

/**
 * @param {string[][]} cells
 * @param {string[][] | undefined} before
 */
function grid(cells, before) {
  const row = (/** @type {string[]} */ texts, /** @type {number} */ number) => {
    const look = (/** @type {number} */ column) => (before && before[number]?.[column] !== texts[column] ? "now" : "");
    const drawn = texts.map((text, column) => tile(text, look(column)));
    return html("span", { class: "grid-row" }, drawn.length > 0 ? drawn : [tile("[]", "empty")]);
  };
  return html("span", { class: "grid" }, cells.map(row));
}

/**
 * A container's items, each with what tells it from the others: its place, its key or itself.
 * @param {Values} values
 * @param {number} node
 * @returns {Map<number, {key?: number, item: number}>}
 */
function itemsOf(values, node) {
  const { kind, hidden } = values.get(node);
  const items = values.items(node);
  if (kind === "set") return new Map(items.map((item) => [item, { item }]));
  if (kind !== "dict") return new Map(items.map((item, place) => [hidden + place, { item }]));
  const keys = items.filter((_, at) => at % 2 === 0);
  return new Map(keys.map((key, number) => [key, { key, item: items[2 * number + 1] }]));
}

/**
 * @param {Values} values
 * @param {number} node
 * @param {number} before The node to compare it with, or -1 if it is new.
 */
export function valuePicture(values, node, before = node) {
  const { kind, hidden } = values.get(node);
  const cells = cellsOf(values, node);
  if (cells) return grid(cells, node === before ? undefined : (cellsOf(values, before) ?? []));
  const items = itemsOf(values, node);
  const olds = before >= 0 && values.get(before).kind === kind ? itemsOf(values, before) : new Map();
  const isWhole = kind === "atom" || kind === "object" || kind === "tuple";
  if (isWhole || items.size + olds.size === 0) return tile(values.written(node, 200), node === before ? "" : "now");

  const text = (/** @type {{key?: number, item: number}} */ { key, item }) =>
    (key === undefined ? "" : `${values.written(key)}: `) + values.written(item);
  const drawn = [...items].map(([place, entry]) => {
    const look = olds.get(place)?.item === entry.item ? "" : "now";
    const inner = entry.key === undefined ? cellsOf(values, entry.item) : undefined;
    return inner ? html("span", { class: `nested ${look}` }, [grid(inner, undefined)]) : tile(text(entry), look);
  });
  const gone = hidden > 0 ? [] : [...olds].filter(([place]) => !items.has(place));
  drawn.push(...gone.map(([, entry]) => tile(text(entry), "used")));
  const more = tile(`… ${counted(hidden, kind === "list" ? "earlier one" : "other")}`, "empty");
  if (hidden > 0) drawn.splice(kind === "list" ? 0 : drawn.length, 0, more);
  const [open, close] = kind === "list" ? "[]" : "{}";
  return html("span", { class: "tiles" }, [open, ...drawn, close]);
}

/**
 * @param {Values} values
 * @param {Map<string, number>} variables
 * @param {Map<string, number>} before
 */
export function variablesPicture(values, variables, before) {
  const row = (/** @type {[string, number]} */ [name, node]) => {
    const old = before.get(name);
    return html("div", { class: old === node ? "variable" : "variable changed" }, [
      html("span", { class: "name" }, [name]),
      valuePicture(values, node, old ?? -1),
    ]);
  };
  // Numbers and texts come and go, so they share a line and leave the containers in their places.
  const isSmall = (/** @type {[string, number]} */ [, node]) => values.get(node).kind === "atom";
  const all = [...variables];
  return html("div", { class: "variables" }, [
    html("div", { class: "small" }, all.filter(isSmall).map(row)),
    ...all.filter((it) => !isSmall(it)).map(row),
  ]);
}
