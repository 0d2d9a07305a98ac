// The solutions so far, a page at a time. Each is a button that goes to its step, and all are one Tab stop.

import { byId, html } from "./dom.js";
import { isForControl } from "./keys.js";
import { counted, grouped } from "./phrases.js";

/** @import { Search } from "./search.js" */

const PAGE = 100;
/** The rest come in the next frames, so that a far seek stays quick. */
const MOST_ELEMENTS_AT_ONCE = 300;

export class Gallery {
  #host = byId("gallery");
  /** @type {Search | undefined} */
  #search;
  #solutions = 0;
  /** The first solution of the page, counted from 0. */
  #first = 0;
  #nextAddition = 0;
  #isFinal = false;

  /** @param {(step: number) => void} jump */
  constructor(jump) {
    this.jump = jump;
    byId("earlier").addEventListener("click", () => this.#turnTo(this.#first - PAGE));
    byId("later").addEventListener("click", () => this.#turnTo(this.#first + PAGE));
    this.#host.addEventListener("keydown", (event) => isForControl(event) && this.#moveFocus(event));
  }

  /** @param {Search} search */
  show(search) {
    this.#search = search;
    this.#solutions = -1;
    this.#host.replaceChildren();
    this.#host.style.minHeight = "";
  }

  /**
   * @param {number} solutions How many are found.
   * @param {boolean} isFinal Whether those are all that there are.
   */
  draw(solutions, isFinal) {
    this.#isFinal = isFinal;
    const hasChanged = solutions !== this.#solutions;
    this.#solutions = solutions;
    this.#turnTo(hasChanged ? Infinity : this.#first);
  }

  /** @param {number} wanted The first solution of a page. */
  #turnTo(wanted) {
    const all = this.#solutions;
    const lastPage = PAGE * Math.floor(Math.max(0, all - 1) / PAGE);
    const first = Math.max(0, Math.min(wanted, lastPage));
    const end = Math.min(all, first + PAGE);
    // It never shrinks, or a page that is scrolled to its foot would move under the pointer.
    const kept = first === this.#first ? end - first : 0;
    if (kept < this.#host.children.length) this.#host.style.minHeight = `${this.#host.offsetHeight}px`;
    // Buttons that stay are left alone, so that one keeps the focus.
    while (this.#host.children.length > kept) this.#host.lastChild?.remove();
    this.#first = first;
    this.#fill(end);
    if (!this.#host.querySelector("[tabindex='0']")) this.#host.firstElementChild?.setAttribute("tabindex", "0");

    byId("gallery-note").textContent = this.#note(first, end);
    for (const [id, isPossible] of Object.entries({ earlier: first > 0, later: first < lastPage })) {
      byId(id).hidden = all <= PAGE;
      byId(id).setAttribute("aria-disabled", String(!isPossible));
    }
  }

  /**
   * @param {number} first
   * @param {number} end
   */
  #note(first, end) {
    const all = this.#solutions;
    const trace = this.#search?.trace;
    if (all === 0 && !this.#isFinal) return "None yet.";
    if (all === 0) return trace?.firstWrongStep ? "It has reported none." : "There is no solution.";
    const wrong = trace?.wrongSolutionsBy(trace.solutionStep(all - 1) ?? 0);
    const part = all > PAGE ? `${grouped(first + 1)} to ${grouped(end)} of ` : "";
    const flaws = wrong ? `, with ${counted(wrong, "wrong one")} in red` : "";
    return `${part}${counted(all, "solution")}${this.#isFinal ? "" : " so far"}${flaws}.`;
  }

  /** @param {number} end */
  #fill(end) {
    cancelAnimationFrame(this.#nextAddition);
    let elements = 0;
    for (let number = this.#first + this.#host.children.length; this.#search && number < end; number++) {
      elements += this.#host.appendChild(this.#button(this.#search, number)).querySelectorAll("*").length;
      if (elements < MOST_ELEMENTS_AT_ONCE) continue;
      this.#nextAddition = requestAnimationFrame(() => this.#fill(end));
      return;
    }
  }

  /**
   * @param {Search} search
   * @param {number} number
   */
  #button({ trace, view }, number) {
    const step = trace.solutionStep(number) ?? 0;
    const { path, isWrong } = trace.moment(step);
    const caption = html("span", { class: "number" }, [
      html("span", { class: "unseen" }, ["Solution "]),
      `${grouped(number + 1)}${isWrong ? " wrong" : ""}`,
    ]);
    const attributes = { type: "button", class: isWrong ? "wrong" : "", tabindex: -1 };
    const button = html("button", attributes, [caption, view.thumbnail(path, step)]);
    button.addEventListener("click", () => this.jump(step));
    return button;
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const buttons = [...this.#host.querySelectorAll("button")];
    const at = buttons.findIndex((button) => button === event.target);
    const next = buttons[{ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: buttons.length - 1 }[event.key] ?? -1];
    if (!next) return;
    event.preventDefault();
    for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
    next.focus();
  }
}
