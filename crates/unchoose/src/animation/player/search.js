// What the player shows: a search that is recorded, or one that runs in the page.

/** @import { Row } from "./tiles.js" */
/** @import { Moment, Trace } from "./trace.js" */

/**
 * What the problem says of one step.
 * @typedef {object} Frame
 * @property {string} sentence
 * @property {string[]} lit Lines of the pseudocode.
 * @property {Row[]} state What the method keeps in memory.
 * @property {any} picture Its view knows the shape.
 */

/**
 * Draws one kind of problem, as its frames describe it.
 * @typedef {object} View
 * @property {(picture: any, moment: Moment) => Element} picture
 * @property {(path: number[]) => Element | undefined} thumbnail A solution, from the subjects of its choices.
 * @property {string} [footnote]
 */

/**
 * @typedef {object} Search
 * @property {Trace} trace
 * @property {string[]} code Pseudocode.
 * @property {number} depth The most choices that it expects on a path.
 * @property {boolean} hasState
 * @property {View} view
 * @property {(moment: Moment) => Frame} frame
 */

export {};
