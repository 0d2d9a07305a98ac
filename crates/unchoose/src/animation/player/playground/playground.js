// Holds the input, and starts a new search whenever it changes.

import { byId, html } from "../dom.js";
import { drawTitle } from "../player.js";
import { CellCursor } from "./cell-cursor.js";
import { Comparison } from "./comparison.js";
import { Editor } from "./editor.js";
import { FORMS } from "./forms.js";
import { examplesOf, inputOf, readLink, writeLink } from "./link.js";
import { LiveSearch } from "./live.js";
import { Run } from "./run.js";
import { cycled, isWithin, resized, tappedSquare } from "./squares.js";

/** @import { Player } from "../player.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Input } from "./forms.js" */
/** @import { Offer } from "./link.js" */

export class Playground {
  /** @type {Input} */
  #input = {};
  /** @type {Map<string, Input>} The latest of each tab. */
  #inputs = new Map();
  /** @type {LiveSearch | undefined} */
  #search;
  /** The problem whose picture is in sight. */
  #pictured = "";

  /**
   * @param {Engine} engine
   * @param {Offer} offer
   * @param {Player} player
   */
  constructor(engine, offer, player) {
    this.engine = engine;
    this.offer = offer;
    this.player = player;
    this.comparison = new Comparison(engine);
    this.editor = new Editor(
      (changes, goesOnTyping) => this.#edit(changes, goesOnTyping),
      (step) => player.jumpAndShow(step),
    );
    this.cursor = new CellCursor((puzzle) => this.#edit({ puzzle }));
    this.#buildTabs();
    byId("picture").addEventListener("click", (event) => this.#tap(tappedSquare(event)));
  }

  /**
   * @param {URLSearchParams} link
   * @param {number} step
   */
  follow(link, step) {
    this.cursor.close();
    const input = readLink(this.offer, link);
    const isTheSame = Object.keys(input).every((key) => input[key] === this.#input[key]);
    if (isTheSame && this.#search) this.player.playback.seek(step);
    else this.#open(input, step);
  }

  #buildTabs() {
    for (const [problem, { title }] of FORMS) {
      if (examplesOf(this.offer, problem).length === 0) continue;
      const tab = html("button", { type: "button", value: problem }, [title]);
      tab.addEventListener("click", () => {
        if (problem === this.#input.problem) return;
        this.player.address.keep();
        this.#open(this.#inputs.get(problem) ?? inputOf(this.offer, problem), 0);
      });
      byId("tabs").append(tab);
    }
    byId("tabs").hidden = false;
  }

  /**
   * @param {Input} changes
   * @param {boolean} goesOnTyping
   */
  #edit(changes, goesOnTyping = false) {
    if (!goesOnTyping) this.player.address.keep();
    const marks = changes.n && this.#search ? resized(this.#search.scenery, Number(changes.n)) : {};
    this.#open({ ...this.#input, ...marks, ...changes }, 0);
  }

  /** @param {number[]} square */
  #tap(square) {
    if (!this.#isTappable()) return;
    const scenery = this.#search?.scenery;
    const isChessboard = this.#input.problem === "queens";
    if (!isWithin(square, isChessboard ? scenery.size : scenery.symbols.length)) return;
    if (isChessboard) this.#edit(cycled(scenery, square));
    else this.cursor.open(scenery, square);
  }

  /** One line of a Sudoku's text can't hold pencilmarks, so typing into its cells would lose them. */
  #isTappable() {
    return ["queens", "sudoku"].includes(this.#input.problem) && !this.#search?.scenery.hasPencilmarks;
  }

  /** @param {string} problem */
  #turnTo(problem) {
    drawTitle(FORMS.get(problem)?.title ?? "Backtracking");
    for (const tab of byId("tabs").querySelectorAll("button")) {
      tab.setAttribute("aria-current", String(tab.value === problem));
    }
    byId("work").hidden = problem !== "queens";
    document.body.dataset.problem = problem;
    this.editor.build(FORMS.get(problem), examplesOf(this.offer, problem));
  }

  /**
   * @param {Input} input
   * @param {number} step
   */
  #open(input, step) {
    const { problem } = input;
    if (problem !== this.#input.problem) this.#turnTo(problem);
    this.#input = input;
    this.#inputs.set(problem, input);
    this.#search?.run.close();
    this.#search = undefined;
    this.comparison.stop();

    const link = writeLink(this.offer, input);
    const mostSteps = problem === this.offer.problem ? this.offer.mostSteps : undefined;
    const run = new Run(this.engine, input, mostSteps);
    if ("refusal" in run.setup) {
      this.editor.draw(input, run.setup.refusal);
      this.player.suspend(link, problem === this.#pictured);
      return;
    }
    this.editor.draw(input);
    const search = new LiveSearch(run, run.setup);
    this.#search = search;
    this.#pictured = problem;
    byId("picture").classList.toggle("tappable", this.#isTappable());
    let isShown = false;
    search.start(() => {
      if (isShown) this.player.playback.catchUp();
      else this.player.show(search, link, step);
      isShown = true;
      if (input.mistake) this.editor.drawVerdict(search.trace);
      if (problem === "queens") this.comparison.update(input, run.progress, mostSteps);
    });
  }
}
