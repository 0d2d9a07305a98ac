// Which nodes of the tree are shown, and where. The work depends on the room, not on the tree's size.
//
// The current path is always open. A finished subtree is folded into one node, unless it has
// solutions and there is room: then the way to its latest ones stays open too.

/** @import { Moment, Trace } from "./trace.js" */

/**
 * @typedef {object} Shown
 * @property {number} node
 * @property {"now" | "solution" | "dead" | "earlier"} look "earlier" stands for all of a node's first children.
 * @property {number} level
 * @property {number} x In columns.
 * @property {Shown[]} children
 */

/**
 * @param {Trace} trace
 * @param {number} last The latest child of some node.
 * @param {number} most
 * @param {number} step
 * @param {number} level
 * @returns {Shown[]}
 */
function latestChildren(trace, last, most, step, level) {
  /** @type {Shown[]} */
  const children = [];
  for (let node = last; node !== 0; node = trace.previousSibling[node]) {
    const standsForMore = children.length >= most - 1 && trace.previousSibling[node] !== 0;
    const look = standsForMore ? "earlier" : trace.solutionsUnder(node, step) > 0 ? "solution" : "dead";
    children.unshift({ node, look, level, x: 0, children: [] });
    if (standsForMore) break;
  }
  return children;
}

/**
 * @param {Trace} trace
 * @param {Moment} moment
 * @param {number} levels
 * @param {number} mostChildren
 */
function openPath(trace, moment, levels, mostChildren) {
  const path = [moment.node];
  while (path[0] !== 0 && path.length < levels - 1) path.unshift(trace.parent[path[0]]);
  let latest = trace.nodesBy(moment.step) - 1;
  while (latest > moment.node && trace.parent[latest] !== moment.node) latest = trace.parent[latest];

  /** @type {Shown[]} */
  const shown = [{ node: path[0], look: "now", level: 0, x: 0, children: [] }];
  for (let [level, parent] = [1, shown[0]]; level <= path.length; level++) {
    parent.children = latestChildren(
      trace,
      path[level] ?? (latest > moment.node ? latest : 0),
      mostChildren,
      moment.step,
      level,
    );
    shown.push(...parent.children);
    parent = shown[shown.length - 1];
    if (level < path.length) parent.look = "now";
  }
  return shown;
}

/** @param {Shown[]} shown */
function leafCount(shown) {
  return shown.filter(({ children }) => children.length === 0).length;
}

/**
 * @param {Shown} shown
 * @param {number} column The first that is free.
 * @returns {number} The first that is free after it.
 */
function arrange(shown, column) {
  const { children } = shown;
  const next = children.reduce((free, child) => arrange(child, free), column);
  shown.x = children.length === 0 ? column : (children[0].x + children[children.length - 1].x) / 2;
  return Math.max(next, column + 1);
}

/**
 * The nodes to show, the top one first, and the columns that they take.
 * @param {Trace} trace
 * @param {Moment} moment
 * @param {{columns: number, levels: number}} room
 */
export function layOutTree(trace, moment, { columns, levels }) {
  let shown = openPath(trace, moment, levels, columns);
  for (let most = Math.min(columns, 12); most >= 2 && leafCount(shown) > columns; most--) {
    shown = openPath(trace, moment, levels, most);
  }
  let free = columns - leafCount(shown);
  const folded = shown.filter(({ look }) => look === "solution").sort((one, other) => one.node - other.node);
  for (let latest = folded.pop(); latest; latest = folded.pop()) {
    const children = latestChildren(trace, trace.lastChild[latest.node], free + 2, moment.step, latest.level + 1);
    if (children.length === 0 || children.length - 1 > free || latest.level + 1 >= levels) continue;
    latest.children = children;
    free -= children.length - 1;
    shown.push(...children);
    folded.push(...children.filter(({ look }) => look === "solution"));
  }
  return { shown, width: arrange(shown[0], 0) };
}
