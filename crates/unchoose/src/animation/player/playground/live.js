// A search that runs in the page, as the player sees it.

import { Trace } from "../trace.js";
import { chessboardView } from "../views/chessboard.js";
import { lettersView } from "../views/letters.js";
import { coverView, selectionView } from "../views/shelves.js";
import { sudokuView } from "../views/sudoku.js";

/** @import { Search, View } from "../search.js" */
/** @import { Moment } from "../trace.js" */
/** @import { Run, Setup } from "./run.js" */

/** @type {Record<string, (scenery: any, trace: Trace) => View>} */
const VIEWS = {
  chessboard: chessboardView,
  cover: coverView,
  letters: lettersView,
  selection: selectionView,
  sudoku: sudokuView,
};
/** Drawing after each slice would halve the speed of the search. */
const REPORT_MS = 100;

/** @implements {Search} */
export class LiveSearch {
  trace = new Trace();
  hasState = true;

  /**
   * @param {Run} run
   * @param {Setup} setup
   */
  constructor(run, { code, depth, view, scenery }) {
    this.run = run;
    this.code = code;
    this.depth = depth;
    this.scenery = scenery;
    this.view = VIEWS[view](scenery, this.trace);
  }

  /** @param {() => void} grown Is called at once, now and then, and at the end. */
  start(grown) {
    let reported = -Infinity;
    this.run.start(
      ({ labels, isOver, isCut }, codes) => {
        this.trace.extend(codes);
        for (const [subject, label] of labels) this.trace.labels.set(subject, label);
        Object.assign(this.trace, { isOver, isCut });
      },
      () => {
        if (!this.trace.isOver && performance.now() < reported + REPORT_MS) return;
        grown();
        reported = performance.now();
      },
    );
  }

  /** @param {Moment} moment */
  frame({ step }) {
    return this.run.frame(step);
  }
}
