// The buttons, sliders, selectors and keys.

import { closestScene } from "./address.js";
import { byId, grouped, html } from "./dom.js";
import { SPEEDS } from "./playback.js";

/** @import { Playback } from "./playback.js" */
/** @import { Scene, Trace } from "./trace.js" */

/** @typedef {{button?: string, key: string, target: (trace: Trace, step: number) => number | undefined}} Jump */

/** @type {Jump[]} */
const JUMPS = [
  { button: "start", key: "home", target: () => 0 },
  { button: "back", key: "arrowleft", target: (_, step) => Math.max(0, step - 1) },
  { button: "forward", key: "arrowright", target: (trace, step) => Math.min(trace.length, step + 1) },
  { button: "end", key: "end", target: (trace) => trace.length },
  { button: "next-solution", key: "n", target: (trace, step) => trace.solutionSteps[trace.solutionsBy(step)] },
  { button: "skip", key: "s", target: (trace, step) => Math.min(trace.length, trace.left[trace.nodeAt[step]]) },
  { key: "p", target: (trace, step) => trace.solutionSteps[trace.solutionsBy(step - 1) - 1] },
  { key: "u", target: (trace, step) => trace.entered[trace.parent[trace.nodeAt[step]]] },
];

/** @type {Record<string, string>} */
const SELECTOR_NAMES = { n: "Size", method: "Method", puzzle: "Puzzle", word: "Word" };

/** @param {string} id */
function slider(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {Playback} playback
 * @param {() => Trace | undefined} currentTrace
 */
export function connectControls(playback, currentTrace) {
  const jump = (/** @type {Jump} */ { target }) => {
    const trace = currentTrace();
    if (trace) playback.seek(target(trace, playback.step) ?? playback.step);
  };
  /** @type {Map<string, () => void>} */
  const keys = new Map([
    ...JUMPS.map((one) => /** @type {const} */ ([one.key, () => jump(one)])),
    [" ", () => playback.toggle()],
    ["+", () => playback.setSpeed(playback.speed + 1)],
    ["=", () => playback.setSpeed(playback.speed + 1)],
    ["-", () => playback.setSpeed(playback.speed - 1)],
  ]);
  for (const one of JUMPS) if (one.button) byId(one.button).addEventListener("click", () => jump(one));
  byId("play").addEventListener("click", () => playback.toggle());
  slider("scrubber").addEventListener("input", () => playback.seek(slider("scrubber").valueAsNumber));
  slider("speed").addEventListener("input", () => playback.setSpeed(slider("speed").valueAsNumber));
  slider("speed").max = String(SPEEDS.length - 1);

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    // A focused control keeps the keys that mean something to it.
    const isTaken =
      key === " " ? target instanceof HTMLButtonElement : key.length > 1 && target instanceof HTMLInputElement;
    const action = keys.get(key.toLowerCase());
    if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}

/**
 * @param {Playback} playback
 * @param {Trace} trace
 */
export function drawControls({ step, length, speed, isPlaying }, trace) {
  byId("play").textContent = isPlaying ? "Pause" : "Play";
  for (const { button, target } of JUMPS) {
    if (button) byId(button).setAttribute("aria-disabled", String((target(trace, step) ?? step) === step));
  }
  Object.assign(slider("scrubber"), { max: length, value: step });
  byId("position").textContent = `${grouped(step)} of ${grouped(length)}`;
  byId("position").style.minWidth = `${2 * grouped(length).length + 3}ch`;
  slider("speed").value = String(speed);
  slider("speed").setAttribute("aria-valuetext", `${SPEEDS[speed]} steps a second`);
  byId("rate").textContent = `${grouped(SPEEDS[speed])}/s`;
}

/**
 * A row of radio buttons for each key in which the scenes differ.
 * @param {Scene[]} scenes
 * @param {(scene: Scene) => void} show
 */
export function connectSelectors(scenes, show) {
  const host = byId("selectors");
  scenes[0].keys.forEach(([key], index) => {
    const values = [...new Set(scenes.map(({ keys }) => keys[index][1]))];
    if (key === "n") values.sort((one, other) => Number(one) - Number(other));
    if (key === "method") values.unshift(...values.splice(-1));
    const radios = values.map((value) =>
      html("label", {}, [html("input", { type: "radio", name: key, value }), value]),
    );
    const name = SELECTOR_NAMES[key];
    if (values.length > 1)
      host.append(
        html("div", { class: "selector", role: "radiogroup", "aria-label": name }, [
          html("span", {}, [name]),
          ...radios,
        ]),
      );
  });
  host.addEventListener("change", () => {
    const checked = [...host.querySelectorAll("input")].filter((radio) => radio.checked);
    show(closestScene(scenes, new URLSearchParams(checked.map(({ name, value }) => [name, value]))));
  });
}

/** @param {Scene} scene */
export function drawSelectors({ keys }) {
  for (const radio of byId("selectors").querySelectorAll("input")) {
    radio.checked = keys.some(([key, value]) => radio.name === key && radio.value === value);
  }
}
