// The recorded search of a user's own problem, for every solution or for the best.

import { counted } from "./phrases.js";
import { SUBJECT_SHIFT, Trace } from "./trace.js";
import { unpacked, varints } from "./unpack.js";
import { labelTiles, shelvesView } from "./views/shelves.js";

/** @import { Search } from "./search.js" */
/** @import { Kind, Moment } from "./trace.js" */

/**
 * @typedef {object} Recording
 * @property {string} title
 * @property {{minimises: boolean, improvements: number[]} | null} best The solutions, from 1, that were the best so far.
 * @property {number} start The text of the first state.
 * @property {boolean} isCut
 * @property {string} tables
 * @property {string} codes
 */

/** @type {[string, Kind?][]} */
const CODE = [
  ["search():", "start"],
  ["  if this is a solution: report it", "solution"],
  ["  if the bound can't beat the best: return", "cut"],
  ["  for each choice:", "deadEnd"],
  ["    choose it", "choose"],
  ["    search()"],
  ["    un-choose it", "unchoose"],
];
const USUAL_DEPTH = 6;

/** @implements {Search} */
export class RecordedSearch {
  trace = new Trace();
  depth = USUAL_DEPTH;
  view = shelvesView(this.trace);

  /** @param {Recording} recording */
  static async of(recording) {
    const [tables, bytes] = await Promise.all([
      unpacked(recording.tables).json(),
      unpacked(recording.codes).arrayBuffer(),
    ]);
    return new RecordedSearch(recording, tables, varints(new Uint8Array(bytes)));
  }

  /**
   * @param {Recording} recording
   * @param {{texts: string[], notes: [about: number, state: number][]}} tables
   * @param {Uint32Array} codes
   */
  constructor({ best, start, isCut }, { texts, notes }, codes) {
    this.best = best;
    this.start = texts[start];
    this.texts = texts;
    this.notes = notes;
    this.codes = codes;
    this.code = CODE.filter(([, kind]) => best || kind !== "cut").map(([line]) => line);
    this.hasState = best !== null;
    this.trace.extend(codes);
    notes.forEach(([about], note) => this.trace.labels.set(note, texts[about]));
    Object.assign(this.trace, { isOver: true, isCut });
  }

  /** @param {Moment} moment */
  frame(moment) {
    const shown = moment.kind === "end" ? (this.#answer(moment) ?? moment) : moment;
    const choices = labelTiles(this.trace, shown.path, shown.kind === "solution" ? "solution" : "plain");
    if (shown.kind === "choose") choices[choices.length - 1].look = "now";
    if (shown.kind !== "solution") choices.push({ text: "", look: "empty" });
    return {
      sentence: (this.best && this.#sentenceOfBest(moment)) ?? this.#sentence(moment),
      lit: CODE.filter(([, kind]) => kind === moment.kind).map(([line]) => line),
      state: this.best ? this.#stateOfBest(moment) : [],
      picture: {
        text: this.#state(shown.step),
        before: this.#state(Math.max(0, shown.step - 1)),
        shelves: [{ name: shown === moment ? "The choices that stand" : "Its choices", tiles: choices }],
      },
    };
  }

  /** @param {number} step */
  #about(step) {
    return this.trace.label(this.codes[step - 1] >>> SUBJECT_SHIFT);
  }

  /** @param {number} step */
  #state(step) {
    return step === 0 ? this.start : this.texts[this.notes[this.codes[step - 1] >>> SUBJECT_SHIFT][1]];
  }

  /**
   * The first solution, or the best so far.
   * @param {Moment} moment
   */
  #answer({ solutions }) {
    const number = this.best ? (this.best.improvements.findLast((it) => it <= solutions) ?? 0) : 1;
    const step = this.trace.solutionStep(number - 1);
    return step === undefined ? undefined : this.trace.moment(step);
  }

  /** @param {Moment} moment */
  #takenBack({ step }) {
    return this.trace.label(this.trace.subject[this.trace.nodeAt(step - 1)]);
  }

  /** @param {Moment} moment */
  #sentence(moment) {
    const latest = this.trace.label(moment.path.at(-1) ?? -1);
    const found = `the search found ${counted(moment.solutions, "solution")}. This is ${moment.solutions > 1 ? "the first" : "it"}`;
    switch (moment.kind) {
      case "choose":
        return `Choose ${latest}, and explore what follows from it.`;
      case "solution":
        return moment.path.length > 0 ? "These choices make a solution." : "With nothing chosen, this is a solution.";
      case "deadEnd":
        return `A dead end: this is no solution, and there is no choice ${moment.path.length > 0 ? `after ${latest}` : "to start with"}.`;
      case "unchoose":
        return `Everything after ${this.#takenBack(moment)} has been tried, so take it back.`;
      case "end":
        return `Every choice has been tried${moment.solutions > 0 ? `: ${found}` : ", and there is no solution"}.`;
      default:
        return "Nothing is chosen yet.";
    }
  }

  get #measure() {
    return this.best?.minimises ? "cost" : "value";
  }

  /** @param {Moment} moment */
  #sentenceOfBest(moment) {
    const best = this.#answer(moment);
    if (!best) return undefined;
    const figure = this.#about(moment.step);
    const toBeat = this.#about(best.step);
    switch (moment.kind) {
      case "cut": {
        const bound = `${this.best?.minimises ? "at least" : "at most"} ${figure}`;
        return `Any solution below here has a ${this.#measure} of ${bound}. That can't beat ${toBeat}, so cut it all.`;
      }
      case "solution": {
        const verdict = best.step === moment.step ? "the best so far" : `no better than ${toBeat}`;
        return `This solution has a ${this.#measure} of ${figure}: ${verdict}.`;
      }
      case "unchoose":
        return `Nothing better is left after ${this.#takenBack(moment)}, so take it back.`;
      case "end":
        return `Every choice has been tried or cut: the best ${this.#measure} is ${toBeat}. This is its solution.`;
      default:
        return undefined;
    }
  }

  /** @param {Moment} moment */
  #stateOfBest(moment) {
    const best = this.#answer(moment);
    const look = best?.step === moment.step ? "solution" : "plain";
    return [
      {
        name: `best ${this.#measure}`,
        tiles: [best ? { text: this.#about(best.step), look } : { text: "none yet", look: "empty" }],
      },
      { name: "its choices", tiles: labelTiles(this.trace, best?.path ?? [], look) },
      ...(moment.kind === "cut"
        ? [{ name: "bound here", tiles: [{ text: this.#about(moment.step), look: "bad" }] }]
        : []),
    ];
  }
}
