// A Python program's run, as `python/unchoose/_watch/page.py` writes it.

/** @typedef {"call" | "resume" | "line" | "yield" | "return" | "raise" | "pause"} Happening */

/**
 * `place` is the index of its line in the listing. `before` and `after` are nodes of its call's variables.
 * `detail` is a call's label, a value's node, or the name of an exception.
 * @typedef {[happening: Happening, inFunction: number, line: number, place: number, before: number, after: number, detail: any]} Step
 */

/**
 * @typedef {object} Run
 * @property {string} title
 * @property {{texts: string[], nodes: number[][]}} values Each node is a kind, a text, a number, and its children.
 * @property {[number: number, text: string][]} lines
 * @property {{name: string, parameters: string[], isRecursive: boolean}[]} functions With the parameters that vary.
 * @property {Step[]} steps
 * @property {[index: number, value: number | null][]} solutions
 * @property {{sentence: string, step: number}[]} mistakes
 * @property {string[]} notices
 * @property {boolean} isCut
 * @property {number | null} result `null` if the call didn't return.
 */

export {};
