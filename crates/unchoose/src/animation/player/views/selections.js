// The view of permutations, combinations and subsets.

import { counted, html, range, tile, tileRows } from "../dom.js";
import { choiceLook, pathText, shelf } from "./any.js";

/** @import { Frame, Scene } from "../trace.js" */
/** @import { View } from "./any.js" */

/** @type {View["code"]} */
const PERMUTATION_CODE = [
  ["search():", "start"],
  ["  if every place is filled: report it", "solution"],
  ["  for each item:"],
  ["    if it is used up: skip it", "reject"],
  ["    append it and mark it used", "choose"],
  ["    search()"],
  ["    remove it and clear the mark", "unchoose"],
];

/** @type {View["code"]} */
const COMBINATION_CODE = [
  ["search(start):", "start"],
  ["  if every place is filled: report it", "solution"],
  ["  for each item from start on,"],
  ["  while enough are left:"],
  ["    append it", "choose"],
  ["    search(first item not used up)"],
  ["    remove it", "unchoose"],
];

/** @type {View["code"]} */
const SUBSET_CODE = [
  ["search(start):", "start"],
  ["  if the size is allowed: report it", "solution"],
  ["  for each item from start on, while"],
  ["  an allowed size can be reached:"],
  ["    append it", "choose"],
  ["    search(first item not used up)"],
  ["    remove it", "unchoose"],
];

const CODE = { permutations: PERMUTATION_CODE, combinations: COMBINATION_CODE, subsets: SUBSET_CODE };

/**
 * @param {number} length
 * @param {boolean} isOrdered
 * @param {Frame} frame
 */
function selectionSentence(length, isOrdered, { kind, move, path }) {
  return {
    start: `Fill ${counted(length, "place")} from the items. ${isOrdered ? "Each order counts." : "Order doesn't count, so the items keep theirs."}`,
    choose: `Put ${move.label} in place ${path.length - 1}.`,
    reject: `${move.label} is used up, so skip it.`,
    solution: `Every place is filled: ${pathText(path)}.`,
    unchoose: `Everything with ${move.label} in place ${path.length} is listed, so take it back.`,
  }[kind];
}

/**
 * @param {number} fewest
 * @param {number} most
 * @param {Frame} frame
 */
function subsetSentence(fewest, most, { kind, move, path }) {
  const sizes = fewest === most ? most : `${fewest} to ${most}`;
  if (kind === "start")
    return fewest > most
      ? "No subset has a size that is allowed."
      : `Take ${sizes} of the items. Order doesn't count, so the items keep theirs.`;
  if (kind === "solution") return path.length ? `This is a subset: ${pathText(path)}.` : "The empty set is a subset.";
  return kind === "choose"
    ? `Add ${move.label}.`
    : `Every subset that goes on with ${move.label} from here is listed, so take it back.`;
}

/**
 * @param {Scene} scene
 * @returns {View}
 */
export function selectionsView({ setup }) {
  /** @type {{items: string[], copies: number[] | null, length: number, fewest?: number, kind: keyof CODE}} */
  const { items, copies, length, fewest = length, kind } = setup;
  const isOrdered = kind === "permutations";
  const left = (/** @type {Frame} */ { path }, /** @type {number} */ item) =>
    (copies?.[item] ?? Infinity) - path.filter(({ data }) => data[0] === item).length;
  const start = (/** @type {Frame} */ frame) => {
    const last = frame.path.at(-1)?.data[0];
    return isOrdered || last === undefined ? 0 : last + Number(left(frame, last) === 0);
  };
  const supply = (/** @type {Frame} */ frame, /** @type {number} */ item) => {
    const look = frame.move.data[0] !== item ? "" : frame.kind === "reject" ? "bad" : "now";
    const shown = tile(items[item], left(frame, item) === 0 || item < start(frame) ? `used ${look}` : look);
    if (copies?.[item] !== 1) shown.append(html("small", {}, [`×${copies ? left(frame, item) : "∞"}`]));
    return shown;
  };
  const place = (/** @type {Frame} */ frame, /** @type {number} */ index) =>
    index < frame.path.length ? tile(frame.path[index].label, choiceLook(frame, index)) : tile("", "empty");
  return {
    depth: length,
    code: CODE[kind],
    picture: (frame) =>
      html("div", { class: "shelf" }, [
        ...shelf(
          "The items",
          range(items.length).map((item) => supply(frame, item)),
        ),
        ...shelf(
          "The result so far",
          range(length).map((index) => place(frame, index)),
        ),
      ]),
    state: (frame) =>
      isOrdered
        ? tileRows([
            [
              "used",
              items.map((_, item) => tile(Number(left(frame, item) === 0), left(frame, item) === 0 ? "set" : "")),
            ],
          ])
        : tileRows([["start", [tile(start(frame))]]]),
    sentence: (frame) =>
      kind === "subsets" ? subsetSentence(fewest, length, frame) : selectionSentence(length, isOrdered, frame),
    thumbnail: pathText,
  };
}
