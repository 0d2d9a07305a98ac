// Fits the page to a watched program: its headings, and its mistakes with a button to each.

import { byId, html } from "../dom.js";
import { drawTitle } from "../player.js";

/** @import { Run } from "./run.js" */

const HEADINGS = { "code-title": "Your code", "state-title": "The open calls", "tree-title": "The call tree" };
const COUNTERS = { placements: "recursive calls", backtracks: "depth" };

/** @param {string} sentence With code between backticks. */
function withCode(sentence) {
  return sentence.split("`").map((part, number) => (number % 2 === 1 ? html("code", {}, [part]) : part));
}

/**
 * @param {Run} run
 * @param {(step: number) => void} jump It takes a step as the run numbers it.
 */
export function fitPageTo(run, jump) {
  drawTitle(run.title);
  document.body.dataset.problem = "watched";
  document.body.classList.toggle("without-solutions", run.solutions.length === 0);
  for (const [id, text] of Object.entries(HEADINGS)) byId(id).textContent = text;
  for (const [id, text] of Object.entries(COUNTERS)) byId(id).previousElementSibling?.replaceChildren(text);

  const finding = (/** @type {ReturnType<typeof withCode>} */ words, /** @type {string} */ label, step = Infinity) => {
    const button = html("button", { type: "button" }, [label]);
    button.addEventListener("click", () => jump(step));
    return html("div", { class: "notice" }, [html("p", {}, words), button]);
  };
  const findings = [
    ...run.mistakes.map(({ sentence, step }) => finding(withCode(sentence), "Go to the step", step)),
    ...run.notices.map((notice) => finding([notice.replaceAll("`", "")], "Go to the last step")),
  ];
  byId("findings").replaceChildren(...findings);
  byId("findings").hidden = findings.length === 0;
}
