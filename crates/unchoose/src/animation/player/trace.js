// A recorded search. One pass indexes it as a tree, after which any step is found without replaying.

/**
 * @typedef {object} Scene
 * @property {[string, string][]} keys What selects it in the address.
 * @property {any} setup Its view knows the shape.
 * @property {{placements: number, rejections: number, solutions: number, backtracks: number}} totals
 * @property {boolean} isCut
 * @property {string} moves
 * @property {string} steps
 */

/** @typedef {{label: string, data: number[]}} Move */
/** @typedef {"start" | "choose" | "reject" | "solution" | "unchoose"} Kind */

/**
 * The search just after one step.
 * @typedef {object} Frame
 * @property {number} step
 * @property {Kind} kind
 * @property {Move} move What was chosen, rejected, found or taken back.
 * @property {number} node
 * @property {Move[]} path The choices that stand.
 * @property {number} placements
 * @property {number} backtracks
 * @property {number} solutions
 */

/** @type {Kind[]} */
const KINDS = ["choose", "reject", "solution", "unchoose"];
/** @type {Move} */
const NO_MOVE = { label: "", data: [] };

/** @param {string} packed */
function unpacked(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/**
 * How many of some ascending numbers are at most `limit`.
 * @param {Int32Array} numbers
 * @param {number} limit
 */
function countUpTo(numbers, limit) {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Nodes are numbered in the order in which they are entered. The root is 0, and 0 also means "none". */
export class Trace {
  /** @param {Scene} scene */
  static async of(scene) {
    const [moves, steps] = await Promise.all([unpacked(scene.moves).json(), unpacked(scene.steps).arrayBuffer()]);
    return new Trace(scene, moves, new Uint8Array(steps));
  }

  /**
   * @param {Scene} scene
   * @param {[string, number[]][]} moves
   * @param {Uint8Array} bytes
   */
  constructor({ totals }, moves, bytes) {
    const perNode = () => new Int32Array(totals.placements + 1);
    this.moves = moves.map(([label, data]) => ({ label, data }));
    this.length = totals.placements + totals.rejections + totals.solutions + totals.backtracks;
    this.codes = new Int32Array(this.length + 1);
    this.nodeAt = new Int32Array(this.length + 1);
    this.parent = perNode();
    this.lastChild = perNode();
    this.previousSibling = perNode();
    this.entered = perNode();
    this.left = perNode().fill(this.length + 1);
    this.solutionSteps = new Int32Array(totals.solutions);
    this.#index(bytes);
  }

  /** @param {Uint8Array} bytes */
  #index(bytes) {
    let [at, node, nodes, solutions] = [0, 0, 1, 0];
    for (let step = 1; step <= this.length; step++) {
      let code = 0;
      for (let shift = 0; shift === 0 || bytes[at - 1] >= 0x80; shift += 7) code |= (bytes[at++] & 0x7f) << shift;
      const kind = KINDS[code & 3];
      if (kind === "choose") {
        this.parent[nodes] = node;
        this.previousSibling[nodes] = this.lastChild[node];
        this.lastChild[node] = nodes;
        node = nodes++;
        this.entered[node] = step;
      } else if (kind === "unchoose") {
        code |= this.codes[this.entered[node]];
        this.left[node] = step;
        node = this.parent[node];
      } else if (kind === "solution") {
        this.solutionSteps[solutions++] = step;
      }
      this.codes[step] = code;
      this.nodeAt[step] = node;
    }
  }

  /**
   * @param {number} step
   * @returns {Frame}
   */
  frame(step) {
    const [node, kind] = [this.nodeAt[step], step === 0 ? "start" : KINDS[this.codes[step] & 3]];
    const move = kind === "start" ? NO_MOVE : this.moves[this.codes[step] >> 2];
    const path = [];
    for (let above = node; above !== 0; above = this.parent[above]) path.push(this.moveTo(above));
    path.reverse();
    const placements = this.nodesBy(step) - 1;
    return {
      step,
      kind,
      move,
      node,
      path,
      placements,
      backtracks: placements - path.length,
      solutions: this.solutionsBy(step),
    };
  }

  /** @param {number} node */
  moveTo(node) {
    return node === 0 ? NO_MOVE : this.moves[this.codes[this.entered[node]] >> 2];
  }

  /** @param {number} step */
  nodesBy(step) {
    return countUpTo(this.entered, step);
  }

  /** @param {number} step */
  solutionsBy(step) {
    return countUpTo(this.solutionSteps, step);
  }

  /**
   * The solutions in a node's subtree, up to a step.
   * @param {number} node
   * @param {number} step
   */
  solutionsUnder(node, step) {
    return this.solutionsBy(Math.min(step, this.left[node])) - this.solutionsBy(this.entered[node]);
  }
}
