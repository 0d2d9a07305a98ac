// Branch and bound: the best solution so far, and the bound of each subtree that is cut.

import { counted, tile, tileRows } from "../dom.js";
import { anyView, pathText } from "./any.js";

/** @import { Frame, Scene, Trace } from "../trace.js" */
/** @import { View } from "./any.js" */

/**
 * @param {Scene} scene
 * @param {Scene[]} _scenes
 * @param {Trace} trace
 * @returns {View}
 */
export function bestView(scene, _scenes, trace) {
  /** @type {{minimises: boolean, improvements: number[]}} */
  const { minimises, improvements } = scene.setup;
  const plain = anyView();
  const measure = minimises ? "cost" : "value";

  /** The frame of the best solution so far. */
  const bestBy = (/** @type {Frame} */ { solutions }) => {
    const number = improvements.findLast((improvement) => improvement <= solutions);
    return number === undefined ? undefined : trace.frame(trace.solutionSteps[number - 1]);
  };

  /** @param {Frame} frame */
  function sentence(frame) {
    const best = bestBy(frame);
    const [figure, toBeat] = [frame.move.label, best?.move.label];
    if (frame.kind === "reject") {
      const bound = `${minimises ? "at least" : "at most"} ${figure}`;
      return `Any solution below here has a ${measure} of ${bound}. That can't beat ${toBeat}, so cut it all.`;
    }
    if (frame.kind === "solution") {
      const verdict = best?.step === frame.step ? "the best so far" : `no better than ${toBeat}`;
      return `This solution has a ${measure} of ${figure}: ${verdict}.`;
    }
    if (frame.kind === "unchoose") return `Nothing better is left after ${figure}, so take it back.`;
    return plain.sentence(frame);
  }

  return {
    ...plain,
    code: [
      ["search():", "start"],
      ["  if this is a solution: keep it if it beats the best", "solution"],
      ["  if the bound can't beat the best: return", "reject"],
      ["  for each choice:"],
      ["    choose it", "choose"],
      ["    search()"],
      ["    un-choose it", "unchoose"],
    ],
    state(frame) {
      const best = bestBy(frame);
      const look = best?.step === frame.step ? "solution" : "";
      return tileRows([
        [`best ${measure}`, [best ? tile(best.move.label, look) : "none yet"]],
        ["its choices", [best && tile(pathText(best.path), look)]],
        ["bound here", [frame.kind === "reject" && tile(frame.move.label, "bad")]],
      ]);
    },
    sentence,
    ending(frame) {
      const best = bestBy(frame);
      const seen = `It took ${counted(frame.solutions, "solution")} to prove it.`;
      return best && `Every choice has been tried or cut: the best ${measure} is ${best.move.label}. ${seen}`;
    },
    verbs: { reject: "✂ Cut" },
    thumbnail: (path, number) => `${trace.frame(trace.solutionSteps[number - 1]).move.label}: ${pathText(path)}`,
  };
}
