// A search in the engine. It runs in short slices, so that the page never freezes.

/** @import { Engine } from "./engine.js" */
/** @import { Input } from "./forms.js" */

/**
 * @typedef {object} Progress
 * @property {[number, string][]} labels
 * @property {number} placements
 * @property {number} solutions
 * @property {[number, string] | null} tests
 * @property {boolean} isOver
 * @property {boolean} isCut
 */

/** @typedef {{field: string, message: string}} Refusal */
/** @typedef {{code: string[], depth: number, view: string, scenery: any}} Setup */

const SLICE_MS = 12;
/** A request for steps is sized to take about this long. */
const REQUEST_MS = 3;
let runs = 0;

export class Run {
  /** @type {Progress | undefined} The latest. */
  progress;
  #number = ++runs;
  #stepsAtOnce = 100;
  #nextSlice = 0;

  /**
   * @param {Engine} engine
   * @param {Input} input
   * @param {number} [mostSteps]
   */
  constructor(engine, input, mostSteps) {
    this.engine = engine;
    /** @type {Setup | {refusal: Refusal}} */
    this.setup = engine.ask({ ask: "open", run: this.#number, input, mostSteps });
  }

  /**
   * Runs the first slice now, and the others later.
   * @param {(progress: Progress, codes: Uint32Array) => void} take
   * @param {() => void} afterSlice
   */
  start(take, afterSlice) {
    const deadline = performance.now() + SLICE_MS;
    do take(this.#advance(), this.engine.codes());
    while (!this.progress?.isOver && performance.now() < deadline);
    if (!this.progress?.isOver) this.startSoon(take, afterSlice);
    afterSlice();
  }

  /** @type {Run["start"]} */
  startSoon(take, afterSlice) {
    this.#nextSlice = setTimeout(() => this.start(take, afterSlice));
  }

  /** @param {number} step */
  frame(step) {
    return this.engine.ask({ ask: "frame", run: this.#number, step });
  }

  close() {
    clearTimeout(this.#nextSlice);
    this.engine.ask({ ask: "close", run: this.#number });
  }

  #advance() {
    const started = performance.now();
    /** @type {Progress} */
    const progress = this.engine.ask({ ask: "advance", run: this.#number, steps: this.#stepsAtOnce });
    const isQuick = performance.now() - started < REQUEST_MS;
    this.#stepsAtOnce = Math.ceil(this.#stepsAtOnce * (isQuick ? 1.5 : 0.5));
    this.progress = progress;
    return progress;
  }
}
