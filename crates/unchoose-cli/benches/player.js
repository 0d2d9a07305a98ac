// Times the default page in Chromium: its start, and for some inputs an edit, the search behind it, seeks and play.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../tests/browser/launch.js";

const folder = mkdtempSync(join(tmpdir(), "player-"));
const file = join(folder, "animation.html");
execFileSync("target/release/unchoose", ["animate", "--out", file], { stdio: "pipe" });
const browser = await launchChromium();

const rows = (/** @type {string} */ row, /** @type {number} */ count) => Array(count).fill(row).join("/");
const hundred = Array.from({ length: 100 }, (_, item) => `item${item}`).join();

/** Each is a link, and the edit that is then timed: a field's key and its new text. */
const EDITS = {
  "8 queens": ["", "n", "8"],
  "12 queens": ["", "n", "12"],
  "12 queens by brute force": ["#method=brute", "n", "12"],
  "permutations of 100": ["#problem=permutations", "items", hundred],
  "subsets of 100": ["#problem=subsets", "items", hundred],
  "an empty 9×9": ["#problem=sudoku", "puzzle", ".".repeat(81)],
  "an empty 25×25": ["#problem=sudoku", "puzzle", ".".repeat(625)],
  "a 50×50 grid": ["#problem=words&word=aaaaaaaaaaaaaaab", "grid", rows("a".repeat(50), 50)],
};

/**
 * It runs in the page, and gives milliseconds.
 * @param {string[]} edit
 */
async function measure([key, text]) {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const fields = /** @type {HTMLInputElement[]} */ ([...document.getElementsByName(key)]);
  const field = fields.find(({ value }) => value === text) ?? Object.assign(fields[0], { value: text });
  const edited = performance.now();
  field.dispatchEvent(new Event("input", { bubbles: true }));
  await painted();
  const firstFrame = performance.now() - edited;

  let longestGap = 0;
  while (document.getElementById("controls")?.ariaBusy === "true") {
    const before = performance.now();
    await painted();
    longestGap = Math.max(longestGap, performance.now() - before);
  }
  const search = performance.now() - edited;

  const scrubber = /** @type {HTMLInputElement} */ (document.getElementById("scrubber"));
  const seeks = [];
  for (let seek = 1; seek <= 100; seek++) {
    await painted();
    const started = performance.now();
    scrubber.value = String(Math.round(Number(scrubber.max) * (seek <= 10 ? seek % 2 : (seek * 0.618) % 1)));
    scrubber.dispatchEvent(new Event("input"));
    document.body.getBoundingClientRect();
    seeks.push(performance.now() - started);
  }
  seeks.sort((one, other) => one - other);
  return { steps: Number(scrubber.max), firstFrame, search, longestGap, medianSeek: seeks[50], slowestSeek: seeks[99] };
}

console.log(`the page has ${statSync(file).size} bytes`);
const table = {};
for (const [name, [link, ...edit]] of Object.entries(EDITS)) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(file).href + link);
  await page.waitForSelector("#code li");
  const ready = await page.evaluate(() => performance.now());
  const figures = { ready, ...(await page.evaluate(measure, edit)) };
  table[name] = Object.fromEntries(Object.entries(figures).map(([what, figure]) => [what, Math.round(figure)]));
  await page.close();
}
console.table(table);
await browser.close();
rmSync(folder, { recursive: true });
