// The view in the address's fragment, such as `#n=8&method=bitmask&step=120`.

/** @import { Scene } from "./trace.js" */

/**
 * The scene with most of the wanted keys, and among equals the first.
 * @param {Scene[]} scenes
 * @param {URLSearchParams} wanted
 */
export function closestScene(scenes, wanted) {
  const matches = (/** @type {Scene} */ scene) => scene.keys.filter(([key, value]) => wanted.get(key) === value).length;
  return scenes.reduce((best, scene) => (matches(scene) > matches(best) ? scene : best));
}

/** @param {Scene[]} scenes */
export function readAddress(scenes) {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const step = wanted.get("step") === "end" ? Infinity : Number(wanted.get("step")) || 0;
  return { scene: closestScene(scenes, wanted), step };
}

/**
 * @param {Scene} scene
 * @param {number | "end"} step
 */
export function fragment(scene, step) {
  return `#${new URLSearchParams([...scene.keys, ["step", String(step)]])}`;
}

/** Browsers refuse more than a few changes a second. */
const ADDRESS_PAUSE_MS = 350;

export class Address {
  #wanted = "";
  #isPausing = false;
  #known = location.hash;

  /** @param {string} wanted */
  set(wanted) {
    this.#wanted = wanted;
    if (!this.#isPausing) this.#write();
  }

  /** Drops a change that still waits, because the user has made a later one. */
  forget() {
    this.#wanted = "";
    this.#known = location.hash;
  }

  #write() {
    // The page hears of the user's change only some time after it is made.
    const isOvertaken = location.hash !== this.#known;
    this.#isPausing = this.#wanted !== "" && !isOvertaken;
    if (!this.#isPausing) return;
    history.replaceState(null, "", this.#wanted);
    this.forget();
    setTimeout(() => this.#write(), ADDRESS_PAUSE_MS);
  }
}
