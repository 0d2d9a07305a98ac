// The library, as WebAssembly. The crate `unchoose-web` is the other side.

import { unpacked } from "../unpack.js";

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(bytes: number) => void} reserve
 * @property {() => number} buffer
 * @property {() => number} answer
 * @property {() => number} codes
 * @property {() => number} code_count
 */

export class Engine {
  /** @param {string} packed */
  static async load(packed) {
    const { instance } = await WebAssembly.instantiate(await unpacked(packed).arrayBuffer());
    return new Engine(/** @type {any} */ (instance.exports));
  }

  /** @param {Exports} module */
  constructor(module) {
    this.module = module;
  }

  /** @param {{ask: string, run: number} & Record<string, unknown>} request */
  ask(request) {
    // Half of a surrogate pair is no text to the other side.
    const whole = (/** @type {string} */ _, /** @type {unknown} */ value) =>
      typeof value === "string" ? value.toWellFormed() : value;
    const bytes = new TextEncoder().encode(JSON.stringify(request, whole));
    this.module.reserve(bytes.length);
    this.#buffer(bytes.length).set(bytes);
    return JSON.parse(new TextDecoder().decode(this.#buffer(this.module.answer())));
  }

  /** The steps of the latest `advance`. They last until the next request. */
  codes() {
    return new Uint32Array(this.module.memory.buffer, this.module.codes(), this.module.code_count());
  }

  /** @param {number} length */
  #buffer(length) {
    return new Uint8Array(this.module.memory.buffer, this.module.buffer(), length);
  }
}
