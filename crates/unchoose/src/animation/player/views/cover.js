// The view of exact cover: the items that are left, and why one of them is picked.

import { counted, html, range, tile, tileRows } from "../dom.js";
import { shelf } from "./any.js";

/** @import { Frame, Move, Scene } from "../trace.js" */
/** @import { View } from "./any.js" */
/** @typedef {[item: number, colour: string | null][]} Entries */
/** @typedef {{items: string[], bounds: [number, number][], options: Entries[]}} CoverSetup */

/** Only so many options are shown in a row. */
const MOST_OPTIONS_SHOWN = 40;
const MOST_CHOSEN_SHOWN = 6;
/** With more primary items than this, those that are done are left out. */
const MOST_ITEMS_SHOWN = 40;

/** What some choices leave of a problem. */
class Remainder {
  /**
   * @param {CoverSetup} setup
   * @param {number[][]} columns The options of each item.
   * @param {Move[]} path
   */
  constructor({ bounds, options }, columns, path) {
    this.bounds = bounds;
    this.columns = columns;
    this.room = bounds.map(([, most]) => most);
    /** @type {Set<number>} */
    this.hidden = new Set();
    /** @type {Map<number, string | null>} The secondary items that are taken, with their colours. */
    this.taken = new Map();
    for (const { data } of path) {
      const [item, , option = Infinity] = data;
      this.hide(item, (other) => other > option);
      if (option === Infinity) this.room[item] = 0;
      for (const [covered, colour] of options[option] ?? []) {
        if (covered >= bounds.length) this.taken.set(covered, colour);
        else if (--this.room[covered] > 0) continue;
        const agrees = (/** @type {number} */ other) =>
          options[other].some(([it, its]) => it === covered && its === colour);
        this.hide(covered, (other) => colour !== null && agrees(other));
      }
    }
  }

  /**
   * @param {number} item
   * @param {(option: number) => boolean} spares
   */
  hide(item, spares) {
    for (const option of this.live(item)) if (!spares(option)) this.hidden.add(option);
  }

  /** @param {number} item */
  live(item) {
    return this.columns[item].filter((option) => !this.hidden.has(option));
  }

  /** @param {number} item */
  need(item) {
    const [fewest, most] = this.bounds[item];
    return Math.max(0, this.room[item] - (most - fewest));
  }

  /** @param {number} item */
  ways(item) {
    return Math.max(0, this.live(item).length + 1 - this.need(item));
  }

  open() {
    return range(this.room.length).filter((item) => this.room[item] > 0);
  }
}

/**
 * Its height is fixed, so that the controls stay where they are.
 * @param {Element[]} children
 */
function shelves(children) {
  return html("div", { class: "shelf dense", tabindex: 0, role: "group", "aria-label": "Items and options" }, children);
}

/**
 * Why the search branches on this item.
 * @param {string} name
 * @param {number} item
 * @param {Remainder} left
 */
function reasonToPick(name, item, left) {
  const ways = left.ways(item);
  if (ways === 1) return `${name} has only one way to go on.`;
  if (left.open().length === 1) return `Only ${name} is left, with ${ways} ways to go on.`;
  const isTied = left.open().some((other) => other !== item && left.ways(other) === ways);
  return `${name} ${isTied ? "is the first item with" : "has"} the fewest ways to go on: ${ways}.`;
}

/**
 * @param {Scene} scene
 * @returns {View}
 */
export function coverView(scene) {
  /** @type {CoverSetup} */
  const setup = scene.setup;
  const { items, bounds, options } = setup;
  /** @type {number[][]} */
  const columns = items.map(() => []);
  options.forEach((entries, option) => entries.forEach(([item]) => columns[item].push(option)));

  const entryText = (/** @type {Entries[0]} */ [item, colour]) => items[item] + (colour === null ? "" : `:${colour}`);
  const optionText = (/** @type {number} */ option) => options[option].map(entryText).join(" ");
  const chosenIn = (/** @type {Move[]} */ path) => path.flatMap(({ data }) => data.slice(2));
  /** A choice is shown where it was made, since that explains it. */
  const leftAt = (/** @type {Frame} */ { kind, path }) =>
    new Remainder(setup, columns, kind === "choose" ? path.slice(0, -1) : path);

  /**
   * @param {number[]} all
   * @param {number[]} shown Those of them that there is room for.
   * @param {(option: number) => string} look
   */
  function optionTiles(all, shown, look) {
    const tiles = shown.map((option) => tile(`${option}: ${optionText(option)}`, look(option)));
    const more = all.length - shown.length;
    return more > 0 ? [...tiles, tile(`and ${counted(more, "other")}`, "empty")] : tiles;
  }

  /** @param {Frame} frame */
  function picture(frame) {
    const { kind, move, path } = frame;
    if (kind === "solution") {
      const chosen = chosenIn(path);
      const tiles = optionTiles(chosen, chosen.slice(0, MOST_OPTIONS_SHOWN), () => "solution");
      return shelves(shelf("The options of this solution", tiles));
    }
    const left = leftAt(frame);
    const [picked, , option] = move.data;
    const itemTile = (/** @type {number} */ item) => {
      if (left.room[item] === 0) return tile(items[item], "used");
      const shown = tile(items[item], item !== picked ? "" : kind === "reject" ? "bad" : "now");
      shown.append(html("small", {}, [String(left.ways(item))]));
      return shown;
    };
    const live = picked === undefined ? [] : left.live(picked);
    const look = (/** @type {number} */ other) => (other !== option ? "" : kind === "choose" ? "now drop" : "used");
    const first = Math.max(0, live.indexOf(option) + 1 - MOST_OPTIONS_SHOWN);
    const offered = optionTiles(live, live.slice(first, first + MOST_OPTIONS_SHOWN), look);
    const shownItems = bounds.length > MOST_ITEMS_SHOWN ? left.open() : range(bounds.length);
    return shelves([
      ...shelf("The primary items, each with its number of ways to go on", shownItems.map(itemTile)),
      ...(picked === undefined
        ? []
        : shelf(`The options left for ${items[picked]}`, live.length > 0 ? offered : [tile("none", "empty")])),
    ]);
  }

  /** @param {Frame} frame */
  function sentence(frame) {
    const [item, , option] = frame.move.data;
    const name = items[item];
    const left = leftAt(frame);
    switch (frame.kind) {
      case "start":
        return "Choose options that cover each primary item as often as it asks.";
      case "choose": {
        const choice =
          option === undefined ? "Give it no more options." : `Take option ${option}: ${optionText(option)}.`;
        return `${reasonToPick(name, item, left)} ${choice}`;
      }
      case "reject":
        return left.need(item) === 1
          ? `A dead end: no option is left for ${name}.`
          : `A dead end: too few options are left for ${name}.`;
      case "solution":
        return "Every primary item is covered as often as it asks.";
      case "unchoose":
        return option === undefined
          ? `Everything without more options for ${name} has been tried.`
          : `Everything with option ${option} has been tried here, so take it back.`;
    }
  }

  return {
    depth: Math.min(bounds.length, 12),
    code: [
      ["search():", "start"],
      ["  if no item is left: report it", "solution"],
      ["  take the item with the fewest ways"],
      ["  if it has none: give up here", "reject"],
      ["  for each of its ways:"],
      ["    take it, and hide what clashes", "choose"],
      ["    search()"],
      ["    take it back", "unchoose"],
    ],
    picture,
    state: ({ path }) => {
      const taken = [...new Remainder(setup, columns, path).taken].slice(-3 * MOST_CHOSEN_SHOWN);
      const chosen = chosenIn(path);
      /** @type {[string, Element[]][]} */
      const rows = [["chosen", optionTiles(chosen, chosen.slice(-MOST_CHOSEN_SHOWN), () => "")]];
      if (items.length > bounds.length)
        rows.push(["latest secondary", taken.map((entry) => tile(entryText(entry), "set"))]);
      return tileRows(rows);
    },
    sentence,
    thumbnail: (path) =>
      chosenIn(path)
        .sort((one, other) => one - other)
        .join(" ") || "(no option)",
  };
}
