// A watched Python program as a search: each call is a node, and each line that it runs is a step.

import { Trace, stepCode } from "../trace.js";
import { Values } from "./values.js";
import { valuePicture, variablesPicture } from "./variables.js";

/** @import { Frame, Search, View } from "../search.js" */
/** @import { Kind, Moment } from "../trace.js" */
/** @import { Happening, Run, Step } from "./run.js" */

/** @type {Record<Happening, {kind: Kind, verb: string}>} */
const HAPPENINGS = {
  call: { kind: "choose", verb: "↓ Call" },
  resume: { kind: "choose", verb: "↓ Resume" },
  line: { kind: "look", verb: "Run" },
  yield: { kind: "look", verb: "Yield" },
  return: { kind: "unchoose", verb: "↑ Return" },
  raise: { kind: "unchoose", verb: "✕ Exception" },
  pause: { kind: "unchoose", verb: "↑ Pause" },
};
const MOST_OPEN_CALLS = 30;
const LIST = new Intl.ListFormat("en");

/** @implements {Search} */
export class WatchedSearch {
  trace = new Trace();
  depth = 0;
  hasState = true;
  /** @type {View} */
  view = {
    picture: ({ variables, before }) => variablesPicture(this.values, variables, before),
    thumbnail: (_, step) => {
      const value = this.#solutions.get(step);
      return typeof value === "number" ? valuePicture(this.values, value) : undefined;
    },
  };

  /** @type {Step[]} By step, from 1. */
  #steps = [];
  /** @type {Map<number, number | null>} The value of each solution, by step. */
  #solutions = new Map();
  /** @type {Map<number, string>} By step. */
  #mistakes = new Map();
  /** @type {number[]} The recursive calls so far, by step. */
  #calls = [0];
  /** @type {number[]} For each step of the run, its step here. A return that is a solution takes two. */
  numbers = [0];

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.values = new Values(run.values);
    this.code = run.lines.map(([, text]) => text);
    this.lineNumbers = run.lines.map(([number]) => number);
    this.trace.extend(Uint32Array.from(this.#codes()));
    Object.assign(this.trace, { isOver: true, isCut: run.isCut || run.result === null });
  }

  *#codes() {
    const solutions = new Map(this.run.solutions);
    const mistakes = Map.groupBy(this.run.mistakes, ({ step }) => step - 1);
    let depth = 0;
    for (const [index, step] of this.run.steps.entries()) {
      const { kind } = HAPPENINGS[step[0]];
      depth += kind === "choose" ? 1 : kind === "unchoose" ? -1 : 0;
      this.depth = Math.max(this.depth, depth);
      if (solutions.has(index)) {
        this.#solutions.set(this.#add(step), solutions.get(index) ?? null);
        yield stepCode("solution", 0, false);
      }
      if (!solutions.has(index) || kind !== "look") {
        const number = this.#add(step);
        if (kind === "choose") this.trace.labels.set(number, step[6]);
        yield stepCode(kind, number, mistakes.has(index));
      }
      const number = this.#steps.length - 1;
      this.numbers.push(number);
      const sentences = mistakes.get(index)?.map(({ sentence }) => sentence.replaceAll("`", ""));
      if (sentences) this.#mistakes.set(number, sentences.join(" "));
    }
    if (!this.run.isCut && this.run.result !== null) yield stepCode("end", 0, false);
  }

  /** @param {Step} step */
  #add(step) {
    const [happening, inFunction] = step;
    const isRecursiveCall = happening === "call" && this.run.functions[inFunction].isRecursive;
    this.#steps[this.#calls.length] = step;
    return this.#calls.push(this.#calls[this.#calls.length - 1] + Number(isRecursiveCall)) - 1;
  }

  /**
   * @param {Moment} moment
   * @returns {Frame}
   */
  frame(moment) {
    const step = this.#steps[moment.step];
    const calls = this.#calls[Math.min(moment.step, this.#calls.length - 1)];
    const depth = moment.path.filter((it) => this.run.functions[this.#steps[it][1]].isRecursive).length;
    const shared = { state: this.#openCalls(moment), counts: [calls, depth, moment.solutions] };
    if (!step) return { ...shared, ...this.#outside(moment), lit: -1 };

    const [happening, , , place, before, after] = step;
    const picture = { variables: this.values.variables(after), before: this.values.variables(before) };
    const changed = [...picture.variables].filter(([name, node]) => picture.before.get(name) !== node);
    const sentence = this.#mistakes.get(moment.step) ?? this.#sentence(moment, step, changed);
    const verb = moment.kind === "solution" ? undefined : HAPPENINGS[happening].verb;
    return { ...shared, sentence, verb, lit: place, picture };
  }

  /** @param {Moment} moment Before the call, or after it. */
  #outside({ step }) {
    const { title, result } = this.run;
    const last = this.#steps.at(-1);
    const hasEnded = step > 0 && last && result !== null;
    const variables = new Map(hasEnded ? [["its result", result], ...this.values.variables(last[5])] : []);
    const sentence = hasEnded ? `${title} has returned.` : `Step forward to call ${title}.`;
    return { sentence, picture: { variables, before: variables } };
  }

  /** @param {Step} step */
  #signature([, inFunction, , , , after]) {
    const { name, parameters } = this.run.functions[inFunction];
    const given = this.values.get(after).children.filter((it) => parameters.includes(this.values.get(it).text));
    return `${name}(${given.map((it) => this.values.written(it, 30)).join(", ")})`;
  }

  /** @param {Moment} moment */
  #openCalls({ path, step }) {
    const shown = path.slice(-MOST_OPEN_CALLS);
    const rows = shown.map((subject, index) => ({
      name: String(path.length - shown.length + index + 1),
      tiles: [{ text: this.#signature(this.#steps[subject]), look: index === shown.length - 1 ? "now" : "plain" }],
    }));
    return rows.length > 0 ? rows : [{ name: "", tiles: [{ text: step === 0 ? "none yet" : "none", look: "empty" }] }];
  }

  /**
   * @param {Moment} moment
   * @param {Step} step
   * @param {[string, number][]} changed
   */
  #sentence(moment, step, changed) {
    const [happening, inFunction, line, , , , detail] = step;
    const { name } = this.run.functions[inFunction];
    switch (happening) {
      case "call":
        return moment.path.length > 1 ? `Line ${line} calls ${this.#signature(step)}.` : `${name} begins.`;
      case "resume":
        return `Line ${line} asks ${name} for its next value.`;
      case "yield":
        return `Line ${line} yields ${this.values.written(detail)}.`;
      case "return":
        return `${name} returns${this.values.written(detail) === "None" ? "" : ` ${this.values.written(detail)}`}.`;
      case "raise":
        return `${name} ends on line ${line} with ${detail ?? "an exception"}.`;
      case "pause":
        return `${name} is left unfinished for now.`;
      default:
        return changed.length > 0
          ? `Line ${line} changes ${LIST.format(changed.map(([variable]) => variable))}.`
          : `Line ${line} changes no variable.`;
    }
  }
}
