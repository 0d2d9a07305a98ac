// The solutions so far, each a button that goes to its step.

import { byId, grouped, html } from "./dom.js";

/** @import { Trace } from "./trace.js" */
/** @import { View } from "./views/any.js" */

const MOST_SHOWN = 360;
/** The rest come in the next frames, so that a far seek stays quick. */
const MOST_ADDED_AT_ONCE = 48;
let nextAddition = 0;

export class Gallery {
  /** @type {Map<number, HTMLElement>} */
  #buttons = new Map();

  /**
   * @param {Trace} trace
   * @param {View} view
   * @param {(step: number) => void} seek
   */
  constructor(trace, view, seek) {
    this.trace = trace;
    this.view = view;
    this.seek = seek;
    cancelAnimationFrame(nextAddition);
    byId("gallery").replaceChildren();
  }

  /** @param {number} solutions How many are found. */
  draw(solutions) {
    const first = Math.max(0, solutions - MOST_SHOWN);
    for (const [number, button] of this.#buttons) {
      if (number >= first && number < solutions) continue;
      button.remove();
      this.#buttons.delete(number);
    }
    // Buttons that stay are left alone, so that one keeps the focus.
    cancelAnimationFrame(nextAddition);
    for (let [number, added] = [solutions - 1, 0]; number >= first; number--) {
      if (this.#buttons.has(number)) continue;
      if (added++ === MOST_ADDED_AT_ONCE) {
        nextAddition = requestAnimationFrame(() => this.draw(solutions));
        break;
      }
      const button = this.#button(number);
      byId("gallery").insertBefore(button, this.#buttons.get(number + 1) ?? null);
      this.#buttons.set(number, button);
    }
    byId("gallery-note").textContent =
      solutions === 0 ? "None yet." : first > 0 ? `The latest ${MOST_SHOWN} of ${grouped(solutions)}.` : "";
  }

  /** @param {number} number */
  #button(number) {
    const step = this.trace.solutionSteps[number];
    const { path } = this.trace.frame(step);
    const picture = this.view.thumbnail(path, number + 1);
    const name = typeof picture === "string" ? picture : path.map(({ label }) => label).join(" ");
    const button = html("button", { type: "button", "aria-label": `Solution ${number + 1}: ${name}` }, [picture]);
    button.addEventListener("click", () => this.seek(step));
    return button;
  }
}
