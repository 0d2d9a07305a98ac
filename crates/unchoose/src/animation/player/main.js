// Ties the player together: loads a scene, and draws each frame.

import { Address, fragment, readAddress } from "./address.js";
import { connectControls, connectSelectors, drawControls, drawSelectors } from "./controls.js";
import { byId, counted, grouped, html } from "./dom.js";
import { Gallery } from "./gallery.js";
import { Playback, SPEEDS } from "./playback.js";
import { Trace } from "./trace.js";
import { Tree } from "./tree.js";
import { anyView } from "./views/any.js";
import { bestView } from "./views/best.js";
import { coverView } from "./views/cover.js";
import { queensView } from "./views/queens.js";
import { selectionsView } from "./views/selections.js";
import { sudokuView } from "./views/sudoku.js";
import { wordsView } from "./views/words.js";

/** @import { Frame, Scene } from "./trace.js" */
/** @import { View } from "./views/any.js" */
/** @typedef {{scene: Scene, trace: Trace, view: View, gallery: Gallery, drawnStep: number}} Showing */

/** @type {Record<string, (scene: Scene, scenes: Scene[], trace: Trace) => View>} */
const VIEWS = {
  any: anyView,
  best: bestView,
  cover: coverView,
  queens: queensView,
  selections: selectionsView,
  sudoku: sudokuView,
  words: wordsView,
};
const VERBS = {
  start: "Start",
  choose: "↓ Choose",
  reject: "✕ Reject",
  solution: "★ Solution",
  unchoose: "↑ Un-choose",
};
const MOVE_MS = 320;
/** Faster than this, nobody could follow a movement or a spoken sentence. */
const FASTEST_ANIMATED = 16;
const FASTEST_NARRATED = 1;

/** @type {{title: string, view: string, scenes: Scene[]}} */
const page = JSON.parse(byId("data").textContent ?? "");
const address = new Address();
const playback = new Playback(draw);
const seek = (/** @type {number} */ step) => playback.seek(step);
const tree = new Tree(byId("tree"), seek);
/** @type {Showing | undefined} */
let showing;
let latestRequest = 0;

/**
 * @param {Scene} scene
 * @param {number} step
 */
async function show(scene, step) {
  const request = ++latestRequest;
  drawSelectors(scene);
  if (scene === showing?.scene) return seek(step);
  const trace = await Trace.of(scene);
  if (request !== latestRequest) return;

  const view = VIEWS[page.view](scene, page.scenes, trace);
  const line = (/** @type {string} */ text) =>
    html("li", { style: `--indent: ${text.search(/\S/) / 2}` }, [text.trim()]);
  byId("code").replaceChildren(...view.code.map(([text]) => line(text)));
  byId("memory").hidden = !view.state;
  byId("work").hidden = !view.comparison;
  byId("comparison").replaceChildren(view.comparison ?? "");
  byId("notice").hidden = !scene.isCut;
  byId("notice").textContent = scene.isCut
    ? `This trace was cut at the limit of ${grouped(trace.length)} steps. The real search goes on after its end.`
    : "";
  showing = { scene, trace, view, gallery: new Gallery(trace, view, seek), drawnStep: -1 };
  playback.length = trace.length;
  seek(step);
}

function draw() {
  if (!showing) return;
  const { step, length, isPlaying } = playback;
  const rate = isPlaying ? SPEEDS[playback.speed] : 0;
  drawControls(playback, showing.trace);
  const link = fragment(showing.scene, step === length ? "end" : step);
  byId("link").setAttribute("href", link);
  address.set(link);
  if (step !== showing.drawnStep) {
    const isAnimated = step === showing.drawnStep + 1 && rate <= FASTEST_ANIMATED;
    document.body.style.setProperty("--move", `${isAnimated ? Math.min(MOVE_MS, 600 / rate) : 0}ms`);
    showing.drawnStep = step;
    drawFrame(showing, showing.trace.frame(step));
  }
  const told = `Step ${step}. ${byId("sentence").textContent}`;
  if (rate <= FASTEST_NARRATED && byId("narration").textContent !== told) byId("narration").textContent = told;
}

/**
 * @param {Showing} shown
 * @param {Frame} frame
 */
function drawFrame({ scene, trace, view, gallery }, frame) {
  const isOver = frame.step === trace.length && !scene.isCut;
  const ending = `Every choice has been tried: the search found ${counted(frame.solutions, "solution")}.`;
  byId("picture").replaceChildren(view.picture(frame));
  byId("state").replaceChildren(view.state?.(frame) ?? "");
  byId("sentence").textContent = isOver ? (view.ending?.(frame) ?? ending) : view.sentence(frame);
  Object.assign(byId("verb"), {
    textContent: isOver ? "Done" : (view.verbs?.[frame.kind] ?? VERBS[frame.kind]),
    className: isOver ? "solution" : frame.kind,
  });
  view.code.forEach(([, ...kinds], index) => {
    const line = byId("code").children[index];
    if (kinds.includes(frame.kind)) line.setAttribute("aria-current", "step");
    else line.removeAttribute("aria-current");
  });
  for (const counter of /** @type {const} */ (["placements", "backtracks", "solutions"])) {
    byId(counter).textContent = String(frame[counter]);
  }
  tree.draw(trace, frame, view.depth);
  gallery.draw(frame.solutions);
}

function followAddress() {
  address.forget();
  const { scene, step } = readAddress(page.scenes);
  return show(scene, step);
}

document.title = `${page.title}: backtracking, step by step`;
byId("title").textContent = page.title;
connectControls(playback, () => showing?.trace);
connectSelectors(page.scenes, (scene) => show(scene, 0));
addEventListener("hashchange", followAddress);
new ResizeObserver(
  () => showing && tree.draw(showing.trace, showing.trace.frame(playback.step), showing.view.depth),
).observe(byId("tree"));
followAddress();
