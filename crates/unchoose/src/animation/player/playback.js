// The current step, and the clock that moves it.

/** Steps a second. */
export const SPEEDS = [0.5, 1, 2, 4, 8, 16, 50, 200, 1000, 5000, 25000, 250000];

export class Playback {
  step = 0;
  length = 0;
  speed = 2;
  isPlaying = false;
  #request = 0;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** @param {number} step */
  seek(step) {
    this.#stop();
    this.step = Math.max(0, Math.min(this.length, Math.trunc(step)));
    this.changed();
  }

  /** @param {number} speed An index into the speeds. */
  setSpeed(speed) {
    this.speed = Math.max(0, Math.min(SPEEDS.length - 1, speed));
    this.changed();
  }

  toggle() {
    if (this.isPlaying) return this.seek(this.step);
    if (this.step === this.length) this.step = 0;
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
    this.step = Math.min(this.length, this.step + Math.floor(due));
    if (this.step === this.length) this.#stop();
    this.changed();
  }

  #stop() {
    cancelAnimationFrame(this.#request);
    this.isPlaying = false;
  }
}
