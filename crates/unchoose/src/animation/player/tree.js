// Draws the visible part of the search tree.

import { counted, svg } from "./dom.js";
import { layOutTree } from "./tree-layout.js";

/** @import { Frame, Trace } from "./trace.js" */
/** @import { Shown } from "./tree-layout.js" */

const STAR = "M0-1 .26-.36 .95-.31 .43.14 .59.81 0 .45-.59.81-.43.14-.95-.31-.26-.36z";
const LONGEST_LABEL = 12;

/**
 * @param {Trace} trace
 * @param {Frame} frame
 * @param {Shown} shown
 * @param {number} size The height of a node, in pixels.
 * @param {number} room The width that it may take.
 */
function nodeParts(trace, frame, { node, look, children }, size, room) {
  const solutions = trace.solutionsUnder(node, frame.step);
  const nodes = trace.nodesBy(Math.min(frame.step, trace.left[node])) - node;
  const text = (/** @type {string} */ words, y = 0, style = "") =>
    svg("text", { y, class: style, "font-size": 0.62 * size }, [words]);
  const star = (/** @type {number} */ x, /** @type {number} */ y) =>
    svg("path", { class: "star", d: STAR, transform: `translate(${x} ${y}) scale(${0.42 * size})` });
  const label = trace.moveTo(node).label;
  const title = svg("title", {}, [
    look === "earlier"
      ? "Earlier choices"
      : `${label || "The start"}: ${counted(nodes, "node")}, ${counted(solutions, "solution")}`,
  ]);
  const parts = [title, svg("circle", { r: 0.7 * size })];
  if (look === "earlier") return [...parts, text("⋯", 0, "note")];

  const letters = [...label];
  const fitting =
    look === "now" && room < size ? 1 : Math.max(1, Math.min(LONGEST_LABEL, Math.floor(room / (0.4 * size)) - 1));
  const short = letters.length > fitting + 1 ? `${letters.slice(0, fitting).join("")}…` : label;
  const width = Math.max(size, (0.38 * [...short].length + 0.4) * size);
  const isFolded = look !== "now" && children.length === 0 && nodes > 1;
  if (isFolded) parts.push(svg("path", { d: `M0 ${0.45 * size}l${0.48 * size} ${0.85 * size}h${-0.96 * size}z` }));
  parts.push(svg("rect", { x: -width / 2, y: -size / 2, width, height: size, rx: size / 2 }), text(short));
  if (solutions > 0 && children.length === 0) parts.push(star(0, (isFolded ? 1.35 : 0.95) * size));
  return parts;
}

export class Tree {
  #edges = svg("g");
  #nodes = svg("g");

  /**
   * @param {HTMLElement} host
   * @param {(step: number) => void} seek
   */
  constructor(host, seek) {
    this.host = host;
    this.picture = svg("svg", { role: "img" }, [this.#edges, this.#nodes]);
    host.append(this.picture);
    // The nodes are replaced while it plays, which would swallow a whole click.
    host.addEventListener("pointerdown", (event) => this.#follow(event, seek));
    host.addEventListener("click", (event) => event.detail === 0 && this.#follow(event, seek));
  }

  /**
   * @param {Trace} trace
   * @param {Frame} frame
   * @param {number} depth The most choices that the view expects on a path.
   */
  draw(trace, frame, depth) {
    const { clientWidth: width, clientHeight: height } = this.host;
    const size = 1.2 * parseFloat(getComputedStyle(this.host).fontSize);
    const levels = Math.max(3, Math.min(Math.max(depth, frame.path.length) + 2, Math.floor(height / (1.6 * size))));
    const columns = Math.max(3, Math.floor(width / (1.12 * size)));
    const { shown, width: used } = layOutTree(trace, frame, { columns, levels });
    const [across, down] = [
      Math.min(width / used, 5 * size),
      (height - 2.4 * size) / Math.max(1, Math.min(levels - 1, Math.max(depth, frame.path.length + 1))),
    ];
    const place = (/** @type {Shown} */ { x, level }) => [
      width / 2 + (x - (used - 1) / 2) * across,
      0.7 * size + level * down,
    ];

    const edge = (/** @type {Shown} */ parent, /** @type {Shown} */ child) => {
      const [[x1, y1], [x2, y2]] = [place(parent), place(child)];
      return svg("line", { x1, y1, x2, y2, class: child.look });
    };
    const group = (/** @type {Shown} */ one) => {
      const isNew = frame.kind === "choose" && one.node === frame.node;
      const parts = svg("g", { class: isNew ? "pop" : "" }, nodeParts(trace, frame, one, size, across));
      return svg(
        "g",
        { class: one.look, transform: `translate(${place(one).join(" ")})`, "data-step": trace.entered[one.node] },
        [parts],
      );
    };
    this.#edges.replaceChildren(...shown.flatMap((parent) => parent.children.map((child) => edge(parent, child))));
    this.#nodes.replaceChildren(...shown.map(group));
    const summary = `${counted(frame.placements + 1, "node")} so far. The search is ${counted(frame.path.length, "choice")} deep.`;
    this.picture.setAttribute("aria-label", summary);
  }

  /**
   * @param {Event} event
   * @param {(step: number) => void} seek
   */
  #follow({ target }, seek) {
    const step = target instanceof Element && target.closest("[data-step]")?.getAttribute("data-step");
    if (step) seek(Number(step));
  }
}
