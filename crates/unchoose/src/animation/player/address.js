// The view in the address's fragment, such as `#n=8&method=bitmask&step=120`, and the browser's history of views.

/** Browsers refuse more than a few changes a second. */
const PAUSE_MS = 350;

export function readAddress() {
  const keys = new URLSearchParams(location.hash.slice(1));
  const step = keys.get("step") === "end" ? Infinity : Number(keys.get("step")) || 0;
  return { keys, step };
}

/**
 * @param {string[][]} keys
 * @param {number | "end"} step
 */
export function fragment(keys, step) {
  const text = String(new URLSearchParams([...keys, ["step", String(step)]]));
  return `#${text.replaceAll("%2C", ",").replaceAll("%2F", "/")}`;
}

export class Address {
  #wanted = "";
  #pause = 0;
  #known = location.hash;
  #startsAnEntry = false;

  /** @param {string} wanted */
  set(wanted) {
    this.#wanted = wanted;
    if (this.#pause === 0) this.#write();
  }

  /** Keeps the present view, so that Back returns to it from the next. */
  keep() {
    this.#write();
    clearTimeout(this.#pause);
    this.#pause = 0;
    this.#startsAnEntry = true;
  }

  /** Drops a change that still waits, because the user has made a later one. */
  forget() {
    this.#wanted = "";
    this.#known = location.hash;
    this.#startsAnEntry = false;
  }

  #write() {
    clearTimeout(this.#pause);
    this.#pause = 0;
    // The page hears of the user's change only some time after it is made.
    const isOvertaken = location.hash !== this.#known;
    if (isOvertaken || this.#wanted === "" || this.#wanted === location.hash) return;
    try {
      history[this.#startsAnEntry ? "pushState" : "replaceState"](null, "", this.#wanted);
    } catch {
      // A page that is framed without an address of its own plays on without one.
    }
    this.forget();
    this.#pause = setTimeout(() => this.#write(), PAUSE_MS);
  }
}
