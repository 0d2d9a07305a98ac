// Shows one search at a time: draws each of its steps, and keeps the address up to date.

import { Address, fragment } from "./address.js";
import { connectControls, drawControls } from "./controls.js";
import { byId, html, reveal } from "./dom.js";
import { Gallery } from "./gallery.js";
import { counted, grouped } from "./phrases.js";
import { Playback, SPEEDS } from "./playback.js";
import { tileRows } from "./tiles.js";
import { Tree } from "./tree.js";

/** @import { Search } from "./search.js" */
/** @import { Kind, Moment } from "./trace.js" */

/** @type {Record<Kind, string>} */
const VERBS = {
  start: "Start",
  choose: "↓ Choose",
  reject: "✕ Reject",
  solution: "★ Solution",
  unchoose: "↑ Un-choose",
  look: "Look",
  deadEnd: "✕ Dead end",
  cut: "✂ Cut",
  end: "Done",
};
const COUNTERS = /** @type {const} */ (["placements", "backtracks", "solutions"]);
/** With more letters, a sentence is in smaller print. */
const LONG_SENTENCE = 110;
const MOVE_MS = 320;
/** Faster than this, nobody could follow a movement or a spoken sentence. */
const FASTEST_ANIMATED = 16;
const FASTEST_NARRATED = 1;

export class Player {
  address = new Address();
  playback = new Playback(() => this.#draw());
  #tree = new Tree(byId("tree"), (step) => this.jump(step));
  #gallery = new Gallery((step) => this.jumpAndShow(step));
  /** @type {Search | undefined} */
  #search;
  /** @type {string[][]} What the address says of the input. */
  #keys = [];
  #drawn = { step: -1, isLast: false };

  constructor() {
    connectControls(this.playback, () => this.address.keep());
    new ResizeObserver(() => this.#drawTree()).observe(byId("tree"));
  }

  /**
   * @param {Search} search
   * @param {string[][]} keys
   * @param {number} step
   */
  show(search, keys, step) {
    this.#keys = keys;
    this.#setStanding("shown");
    if (search !== this.#search) this.#load(search);
    this.playback.seek(step);
  }

  /**
   * Shows that the input has no search.
   * @param {string[][]} keys
   * @param {boolean} keepsPicture Whether the last search stays in sight, greyed.
   */
  suspend(keys, keepsPicture) {
    this.#setStanding(keepsPicture ? "stale" : "hidden");
    this.#search = undefined;
    byId("footnote").textContent = "";
    this.playback.seek(this.playback.step);
    this.#link(fragment(keys, 0));
  }

  /** @param {number} step */
  jump(step) {
    this.address.keep();
    this.playback.seek(step);
  }

  /**
   * For a control that may be far from the picture.
   * @param {number} step
   */
  jumpAndShow(step) {
    this.jump(step);
    const { top, bottom } = byId("stage").getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) byId("stage").scrollIntoView();
  }

  /** @param {"shown" | "stale" | "hidden"} standing */
  #setStanding(standing) {
    document.querySelector("main")?.classList.toggle("stale", standing === "stale");
    for (const part of document.querySelectorAll(".player")) {
      Object.assign(part, { hidden: standing === "hidden", inert: standing !== "shown" });
    }
  }

  /** @param {Search} search */
  #load(search) {
    const line = (/** @type {string} */ text, /** @type {number} */ index) => {
      const number = search.lineNumbers?.[index];
      const look = number === undefined && text.endsWith("the mistake") ? "mistake" : "";
      const style = `--indent: ${Math.max(0, text.search(/\S/)) / 2}`;
      return html("li", { class: look, style, "data-number": number || "" }, [text.trim()]);
    };
    byId("code").replaceChildren(...search.code.map(line));
    byId("memory").hidden = !search.hasState;
    byId("footnote").textContent = search.view.footnote ?? "";
    this.#search = search;
    this.#drawn = { step: -1, isLast: false };
    this.#gallery.show(search);
    this.playback.trace = search.trace;
  }

  /** @param {string} link */
  #link(link) {
    byId("link").setAttribute("href", link);
    this.address.set(link);
  }

  #draw() {
    if (!this.#search) return;
    const { trace, step, isPlaying, speed, destination } = this.playback;
    const rate = isPlaying ? SPEEDS[speed] : 0;
    const isLast = trace.isOver && step === trace.length;
    drawControls(this.playback);
    this.#link(fragment(this.#keys, destination));
    byId("notice").hidden = !trace.isCut;
    byId("notice").textContent =
      `This trace was cut at the limit of ${counted(trace.length, "step")}. The real search goes on after its end.`;
    if (step !== this.#drawn.step || isLast !== this.#drawn.isLast) {
      const isAnimated = step === this.#drawn.step + 1 && rate <= FASTEST_ANIMATED;
      byId("theatre").style.setProperty("--move", `${isAnimated ? Math.min(MOVE_MS, 600 / rate) : 0}ms`);
      this.#drawn = { step, isLast };
      this.#drawStep(this.#search, trace.moment(step), isLast);
    }
    const told = `Step ${grouped(step)}. ${byId("sentence").textContent}`;
    if (rate <= FASTEST_NARRATED && byId("narration").textContent !== told) byId("narration").textContent = told;
  }

  /**
   * @param {Search} search
   * @param {Moment} moment
   * @param {boolean} isLast
   */
  #drawStep(search, moment, isLast) {
    const isDone = isLast && !search.trace.isCut;
    // A search that an obstacle ends at once has no step of its own for that.
    const kind = isDone ? "end" : moment.kind;
    const { sentence, lit, state, picture, verb = VERBS[kind], counts } = search.frame(moment);
    const drawing = search.view.picture(picture, { ...moment, kind });
    if (!drawing.isConnected) byId("picture").replaceChildren(drawing);
    byId("state").replaceChildren(
      state.length > 0 ? tileRows(state) : html("p", { class: "legend" }, ["The search is over."]),
    );
    byId("sentence").textContent = isLast && !isDone ? `${sentence} The trace is cut here.` : sentence;
    byId("verb").textContent = moment.isWrong ? `${verb}: wrong` : verb;
    const isSolved = isDone && moment.solutions > 0 && !search.trace.firstWrongStep;
    byId("verb").className = moment.isWrong ? "wrong" : isSolved ? "solved" : kind;
    byId("step-line").className = sentence.length > LONG_SENTENCE ? "long" : "";
    search.code.forEach((text, index) => {
      const line = byId("code").children[index];
      if (typeof lit === "number" ? lit === index : lit.includes(text)) line.setAttribute("aria-current", "step");
      else line.removeAttribute("aria-current");
    });
    COUNTERS.forEach((counter, index) => {
      byId(counter).textContent = grouped(counts?.[index] ?? moment[counter]);
    });
    this.#drawTree();
    reveal(byId("picture"), ".tile.now, .tile.bad, .variable.changed");
    reveal(byId("state"), ".tile.now, .tile.bad");
    reveal(byId("code"), "[aria-current]");
    this.#gallery.draw(moment.solutions, isDone);
  }

  #drawTree() {
    const { trace, step } = this.playback;
    if (this.#search) this.#tree.draw(trace, trace.moment(step), this.#search.depth);
  }
}

/** @param {string} title */
export function drawTitle(title) {
  document.title = `${title}: backtracking, step by step · unchoose`;
  byId("title").textContent = title;
}
