// A grid of letters with a path through it.

import { range, svg } from "../dom.js";
import { tiles } from "../tiles.js";
import { numberedGrid, outline, wash } from "./marks.js";

/** @import { View } from "../search.js" */
/** @import { Kind, Moment } from "../trace.js" */

/** @type {Partial<Record<Kind, string>>} */
const LOOKS = { choose: "now pop", reject: "bad dashed pop", unchoose: "faint dashed" };

/**
 * One element for a whole row is far quicker to lay out, but letters outside ASCII might join or combine in it.
 * @param {string[]} letters
 * @param {number} row
 */
function rowOfLetters(letters, row) {
  const text = (/** @type {string | number} */ x, /** @type {string} */ content) =>
    svg("text", { class: "symbol", x, y: row + 0.5 }, [content]);
  const centres = letters.map((_, column) => column + 0.5);
  if (letters.every((letter) => /^[!-~]$/.test(letter))) return [text(centres.join(" "), letters.join(""))];
  return letters.map((letter, column) => text(centres[column], letter));
}

/**
 * @param {{letters: string[], width: number}} scenery
 * @returns {View}
 */
export function lettersView({ letters, width }) {
  const height = letters.length / width;
  const rowOf = (/** @type {number} */ cell) => Math.floor(cell / width);
  const centre = (/** @type {number} */ cell) => ({ x: (cell % width) + 0.5, y: rowOf(cell) + 0.5 });
  // The letters never change, and a large grid has thousands. So the picture stays, and only its marks are replaced.
  const marks = svg("g");
  const grid = numberedGrid({ rows: height, columns: width, label: "" }, [
    svg("rect", { class: "paper", width, height, rx: 0.12 }),
    marks,
    ...range(height).flatMap((row) => rowOfLetters(letters.slice(row * width, (row + 1) * width), row)),
  ]);

  /**
   * @param {{path: number[], used: number[], cell: number | null}} picture
   * @param {Moment} moment
   */
  function picture({ path, used, cell }, { kind }) {
    const points = [...path.slice(0, 1), ...path].map((it) => Object.values(centre(it)).join(" "));
    const onPath = new Set(path);
    const strays = used.filter((it) => !onPath.has(it));
    marks.replaceChildren(
      wash(strays, width, "bad"),
      svg("polyline", { class: `trail ${kind === "end" ? "solution" : kind}`, points: points.join(" ") }),
      cell === null ? "" : outline(rowOf(cell), cell % width, LOOKS[kind] ?? ""),
    );
    grid.setAttribute("aria-label", `A grid of letters, with a path through ${path.length} of them`);
    return grid;
  }

  return {
    picture,
    thumbnail: (path) => tiles(path.map((cell) => ({ text: `${rowOf(cell)},${cell % width}` }))),
    footnote: "Rows and columns count from 0.",
  };
}
