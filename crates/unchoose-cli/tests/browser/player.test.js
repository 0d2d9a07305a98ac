// Drives the pages in real Chromium. Needs `chromium` on the PATH and a release build.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

const release = join(process.env.CARGO_TARGET_DIR ?? "target", "release");
const unchoose = join(release, "unchoose");
const folder = mkdtempSync(join(tmpdir(), "player-"));
const HOSTILE = "</script><img src=x onerror=alert(1)>";
const PAGES = {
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
  cover: ["cover", join(folder, "cover.dlx")],
};
const COVER = `a b 1:2|c 0:1|${HOSTILE.replaceAll(" ", "/")} | x
a x:red
a b
a c x
b c x:blue
b x:red
c x:red
c x:green
c ${HOSTILE.replaceAll(" ", "/")} x:red`;
let browser;
let complaints = [];

before(async () => {
  writeFileSync(join(folder, "cover.dlx"), COVER);
  for (const [name, args] of Object.entries(PAGES)) {
    execFileSync(unchoose, ["animate", ...args, "--out", join(folder, `${name}.html`)], { stdio: "pipe" });
  }
  execFileSync(join(release, "examples", "subset_sum"), [join(folder, "own.html")]);
  execFileSync(join(release, "examples", "knapsack"), [join(folder, "best.html")]);
  browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"]).toString().trim(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
});

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  const found = complaints;
  complaints = [];
  assert.deepEqual(found, []);
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

async function open(name, fragment = "", options = {}) {
  const page = await browser.newPage(options);
  const file = pathToFileURL(join(folder, `${name}.html`)).href;
  page.on("request", (request) => request.url().startsWith(file) || complaints.push(request.url()));
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => complaints.push(dialog.message()));
  await page.goto(file + fragment);
  await page.waitForSelector("#code li");
  return page;
}

const step = async (page) => Number(await page.inputValue("#scrubber"));
const link = (page) => page.getAttribute("#link", "href");
const shows = (page, fragment) => page.waitForSelector(`#link[href="${fragment}"]`);
const counters = (page) =>
  page.evaluate(() =>
    ["placements", "backtracks", "solutions"].map((id) => Number(document.getElementById(id).textContent)),
  );
const frame = (page) =>
  page.evaluate(() => ["stage", "method", "tree", "gallery"].map((id) => document.getElementById(id).innerHTML));

test("the default page is small, and its final counters agree with --stats", async () => {
  assert.ok(statSync(join(folder, "queens.html")).size < 1_500_000);
  const page = await open("queens");
  for (const size of [4, 5, 6, 7, 8, 9]) {
    for (const method of ["brute", "sets", "bitmask"]) {
      const fragment = `#n=${size}&method=${method}&step=end`;
      await page.evaluate((hash) => (location.hash = hash), fragment);
      await shows(page, fragment);
      const stats = spawnSync(unchoose, [
        "queens",
        `${size}`,
        "--count",
        "--method",
        method,
        "--stats",
      ]).stderr.toString();
      const expected = ["placements", "backtracks", "solutions"].map((name) =>
        Number(stats.match(`${name}: (\\d+)`)[1]),
      );
      assert.deepEqual(await counters(page), expected, fragment);
      await page.waitForFunction((all) => document.querySelectorAll("#gallery button").length === all, expected[2]);
    }
  }
  assert.deepEqual(await counters(page), [8393, 8393, 352]);
});

test("a new address wins over a frame that is drawn before the page hears of it", async () => {
  const page = await open("queens", "#n=4&method=sets&step=9");
  // Past the pause between two changes of the address.
  await page.waitForTimeout(1000);
  const fragment = "#n=5&method=brute&step=3";
  await page.evaluate((hash) => {
    location.hash = hash;
    document.getElementById("forward").click();
  }, fragment);
  await shows(page, fragment);
});

test("the buttons and the keys move through the search alike", async () => {
  const page = await open("queens", "#n=4&method=sets&step=9");
  for (const press of [(button) => page.click(`#${button}`), (_, key) => page.keyboard.press(key)]) {
    await press("start", "Home");
    await press("forward", "ArrowRight");
    await press("forward", "ArrowRight");
    assert.match(
      await page.textContent("#sentence"),
      /Row 1, column 0 is attacked by the queen in row 0, column 0, along their column/,
    );
    await press("forward", "ArrowRight");
    assert.match(await page.textContent("#narration"), /falling diagonal/);
    assert.match(await page.textContent("#code [aria-current]"), /skip it/);
    await press("back", "ArrowLeft");
    assert.equal(await step(page), 2);
    await press("skip", "s");
    assert.deepEqual(await counters(page), [4, 4, 0]);
    await press("next-solution", "n");
    assert.deepEqual(await counters(page), [8, 4, 1]);
    await press("end", "End");
    assert.deepEqual(await counters(page), [16, 16, 2]);
  }
  await page.keyboard.press("p");
  assert.deepEqual(await counters(page), [12, 8, 2]);
  await page.keyboard.press("u");
  assert.deepEqual(await counters(page), [11, 8, 1]);
  await page.locator("#gallery button").first().click();
  assert.deepEqual(await counters(page), [8, 4, 1]);
  await page.locator("#tree g.dead").first().click();
  assert.equal(await step(page), 1);
  await page.fill("#scrubber", "20");
  assert.equal(await link(page), "#n=4&method=sets&step=20");
});

test("it plays, pauses, and stops at the end", async () => {
  const page = await open("queens", "#n=5&method=bitmask");
  await page.keyboard.press(" ");
  await page.waitForFunction(() => document.getElementById("scrubber").value >= 2);
  await page.click("#play");
  const paused = await step(page);
  await page.waitForTimeout(700);
  assert.equal(await step(page), paused);
  await page.fill("#speed", "9");
  await page.click("#play");
  await shows(page, "#n=5&method=bitmask&step=end");
  assert.equal(await page.textContent("#play"), "Play");
});

test("the selectors change the scene, and its link reopens the same frame", async () => {
  const page = await open("queens");
  await page.getByRole("radio", { name: "8" }).check();
  await page.getByRole("radio", { name: "bitmask" }).check();
  await shows(page, "#n=8&method=bitmask&step=0");
  await page.fill("#scrubber", "1200");
  await page.waitForURL(/#n=8&method=bitmask&step=1200$/);
  assert.deepEqual(await frame(await open("queens", new URL(page.url()).hash)), await frame(page));
  assert.equal(await link(await open("queens", "#n=99&method=<b>&step=-3")), "#n=6&method=sets&step=0");
});

test("back and then forward gives the same frame on every page", async () => {
  for (const name of [...Object.keys(PAGES), "own", "best"]) {
    const page = await open(name);
    for (let count = 0; count < 18; count++) {
      await page.keyboard.press(count === 12 ? "n" : "ArrowRight");
      const before = await frame(page);
      await page.keyboard.press("ArrowLeft");
      assert.notDeepEqual(await frame(page), before);
      await page.keyboard.press("ArrowRight");
      assert.deepEqual(await frame(page), before, name);
    }
  }
});

test("each problem's page ends with its solutions, and a cut one says so", async () => {
  for (const [name, solutions] of Object.entries({
    constrained: 1,
    permutations: 3,
    combinations: 6,
    words: 1,
    own: 3,
  })) {
    const page = await open(name, "#step=end");
    assert.equal((await counters(page))[2], solutions, name);
    assert.ok(await page.isHidden("#notice"));
  }
  assert.equal((await counters(await open("sudoku", "#puzzle=2&step=end")))[2], 1);
  assert.match(await (await open("cut")).innerText("#notice"), /cut at the limit of 5,000 steps/);
  assert.match(await (await open("constrained", "#step=1")).innerText("#sentence"), /the queen in row 3, column 0/);
});

test("a user's text stays text", async () => {
  const page = await open("permutations", "#step=1");
  assert.equal(await page.locator("#picture .tile").first().textContent(), HOSTILE);
  await page.keyboard.press("End");
  assert.equal(await page.locator("img").count(), 0);
});

test("every page passes axe and fits its screen, light and dark", async () => {
  const screens = [
    { colorScheme: "light", viewport: { width: 1280, height: 720 } },
    { colorScheme: "dark", viewport: { width: 360, height: 700 } },
  ];
  for (const name of [...Object.keys(PAGES), "own", "best"]) {
    for (const screen of screens) {
      const page = await open(name, "#n=9&method=bitmask&step=2", { ...screen, reducedMotion: "reduce" });
      await page.evaluate(axe.source);
      for (const key of ["ArrowRight", "n"]) {
        await page.keyboard.press(key);
        assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
        const { violations } = await page.evaluate(() => window.axe.run());
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html}`),
          [],
        );
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
      }
    }
  }
});

test("the drawn tree stays small on a trace of millions of steps", async () => {
  const page = await open("queens", "#n=9&method=brute&step=1500000");
  const nodes = await page.locator("#tree [data-step]").count();
  assert.ok(nodes > 5 && nodes < 300, `${nodes}`);
});

test("branch and bound shows the best so far, and cuts only what can't beat it", async () => {
  const page = await open("best");
  const steps = Number(await page.getAttribute("#scrubber", "max"));
  const figures = (text) => text.match(/\d+/g).map(Number);
  let [best, cuts] = [undefined, 0];
  for (let at = 1; at < steps; at++) {
    await page.keyboard.press("ArrowRight");
    await page.waitForFunction((step) => document.getElementById("scrubber").value === String(step), at);
    const [verb, sentence] = await Promise.all(["#verb", "#sentence"].map((id) => page.textContent(id)));
    if (verb.includes("Solution")) {
      const [value] = figures(sentence);
      assert.equal(sentence.includes("the best so far"), best === undefined || value > best);
      best = Math.max(best ?? 0, value);
    } else if (verb.includes("Cut")) {
      const [bound, toBeat] = figures(sentence);
      assert.ok(bound <= best && toBeat === best, sentence);
      assert.match(await page.textContent("#code [aria-current]"), /bound/);
      cuts++;
    }
    assert.equal(await page.textContent("#state .tiles"), String(best ?? "none yet"));
  }
  assert.ok(cuts > 0);
  await page.keyboard.press("End");
  await page.getByText(`the best value is ${best}.`).first().waitFor();
});

test("exact cover shows each item's ways, and picks the first with the fewest", async () => {
  const page = await open("cover");
  const steps = Number(await page.getAttribute("#scrubber", "max"));
  const solutions = [];
  const sentences = new Set();
  for (let at = 1; at < steps; at++) {
    await page.keyboard.press("ArrowRight");
    await page.waitForFunction((step) => document.getElementById("scrubber").value === String(step), at);
    const [verb, sentence] = await Promise.all(["#verb", "#sentence"].map((id) => page.textContent(id)));
    sentences.add(sentence);
    const items = await page.$$eval("#picture .tile:has(small)", (tiles) =>
      tiles.map((tile) => ({ ways: Number(tile.lastChild.textContent), isPicked: tile.matches(".now, .bad") })),
    );
    if (verb.includes("Solution")) {
      const chosen = await page.locator("#picture .tile").allTextContents();
      solutions.push(chosen.map((text) => parseInt(text)).sort());
    } else {
      const fewest = Math.min(...items.map(({ ways }) => ways));
      assert.ok(items.find(({ ways }) => ways === fewest).isPicked, sentence);
      assert.equal(fewest === 0, verb.includes("Reject"), sentence);
    }
  }
  const listed = execFileSync(unchoose, ["cover", join(folder, "cover.dlx"), "--format", "json"]);
  assert.deepEqual(solutions, JSON.parse(listed));
  assert.ok(sentences.has("a is the first item with the fewest ways to go on: 3. Take option 0: a x:red."));
  assert.ok(sentences.has("A dead end: no option is left for b."));
  assert.equal(await page.locator("img").count(), 0);
});
