// The steps of a search, indexed as a tree while they come in. Any step is then found without replaying.

/** @typedef {"start" | "choose" | "reject" | "solution" | "unchoose" | "look" | "deadEnd" | "cut" | "end"} Kind */

/**
 * Where the search stands just after one step.
 * @typedef {object} Moment
 * @property {number} step
 * @property {Kind} kind
 * @property {boolean} isWrong Whether a mistake that is switched on has caused the step.
 * @property {number} node
 * @property {number[]} path The subjects of the choices that stand.
 * @property {number} placements
 * @property {number} backtracks
 * @property {number} solutions
 */

// The bits of a step's code are laid out in `step.rs`.
/** @type {Kind[]} */
const KINDS = ["choose", "reject", "solution", "unchoose", "look", "deadEnd", "cut", "end"];
const KIND_BITS = 7;
const WRONG_BIT = 8;
export const SUBJECT_SHIFT = 4;

/**
 * @param {Kind} kind
 * @param {number} subject
 * @param {boolean} isWrong
 */
export function stepCode(kind, subject, isWrong) {
  return (subject << SUBJECT_SHIFT) | (isWrong ? WRONG_BIT : 0) | KINDS.indexOf(kind);
}

/** The step at which a node is left, until it is. */
export const NEVER = 2 ** 31 - 1;

/**
 * How many of the first `count` of some ascending numbers are at most `limit`.
 * @param {ArrayLike<number>} numbers
 * @param {number} count
 * @param {number} limit
 */
function countUpTo(numbers, count, limit) {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * @template {Int32Array | Uint8Array} A
 * @param {A} array
 * @param {number} length
 * @returns {A}
 */
function withRoom(array, length) {
  if (length <= array.length) return array;
  const larger = Reflect.construct(array.constructor, [2 * length]);
  larger.set(array);
  return larger;
}

/** Nodes are numbered in the order in which they are entered. The root is 0, and 0 also means "none". */
export class Trace {
  length = 0;
  solutions = 0;
  /** Whether no more steps will come, and whether a limit is why. */
  isOver = false;
  isCut = false;
  /** @type {number | undefined} */
  firstWrongStep;
  /** @type {Map<number, string>} By subject. */
  labels = new Map();

  // By node.
  parent = new Int32Array(1);
  lastChild = new Int32Array(1);
  previousSibling = new Int32Array(1);
  subject = new Int32Array(1);
  entered = new Int32Array(1);
  left = Int32Array.of(NEVER);

  #nodes = 1;
  #node = 0;
  #marks = new Uint8Array(1);
  #solutionSteps = new Int32Array(0);
  /** @type {number[]} */
  #wrongSolutionSteps = [];

  /** @param {Uint32Array} codes */
  extend(codes) {
    this.#makeRoom(codes);
    for (const code of codes) {
      const step = ++this.length;
      const kind = KINDS[code & KIND_BITS];
      this.#marks[step] = code & (KIND_BITS | WRONG_BIT);
      if (code & WRONG_BIT) this.firstWrongStep ??= step;
      if (code & WRONG_BIT && kind === "solution") this.#wrongSolutionSteps.push(step);
      if (kind === "choose") this.#enter(step, code >>> SUBJECT_SHIFT);
      else if (kind === "unchoose") this.#leave(step);
      else if (kind === "solution") this.#solutionSteps[this.solutions++] = step;
    }
  }

  /** @param {Uint32Array} codes */
  #makeRoom(codes) {
    const counts = KINDS.map(() => 0);
    for (const code of codes) counts[code & KIND_BITS]++;
    const nodes = this.#nodes + counts[KINDS.indexOf("choose")];
    for (const name of /** @type {const} */ ([
      "parent",
      "lastChild",
      "previousSibling",
      "subject",
      "entered",
      "left",
    ])) {
      this[name] = withRoom(this[name], nodes);
    }
    this.#solutionSteps = withRoom(this.#solutionSteps, this.solutions + counts[KINDS.indexOf("solution")]);
    this.#marks = withRoom(this.#marks, this.length + codes.length + 1);
  }

  /**
   * @param {number} step
   * @param {number} subject
   */
  #enter(step, subject) {
    const child = this.#nodes++;
    this.parent[child] = this.#node;
    this.previousSibling[child] = this.lastChild[this.#node];
    this.lastChild[this.#node] = child;
    this.subject[child] = subject;
    this.entered[child] = step;
    this.left[child] = NEVER;
    this.#node = child;
  }

  /** @param {number} step */
  #leave(step) {
    this.left[this.#node] = step;
    this.#node = this.parent[this.#node];
  }

  /**
   * @param {number} step
   * @returns {Moment}
   */
  moment(step) {
    const node = this.nodeAt(step);
    const path = [];
    for (let above = node; above !== 0; above = this.parent[above]) path.push(this.subject[above]);
    path.reverse();
    const placements = this.nodesBy(step) - 1;
    return {
      step,
      kind: this.kindAt(step),
      isWrong: this.isWrongAt(step),
      node,
      path,
      placements,
      backtracks: placements - path.length,
      solutions: this.solutionsBy(step),
    };
  }

  /** @param {number} step */
  kindAt(step) {
    return step === 0 ? "start" : KINDS[this.#marks[step] & KIND_BITS];
  }

  /** @param {number} step */
  isWrongAt(step) {
    return (this.#marks[step] & WRONG_BIT) !== 0;
  }

  /** @param {number} step */
  nodeAt(step) {
    let node = this.nodesBy(step) - 1;
    while (this.left[node] <= step) node = this.parent[node];
    return node;
  }

  /** @param {number} subject */
  label(subject) {
    return this.labels.get(subject) ?? "";
  }

  /** @param {number} step */
  nodesBy(step) {
    return countUpTo(this.entered, this.#nodes, step);
  }

  /** @param {number} step */
  solutionsBy(step) {
    return countUpTo(this.#solutionSteps, this.solutions, step);
  }

  /** @param {number} step */
  wrongSolutionsBy(step) {
    return countUpTo(this.#wrongSolutionSteps, this.#wrongSolutionSteps.length, step);
  }

  /** @param {number} number Counted from 0. */
  solutionStep(number) {
    return number >= 0 && number < this.solutions ? this.#solutionSteps[number] : undefined;
  }

  /**
   * The solutions in a node's subtree, up to a step.
   * @param {number} node
   * @param {number} step
   */
  solutionsUnder(node, step) {
    return this.solutionsBy(Math.min(step, this.left[node])) - this.solutionsBy(this.entered[node]);
  }

  /**
   * Whether a node's subtree has solutions up to a step, and all of them are wrong.
   * @param {number} node
   * @param {number} step
   */
  hasOnlyWrongSolutions(node, step) {
    const wrong = this.wrongSolutionsBy(Math.min(step, this.left[node])) - this.wrongSolutionsBy(this.entered[node]);
    return wrong > 0 && wrong === this.solutionsUnder(node, step);
  }
}
