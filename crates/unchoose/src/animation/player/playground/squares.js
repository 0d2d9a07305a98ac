// Editing by a tap on the picture.

import { byId } from "../dom.js";

/** @import { Chessboard } from "../views/chessboard.js" */
/** @import { Input } from "./forms.js" */

/** @param {MouseEvent} event */
export function tappedSquare({ clientX, clientY }) {
  const toScreen = byId("picture").querySelector("svg")?.getScreenCTM();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen?.inverse());
  return [Math.floor(y), Math.floor(x)];
}

/**
 * @param {number[]} square
 * @param {number} size
 */
export function isWithin(square, size) {
  return square.every((line) => line >= 0 && line < size);
}

/**
 * @param {number[][]} placed
 * @param {number[][]} blocked
 * @returns {Input}
 */
function marks(placed, blocked) {
  return { place: placed.join(" "), block: blocked.join(" ") };
}

/**
 * An empty square gets a queen, a queen becomes a block, and a block goes.
 * @param {Chessboard} board
 * @param {number[]} square
 */
export function cycled({ placed, blocked }, square) {
  const isOther = (/** @type {number[]} */ it) => String(it) !== String(square);
  if (!placed.every(isOther)) return marks(placed.filter(isOther), [...blocked, square]);
  if (!blocked.every(isOther)) return marks(placed, blocked.filter(isOther));
  return marks([...placed, square], blocked);
}

/**
 * The marks that a board of another size has room for.
 * @param {Chessboard} board
 * @param {number} size
 */
export function resized({ placed, blocked }, size) {
  const fits = (/** @type {number[]} */ square) => isWithin(square, size);
  return marks(placed.filter(fits), blocked.filter(fits));
}
