// Draws the visible part of the search tree.

import { svg } from "./dom.js";
import { counted, grouped } from "./phrases.js";
import { onTap } from "./taps.js";
import { fitted, textWidth } from "./tree-labels.js";
import { layOutTree } from "./tree-layout.js";

/** @import { Moment, Trace } from "./trace.js" */
/** @import { Shown } from "./tree-layout.js" */

const STAR = "M0-1 .26-.36 .95-.31 .43.14 .59.81 0 .45-.59.81-.43.14-.95-.31-.26-.36z";

// In heights of a node.
const FONT_SIZE = 0.62;
const PADDING = 0.35;
const GAP = 0.12;
/** A column is as wide as the labels on the path need, up to this. */
const WIDEST_COLUMN = 3.2;

/**
 * The star of a node's first solution, which leads to it. A wrong one has it only if none is right.
 * @param {Trace} trace
 * @param {number} node
 * @param {{x: number, y: number, size: number, isWrong: boolean}} look
 */
function star(trace, node, { x, y, size, isWrong }) {
  let number = trace.solutionsBy(trace.entered[node]);
  while (!isWrong && trace.isWrongAt(trace.solutionStep(number) ?? 0)) number++;
  const step = trace.solutionStep(number) ?? 0;
  return svg("g", { transform: `translate(${x * size} ${y * size})`, "data-step": step }, [
    svg("title", {}, [`Solution ${grouped(number + 1)}${isWrong ? ", which is wrong" : ""}`]),
    svg("circle", { r: 0.55 * size }),
    svg("path", { class: isWrong ? "star wrong" : "star", d: STAR, transform: `scale(${0.42 * size})` }),
  ]);
}

/**
 * @param {Trace} trace
 * @param {number} step
 * @param {Shown} shown
 * @param {number} size The height of a node, in pixels.
 * @param {number} room The width that it may take.
 */
function nodeParts(trace, step, { node, look, children }, size, room) {
  const fontSize = FONT_SIZE * size;
  const target = svg("circle", { r: 0.7 * size });
  const text = (/** @type {string} */ words, style = "") =>
    svg("text", { class: style, "font-size": fontSize }, [words]);
  if (look === "earlier") return [svg("title", {}, ["Earlier choices"]), target, text("⋯", "note")];

  const solutions = trace.solutionsUnder(node, step);
  const nodes = trace.nodesBy(Math.min(step, trace.left[node])) - node;
  const label = node === 0 ? "" : trace.label(trace.subject[node]);
  const title = `${node === 0 ? "The start" : label}: ${counted(nodes, "node")}, ${counted(solutions, "solution")}`;
  const short = fitted(label, fontSize, room - PADDING * size);
  const width = Math.max(size, Math.min(room, textWidth(short, fontSize) + 1.5 * PADDING * size));
  const isFolded = look !== "now" && children.length === 0 && nodes > 1;
  const isWrong = trace.hasOnlyWrongSolutions(node, step);
  const isSolution = solutions > 0 && trace.kindAt(trace.entered[node] + 1) === "solution";
  return [
    svg("title", {}, [title]),
    target,
    isFolded && svg("path", { d: `M0 ${0.45 * size}l${0.48 * size} ${0.85 * size}h${-0.96 * size}z` }),
    svg("rect", { x: -width / 2, y: -size / 2, width, height: size, rx: size / 2 }),
    text(short),
    solutions > 0 && children.length === 0 && star(trace, node, { x: 0, y: isFolded ? 1.35 : 1, size, isWrong }),
    isSolution && children.length > 0 && star(trace, node, { x: width / size / 2 + 0.3, y: -0.45, size, isWrong }),
  ];
}

export class Tree {
  #edges = svg("g");
  #nodes = svg("g");

  /**
   * @param {HTMLElement} host
   * @param {(step: number) => void} jump
   */
  constructor(host, jump) {
    this.host = host;
    this.picture = svg("svg", { role: "img" }, [this.#edges, this.#nodes]);
    host.append(this.picture);
    onTap(host, (target) => {
      const step = target.closest("[data-step]")?.getAttribute("data-step");
      if (step) jump(Number(step));
    });
  }

  /**
   * @param {Trace} trace
   * @param {Moment} moment
   * @param {number} depth The most choices that the search expects on a path.
   */
  draw(trace, moment, depth) {
    const { clientWidth: width, clientHeight: height } = this.host;
    const size = 1.2 * parseFloat(getComputedStyle(this.host).fontSize);
    const levels = Math.max(3, Math.min(Math.max(depth, moment.path.length) + 2, Math.floor(height / (1.6 * size))));
    const labels = [trace.subject[1], ...moment.path.slice(-levels)].map((subject) => trace.label(subject));
    const widest = Math.max(...labels.map((label) => textWidth(label.slice(0, 40), FONT_SIZE * size) / size + PADDING));
    const columns = Math.max(3, Math.floor(width / size / (Math.min(WIDEST_COLUMN, Math.max(1, widest)) + GAP)));
    const { shown, width: used } = layOutTree(trace, moment, { columns, levels });

    const across = Math.min(width / used, Math.max(5, widest + 1) * size);
    const down = (height - 2.8 * size) / Math.max(1, Math.min(levels - 1, Math.max(depth, moment.path.length + 1)));
    const xOf = (/** @type {Shown} */ { x }) => width / 2 + (x - (used - 1) / 2) * across;
    const yOf = (/** @type {Shown} */ { level }) => 0.95 * size + level * down;
    const roomOf = (/** @type {Shown} */ one) => {
      const beside = shown.filter((other) => other.level === one.level && other !== one);
      const distances = beside.map((other) => Math.abs(xOf(other) - xOf(one)));
      return Math.min(2 * xOf(one), 2 * (width - xOf(one)), ...distances) - GAP * size;
    };

    const lookOf = (/** @type {Shown} */ { look, node }) =>
      look === "solution" && trace.hasOnlyWrongSolutions(node, moment.step) ? "wrong" : look;
    const edge = (/** @type {Shown} */ parent, /** @type {Shown} */ child) =>
      svg("line", { x1: xOf(parent), y1: yOf(parent), x2: xOf(child), y2: yOf(child), class: lookOf(child) });
    const group = (/** @type {Shown} */ one) => {
      const isNew = moment.kind === "choose" && one.node === moment.node;
      const parts = svg("g", { class: isNew ? "pop" : "" }, nodeParts(trace, moment.step, one, size, roomOf(one)));
      parts.setAttribute("data-step", String(trace.entered[one.node]));
      return svg("g", { class: lookOf(one), transform: `translate(${xOf(one)} ${yOf(one)})` }, [parts]);
    };
    const [top] = shown;
    this.#edges.replaceChildren(
      top.node === 0 ? "" : svg("line", { x1: xOf(top), y1: 0, x2: xOf(top), y2: yOf(top), class: "now above" }),
      ...shown.flatMap((parent) => parent.children.map((child) => edge(parent, child))),
    );
    this.#nodes.replaceChildren(...shown.map(group));
    const summary = `${counted(moment.placements + 1, "node")} so far. The search is ${counted(moment.path.length, "choice")} deep.`;
    this.picture.setAttribute("aria-label", summary);
  }
}
