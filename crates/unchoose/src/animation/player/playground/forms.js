// The playground's tabs: the fields of each problem, and its examples. The library reads the fields' text.

import { range } from "../dom.js";

/** @typedef {Record<string, string>} Input The text of each field, by its key in a link. */
/** @typedef {{name: string, input: Input}} Example */
/** @typedef {{value: string, name?: string, also?: Input}} Option `also` is what it sets in other fields. */

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} name
 * @property {Option[]} [options] Without them it takes text.
 * @property {"short" | "wide" | "whole"} [width]
 * @property {boolean} [hasLines]
 * @property {string} [placeholder]
 */

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {Field[]} fields
 * @property {Example[]} examples
 * @property {string} [picker] The key that may hold the name of an example.
 * @property {string} [hint]
 * @property {string[]} [fixed] Keys that have no field.
 */

const LARGEST_OFFERED = 12;

/** @type {Option} */
const NO_MISTAKE = { value: "", name: "none" };
/** @type {Option} */
const MISSING_UNDO = { value: "undo", name: "a missing undo" };
/** @type {Field} */
const UNDO = { key: "mistake", name: "Mistake", options: [NO_MISTAKE, MISSING_UNDO] };
/** @type {Field} */
const ITEMS = { key: "items", name: "Items", width: "wide", hasLines: true, placeholder: "apart by commas or spaces" };
/** @type {Field} */
const REPEAT = {
  key: "repeat",
  name: "Repeats",
  options: [
    { value: "", name: "no" },
    { value: "yes", name: "yes" },
  ],
};

/** @type {Map<string, Form>} */
export const FORMS = new Map(
  Object.entries({
    queens: {
      title: "N-Queens",
      picker: "n",
      hint: "Tap a square for a queen, again to block it.",
      fields: [
        { key: "n", name: "Size", options: range(LARGEST_OFFERED).map((size) => ({ value: String(size + 1) })) },
        {
          key: "method",
          name: "Method",
          options: ["brute", "sets", "bitmask"].map((value) => ({ value, also: { mistake: "" } })),
        },
        { key: "place", name: "Queens", placeholder: "row,column" },
        { key: "block", name: "Blocked", placeholder: "row,column" },
        {
          key: "mistake",
          name: "Mistake",
          options: [
            NO_MISTAKE,
            { ...MISSING_UNDO, also: { method: "sets" } },
            { value: "diagonals", name: "one key for both diagonals", also: { method: "sets" } },
            { value: "mask", name: "a mask too wide", also: { method: "bitmask" } },
          ],
        },
      ],
      examples: [{ name: "6", input: { n: "6", method: "sets" } }],
    },
    permutations: {
      title: "Permutations",
      fields: [ITEMS, { key: "k", name: "Take", width: "short", placeholder: "all" }, REPEAT, UNDO],
      examples: [{ name: "", input: { items: "a,b,c,d" } }],
    },
    combinations: {
      title: "Combinations",
      fields: [ITEMS, { key: "k", name: "Take", width: "short" }, REPEAT],
      examples: [{ name: "", input: { items: "red,green,blue,gold,pink", k: "2" } }],
    },
    subsets: {
      title: "Subsets",
      fields: [
        ITEMS,
        { key: "min", name: "At least", width: "short", placeholder: "0" },
        { key: "max", name: "At most", width: "short", placeholder: "all" },
      ],
      examples: [{ name: "", input: { items: "1,2,3,4" } }],
    },
    sudoku: {
      title: "Sudoku",
      picker: "puzzle",
      hint: "Paste a puzzle, with . for an empty cell. Or tap a cell and type; Enter ends that.",
      fields: [{ key: "puzzle", name: "Puzzle", width: "whole", hasLines: true }],
      examples: [
        {
          name: "guesses",
          input: { puzzle: ".....85....7..9..66......94.9...3.1..8..9..2..6.2...4.82......15..6..8....67....." },
        },
        {
          name: "forced",
          input: { puzzle: "....1964....4..2..9.42..1.8.....1..42.1...3.64..8.....8.5..67.1..2..7....4915...." },
        },
        { name: "small", input: { puzzle: "1.....2..3......" } },
      ],
    },
    words: {
      title: "Word search",
      picker: "word",
      fields: [
        { key: "grid", name: "Grid", width: "wide", hasLines: true, placeholder: "rows joined by /, or one a line" },
        { key: "word", name: "Word" },
        { key: "moves", name: "Moves", options: ["sides", "diagonal", "straight"].map((value) => ({ value })) },
        { key: "case", name: "Case", options: [{ value: "", name: "ignored" }, { value: "sensitive" }] },
        UNDO,
      ],
      examples: [{ name: "", input: { grid: "BELT/ANAA/NNBT/AENT", word: "BANANA", moves: "sides" } }],
    },
    cover: { title: "Exact cover", fixed: ["cover"], fields: [], examples: [] },
  }),
);
