// Makes pages with the release build, and opens them in real Chromium, which must be on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./launch.js";

const release = join(process.env.CARGO_TARGET_DIR ?? "target", "release");
export const unchoose = join(release, "unchoose");
export const folder = mkdtempSync(join(tmpdir(), "player-"));
after(() => rmSync(folder, { recursive: true }));

export const HOSTILE = "</script><img src=x onerror=alert(1)>";
export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
export const COVER_FILE = join(folder, "cover.dlx");
writeFileSync(
  COVER_FILE,
  `a b 1:2|c 0:1|${HOSTILE.replaceAll(" ", "/")} | x
a x:red
a b
a c x
b c x:blue
b x:red
c x:red
c x:green
c ${HOSTILE.replaceAll(" ", "/")} x:red`,
);

const COMMANDS = {
  queens: [],
  constrained: ["queens", "6", "--place", "3,0", "--block", "0,2"],
  cut: ["queens", "12", "--max-steps", "5000"],
  permutations: ["permutations", HOSTILE, "b", "b"],
  combinations: ["combinations", "-k", "2", "1", "2", "3", "4"],
  sudoku: ["sudoku", "1.....2..3......", "1.....2..3.....4"],
  oblong: ["sudoku", "1....4.....25.34.....3...15...4...6."],
  subsets: ["subsets", "a", "b", "b"],
  words: ["words", "--grid", "ABCE/SFCS/ADEE", "SEE", "ABCB"],
  straight: ["words", "--grid", "ABCE/SFCS/ADEE", "--straight", "AFE", "AFD"],
  cover: ["cover", COVER_FILE],
};
const EXAMPLES = { own: "subset_sum", best: "knapsack", tour: "knights_tour" };
export const PAGES = Object.keys({ ...COMMANDS, ...EXAMPLES });

export function pageFile(name) {
  const file = join(folder, `${name}.html`);
  if (existsSync(file)) return file;
  if (name in EXAMPLES) execFileSync(join(release, "examples", EXAMPLES[name]), [file]);
  else execFileSync(unchoose, ["animate", ...COMMANDS[name], "--out", file], { stdio: "pipe" });
  return file;
}

export const pageUrl = (name) => pathToFileURL(pageFile(name)).href;

/** Returns what opens a page. A request, an error or a dialog fails the test. */
export function useChromium() {
  let browser;
  const complaints = [];
  before(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(complaints.splice(0), []);
  });
  after(() => browser?.close());

  return async function open(name, fragment = "", options = {}) {
    const page = await browser.newPage(options);
    const url = pageUrl(name);
    page.on("request", (request) => request.url().startsWith(url) || complaints.push(request.url()));
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("dialog", (dialog) => complaints.push(dialog.message()));
    await page.goto(url + fragment);
    await page.waitForSelector("#link:not([href='#'])");
    return page;
  };
}

export const searched = (page) => page.waitForSelector("#controls[aria-busy=false]");
export const step = async (page) => Number(await page.inputValue("#scrubber"));
export const link = (page) => page.getAttribute("#link", "href");
export const shows = (page, fragment) => page.waitForSelector(`#link[href="${fragment}"]`);
export const sentence = (page) => page.textContent("#sentence");
export const pick = (page, name) => page.getByRole("radio", { name, exact: true }).check();

export async function counters(page) {
  await searched(page);
  const texts = await page.locator("#counters dd").allTextContents();
  return texts.map((text) => Number(text.replaceAll(",", "")));
}

export async function frame(page) {
  await searched(page);
  return page.evaluate(() => ["stage", "method", "search"].map((id) => document.getElementById(id).innerHTML));
}

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** It runs in the page. */
export function pointOfSquare([row, column]) {
  const toScreen = document.querySelector("#picture svg").getScreenCTM();
  const { x, y } = new DOMPoint(column + 0.5, row + 0.5).matrixTransform(toScreen);
  return [x, y];
}
