// Typing into the cells of a Sudoku. A small field lies over one cell, so that a phone shows its keyboard.

import { byId, html } from "../dom.js";

/** @import { Puzzle } from "../views/sudoku.js" */

const EMPTY = ".";
const BLANKS = ["", " ", ".", "0", "-", "_"];

export class CellCursor {
  #field = /** @type {HTMLInputElement} */ (
    html("input", { id: "cell-cursor", type: "text", autocomplete: "off", enterkeyhint: "done", hidden: "" })
  );
  /** @type {string[]} */
  #cells = [];
  #symbols = "";
  #cell = 0;

  /** @param {(puzzle: string) => void} edit */
  constructor(edit) {
    this.edit = edit;
    byId("stage").append(this.#field);
    this.#field.addEventListener("input", () => this.#type([...this.#field.value].at(-1)?.toUpperCase() ?? ""));
    this.#field.addEventListener("keydown", (event) => this.#steer(event));
    this.#field.addEventListener("blur", () => (this.#field.hidden = true));
  }

  /**
   * @param {Puzzle} puzzle
   * @param {number[]} square
   */
  open({ givens, symbols }, [row, column]) {
    this.#cells = [...givens];
    this.#symbols = symbols;
    this.#field.inputMode = /^\d+$/.test(symbols) ? "numeric" : "text";
    this.#field.hidden = false;
    this.#moveTo(row * symbols.length + column);
  }

  close() {
    this.#field.blur();
  }

  /** @param {string} key Nothing, if the cell's symbol was deleted. */
  #type(key) {
    const symbol = key && this.#symbols.includes(key) ? key : BLANKS.includes(key) ? EMPTY : undefined;
    if (symbol && symbol !== this.#cells[this.#cell]) {
      this.#cells[this.#cell] = symbol;
      this.edit(this.#cells.join(""));
    }
    this.#moveTo(symbol && key ? this.#cell + 1 : this.#cell);
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const side = this.#symbols.length;
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -side, ArrowDown: side }[event.key];
    if (["Enter", "Escape"].includes(event.key)) this.close();
    if (move === undefined) return;
    event.preventDefault();
    this.#moveTo(this.#cell + move);
  }

  /** @param {number} cell It stays where it is if there is no such cell. */
  #moveTo(cell) {
    if (cell in this.#cells) this.#cell = cell;
    const row = Math.floor(this.#cell / this.#symbols.length);
    const column = this.#cell % this.#symbols.length;
    const toScreen = byId("picture").querySelector("svg")?.getScreenCTM() ?? new DOMMatrix();
    const corner = new DOMPoint(column, row).matrixTransform(toScreen);
    const stage = byId("stage").getBoundingClientRect();
    Object.assign(this.#field.style, {
      left: `${corner.x - stage.x}px`,
      top: `${corner.y - stage.y}px`,
      width: `${toScreen.a}px`,
      height: `${toScreen.a}px`,
    });
    this.#field.ariaLabel = `Row ${row}, column ${column}`;
    this.#field.value = this.#cells[this.#cell];
    this.#field.focus({ preventScroll: true });
    this.#field.select();
  }
}
