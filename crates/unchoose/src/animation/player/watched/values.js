// The values of a watched program. Equal ones are one node, so comparing two is comparing their numbers.

/** @import { Run } from "./run.js" */

/** The same as `Kind` in `watch/table.rs`. */
const KINDS = /** @type {const} */ (["atom", "list", "tuple", "set", "dict", "object", "variable"]);
const BRACKETS = { list: "[]", tuple: "()", set: "{}", dict: "{}", object: "()" };
const NATURALLY = new Intl.Collator("en", { numeric: true });

/**
 * @typedef {object} Value
 * @property {typeof KINDS[number]} kind
 * @property {string} text An atom as Python writes it, or a name.
 * @property {number} hidden The items of a large container that weren't recorded.
 * @property {number[]} children
 */

export class Values {
  /** @param {Run["values"]} table */
  constructor(table) {
    this.table = table;
  }

  /**
   * @param {number} node
   * @returns {Value}
   */
  get(node) {
    const [kind, text, hidden, ...children] = this.table.nodes[node];
    return { kind: KINDS[kind], text: this.table.texts[text], hidden, children };
  }

  /**
   * A scope's or an object's variables. Those of an object among them stand for it, as in `self.path`.
   * @param {number} scope
   * @param {string} [owner]
   * @returns {Map<string, number>}
   */
  variables(scope, owner) {
    const entries = this.get(scope).children.flatMap((variable) => {
      const { text, children } = this.get(variable);
      const name = owner ? `${owner}.${text}` : text;
      const isOpened = !owner && this.get(children[0]).kind === "object";
      return isOpened ? [...this.variables(children[0], name)] : [/** @type {const} */ ([name, children[0]])];
    });
    return new Map(entries);
  }

  /**
   * A set's items in the order of their texts, since it has none of its own.
   * @param {number} node
   */
  items(node) {
    const { kind, children } = this.get(node);
    if (kind !== "set") return children;
    return children.sort((one, other) => NATURALLY.compare(this.written(one), this.written(other)));
  }

  /**
   * As Python writes it, cut to about so many characters.
   * @param {number} node
   * @returns {string}
   */
  written(node, room = 60) {
    const { kind, text, hidden } = this.get(node);
    if (kind === "atom") return text.length > room ? `${text.slice(0, Math.max(room, 12))}…` : text;
    const items = this.items(node);
    if (kind === "variable") return `${text}=${this.written(items[0], room)}`;
    const parts = [];
    const stride = kind === "dict" ? 2 : 1;
    let at = 0;
    for (; at < items.length && room > 0; at += stride) {
      const part = items.slice(at, at + stride).map((item) => this.written(item, room));
      parts.push(part.join(": "));
      room -= parts[parts.length - 1].length + 2;
    }
    if (hidden > 0 && kind === "list") parts.unshift("…");
    if (at < items.length || (hidden > 0 && kind !== "list")) parts.push("…");
    if (kind === "set" && parts.length === 0) return "set()";
    const [open, close] = BRACKETS[kind];
    return `${kind === "object" ? text : ""}${open}${parts.join(", ")}${close}`;
  }
}
