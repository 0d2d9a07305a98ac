// The work of the three methods of N-Queens on one board.

import { byId, html } from "../dom.js";
import { counted, grouped } from "../phrases.js";
import { Run } from "./run.js";

/** @import { Engine } from "./engine.js" */
/** @import { Input } from "./forms.js" */
/** @import { Progress } from "./run.js" */

const METHODS = ["brute", "sets", "bitmask"];

/**
 * @param {string} name
 * @param {Progress | undefined} progress
 * @param {{most: number, isCurrent: boolean}} among
 */
function row(name, progress, { most, isCurrent }) {
  const heading = html("th", { scope: "row" }, [name]);
  const attributes = { "aria-current": String(isCurrent) };
  if (!progress?.isOver) return html("tr", attributes, [heading, html("td", { colspan: 3 }, ["searching…"])]);
  const { placements, solutions, tests, isCut } = progress;
  const more = isCut ? "at least " : "";
  const bar = html("div", { class: "bar", style: `width: ${(100 * placements) / most}%` });
  return html("tr", attributes, [
    heading,
    html("td", {}, [more + grouped(placements), bar]),
    html("td", {}, [tests ? more + counted(...tests) : ""]),
    html("td", {}, [isCut && solutions === 0 ? "none before the cut" : more + grouped(solutions)]),
  ]);
}

export class Comparison {
  #board = "";
  /** @type {Map<string, Progress>} By method. */
  #results = new Map();
  /** @type {Run | undefined} */
  #rival;

  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
  }

  stop() {
    this.#rival?.close();
    this.#rival = undefined;
  }

  /**
   * The other methods run once the one that is shown is over.
   * @param {Input} input
   * @param {Progress | undefined} progress
   * @param {number} [mostSteps]
   */
  update(input, progress, mostSteps) {
    const board = JSON.stringify([input.n, input.place, input.block]);
    if (board !== this.#board) this.#results.clear();
    this.#board = board;
    if (progress?.isOver && !input.mistake && input.method) this.#results.set(input.method, progress);
    this.#draw(input, progress);

    const method = METHODS.findLast((it) => !this.#results.has(it));
    if (!progress?.isOver || !method || this.#rival) return;
    const rival = new Run(this.engine, { ...input, method, mistake: "" }, mostSteps);
    this.#rival = rival;
    const afterSlice = () => {
      if (!rival.progress?.isOver) return;
      this.#results.set(method, rival.progress);
      this.stop();
      this.update(input, progress, mostSteps);
    };
    rival.startSoon(() => {}, afterSlice);
  }

  /**
   * @param {Input} input
   * @param {Progress | undefined} progress
   */
  #draw({ method, mistake }, progress) {
    const most = Math.max(1, ...[progress, ...this.#results.values()].map((it) => it?.placements ?? 0));
    const rows = METHODS.map((it) => row(it, this.#results.get(it), { most, isCurrent: it === method && !mistake }));
    if (mistake) rows.push(row("with the mistake", progress, { most, isCurrent: true }));
    const heads = ["Method", "Placements", "Tests", "Solutions"].map((name) => html("th", { scope: "col" }, [name]));
    byId("comparison").replaceChildren(
      html("table", {}, [html("thead", {}, [html("tr", {}, heads)]), html("tbody", {}, rows)]),
    );
  }
}
