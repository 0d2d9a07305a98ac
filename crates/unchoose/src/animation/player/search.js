// What the player shows: a search that is recorded, or one that runs in the page.

/** @import { Row } from "./tiles.js" */
/** @import { Moment, Trace } from "./trace.js" */

/**
 * What the problem says of one step.
 * @typedef {object} Frame
 * @property {string} sentence
 * @property {string[] | number} lit Lines of the pseudocode, or the index of one line of a listing.
 * @property {string} [verb] In the place of the usual one for its kind of step.
 * @property {number[]} [counts] In the place of the usual counters.
 * @property {Row[]} state What the method keeps in memory.
 * @property {any} picture Its view knows the shape.
 */

/**
 * Draws one kind of problem, as its frames describe it.
 * @typedef {object} View
 * @property {(picture: any, moment: Moment) => Element} picture
 * @property {(path: number[], step: number) => Element | undefined} thumbnail A solution, from the subjects of its choices.
 * @property {string} [footnote]
 */

/**
 * @typedef {object} Search
 * @property {Trace} trace
 * @property {string[]} code Pseudocode, or the lines of a listing.
 * @property {number[]} [lineNumbers] Of a listing, with 0 for a gap.
 * @property {number} depth The most choices that it expects on a path.
 * @property {boolean} hasState
 * @property {View} view
 * @property {(moment: Moment) => Frame} frame
 */

export {};
