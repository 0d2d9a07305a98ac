// The player's buttons and sliders.

import { byId } from "./dom.js";
import { connectKeys } from "./keys.js";
import { counted, grouped } from "./phrases.js";
import { SPEEDS } from "./playback.js";
import { NEVER } from "./trace.js";

/** @import { Playback, Target } from "./playback.js" */

/** @type {{button: string, key: string, target: Target, isStep?: true, looksAhead?: true}[]} */
const MOVES = [
  { button: "back", key: "arrowleft", isStep: true, target: (_, from) => Math.max(0, from - 1) },
  { button: "forward", key: "arrowright", isStep: true, target: (_, from) => from + 1 },
  { button: "start", key: "home", target: () => 0 },
  { button: "end", key: "end", target: () => NEVER },
  {
    button: "next-solution",
    key: "n",
    looksAhead: true,
    target: (trace, from) => trace.solutionStep(trace.solutionsBy(from)),
  },
  {
    button: "previous-solution",
    key: "p",
    target: (trace, from) => trace.solutionStep(trace.solutionsBy(from - 1) - 1),
  },
  { button: "skip", key: "s", target: (trace, from) => trace.left[trace.nodeAt(from)] },
  { button: "up", key: "u", target: (trace, from) => trace.entered[trace.parent[trace.nodeAt(from)]] },
];

/** @param {string} id */
function slider(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {Playback} playback
 * @param {typeof MOVES[0]} move
 */
function leadsAnywhere({ trace, step }, { target, looksAhead }) {
  const wanted = target(trace, step);
  if (wanted === undefined) return looksAhead === true && !trace.isOver;
  return (trace.isOver ? Math.min(wanted, trace.length) : wanted) !== step;
}

/**
 * @param {Playback} playback
 * @param {() => void} beforeJump
 */
export function connectControls(playback, beforeJump) {
  const move = (/** @type {typeof MOVES[0]} */ one, isHeld = false) => {
    if (!leadsAnywhere(playback, one)) return;
    if (!one.isStep && !isHeld) beforeJump();
    playback.go(one.target);
  };
  /** @type {Map<string, (isHeld: boolean) => void>} */
  const keys = new Map([
    [" ", () => playback.toggle()],
    ["+", () => playback.setSpeed(playback.speed + 1)],
    ["=", () => playback.setSpeed(playback.speed + 1)],
    ["-", () => playback.setSpeed(playback.speed - 1)],
  ]);
  for (const one of MOVES) {
    keys.set(one.key, (isHeld) => move(one, isHeld));
    byId(one.button).addEventListener("click", () => move(one));
  }
  connectKeys(keys);
  byId("play").addEventListener("click", () => playback.toggle());
  slider("scrubber").addEventListener("pointerdown", beforeJump);
  slider("scrubber").addEventListener("keydown", ({ key }) => ["Home", "End"].includes(key) && beforeJump());
  slider("scrubber").addEventListener("input", () => playback.seek(slider("scrubber").valueAsNumber));
  slider("speed").addEventListener("input", () => playback.setSpeed(slider("speed").valueAsNumber));
  slider("speed").max = String(SPEEDS.length - 1);
}

/** @param {Playback} playback */
export function drawControls(playback) {
  const { trace, step, speed, isPlaying } = playback;
  byId("play").textContent = isPlaying ? "Pause" : "Play";
  for (const one of MOVES) byId(one.button).setAttribute("aria-disabled", String(!leadsAnywhere(playback, one)));
  Object.assign(slider("scrubber"), { max: trace.length, value: step });
  const length = grouped(trace.length) + (!trace.isOver ? "…" : trace.isCut ? " (cut)" : "");
  byId("position").textContent = `${grouped(step)} of ${length}`;
  byId("position").style.minWidth = `${grouped(trace.length).length + length.length + 2}ch`;
  byId("controls").setAttribute("aria-busy", String(!trace.isOver));
  slider("speed").value = String(speed);
  slider("speed").setAttribute("aria-valuetext", `${counted(SPEEDS[speed], "step")} a second`);
  byId("rate").textContent = `${grouped(SPEEDS[speed])}/s`;
}
