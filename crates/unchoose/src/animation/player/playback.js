// The current step, and the clock that moves it.

import { NEVER, Trace } from "./trace.js";

/** Steps a second. */
export const SPEEDS = [0.5, 1, 2, 4, 8, 16, 50, 200, 1000, 5000, 25000, 250000];

/**
 * The step to go to from another one, if the trace knows it.
 * @typedef {(trace: Trace, from: number) => number | undefined} Target
 */

export class Playback {
  trace = new Trace();
  step = 0;
  speed = 2;
  isPlaying = false;
  #request = 0;
  /** @type {{target: Target, from: number} | undefined} Where it is bound, while the search isn't there yet. */
  #goal;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** The step for the page's address. */
  get destination() {
    const step = this.#goal?.target(this.trace, this.#goal.from) ?? this.step;
    const isLast = this.trace.isOver && step >= this.trace.length;
    return isLast || step >= NEVER ? "end" : step;
  }

  /** @param {Target} target */
  go(target) {
    this.#stop();
    this.#goal = { target, from: this.step };
    this.catchUp();
  }

  /** @param {number} step */
  seek(step) {
    this.go(() => Math.max(0, Math.trunc(step)));
  }

  /** Follows a trace that has grown, as far as the goal. */
  catchUp() {
    if (this.#goal) {
      const { target, from } = this.#goal;
      const wanted = target(this.trace, from) ?? (this.trace.isOver ? from : NEVER);
      this.step = Math.min(wanted, this.trace.length);
      if (this.step === wanted || this.trace.isOver) this.#goal = undefined;
    }
    this.changed();
  }

  /** @param {number} speed An index into the speeds. */
  setSpeed(speed) {
    this.speed = Math.max(0, Math.min(SPEEDS.length - 1, speed));
    this.changed();
  }

  toggle() {
    if (this.isPlaying) return this.seek(this.step);
    if (this.#isAtEnd()) this.step = 0;
    this.#goal = undefined;
    this.isPlaying = true;
    // The first step comes at once.
    this.#tick(performance.now(), 1);
  }

  /**
   * @param {number} before The time of the last frame.
   * @param {number} due The steps that are due, with a fraction.
   */
  #tick(before, due) {
    this.#request = requestAnimationFrame((now) => {
      // A tab that was hidden doesn't catch up.
      const seconds = Math.max(0, Math.min(0.1, (now - before) / 1000));
      this.#tick(now, (due % 1) + seconds * SPEEDS[this.speed]);
    });
    if (due < 1) return;
    this.step = Math.min(this.trace.length, this.step + Math.floor(due));
    if (this.#isAtEnd()) this.#stop();
    this.changed();
  }

  #isAtEnd() {
    return this.trace.isOver && this.step === this.trace.length;
  }

  #stop() {
    cancelAnimationFrame(this.#request);
    this.isPlaying = false;
  }
}
