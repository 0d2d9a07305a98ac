// The player: its controls, and what it draws.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { test } from "node:test";
import { COVER_FILE, HOSTILE, PAGES, pageFile, unchoose, useChromium } from "./support.js";
import { centre, counters, frame, link, pick, searched, sentence, shows, step } from "./support.js";

const open = useChromium();

test("the default page is small, and its final counters agree with --stats", async () => {
  assert.ok(statSync(pageFile("queens")).size < 1_500_000);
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
      await page.locator("#gallery button:last-child", { hasText: `Solution ${expected[2]}` }).waitFor();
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
    await press("previous-solution", "p");
    assert.deepEqual(await counters(page), [12, 8, 2]);
    await press("up", "u");
    assert.deepEqual(await counters(page), [11, 8, 1]);
  }
  await page.locator("#gallery button").first().click();
  assert.deepEqual(await counters(page), [8, 4, 1]);
  await page.locator("#tree g.dead rect").first().click({ force: true });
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
  await pick(page, "8");
  await pick(page, "bitmask");
  await shows(page, "#n=8&method=bitmask&step=0");
  await searched(page);
  await page.fill("#scrubber", "1200");
  await page.waitForURL(/#n=8&method=bitmask&step=1200$/);
  assert.deepEqual(await frame(await open("queens", new URL(page.url()).hash)), await frame(page));
  assert.equal(await link(await open("queens", "#step=-3")), "#n=6&method=sets&step=0");
});

test("back and then forward gives the same frame on every page", async () => {
  for (const name of PAGES) {
    const page = await open(name);
    for (let count = 0; count < 6; count++) {
      await page.keyboard.press(count === 3 ? "n" : "ArrowRight");
      const before = await frame(page);
      await page.keyboard.press("ArrowLeft");
      assert.notDeepEqual(await frame(page), before);
      await page.keyboard.press("ArrowRight");
      assert.deepEqual(await frame(page), before, name);
    }
    await page.close();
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
  const cut = await open("cut", "#step=end");
  await searched(cut);
  assert.match(await cut.innerText("#notice"), /cut at the limit of 5,000 steps/);
  assert.match(await sentence(cut), /The trace is cut here/);
  assert.match(
    await (await open("constrained", "#step=1")).innerText("#sentence"),
    /the given queen in row 3, column 0/,
  );
});

test("a user's text stays text", async () => {
  const page = await open("permutations", "#step=1");
  assert.equal(await page.locator("#picture .tile").first().textContent(), HOSTILE);
  await page.keyboard.press("End");
  assert.equal(await page.locator("img").count(), 0);
});

test("the drawn tree stays small on a trace of millions of steps", async () => {
  const page = await open("queens", "#n=9&method=brute&step=1500000");
  await page.waitForFunction(() => document.getElementById("scrubber").value === "1500000");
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
  await searched(page);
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
      assert.equal(fewest === 0, verb.includes("Dead end"), sentence);
    }
  }
  const listed = execFileSync(unchoose, ["cover", COVER_FILE, "--format", "json"]);
  assert.deepEqual(solutions, JSON.parse(listed));
  assert.ok(sentences.has("a is the first item with the fewest ways to go on: 3. Take option 0: a x:red."));
  assert.ok(sentences.has("A dead end: no option is left for b."));
  assert.equal(await page.locator("img").count(), 0);
});

test("the end shows the answer and the verdict", async () => {
  const sudoku = await open("sudoku", "#puzzle=2&step=end");
  assert.match(await sentence(sudoku), /this is the only solution/);
  assert.equal((await sudoku.locator("#picture .symbol").allTextContents()).join(""), "1243342143122134");
  const words = await open("words", "#word=SEE&step=end");
  assert.equal(await words.getAttribute("#picture .trail.solution", "points"), "3.5 1.5 3.5 1.5 3.5 2.5 2.5 2.5");
  assert.equal((await words.locator("#picture .symbol").allTextContents()).join(""), "ABCESFCSADEE");
  assert.equal(await words.locator("#picture .axis").count(), 3 + 4);
  for (const fragment of ["#n=3&step=end", "#place=0,0 1,1", "#problem=words&word=zebra&step=end"]) {
    const page = await open("queens", fragment);
    assert.match(await sentence(page), /no solution\.$/);
    assert.equal(await page.textContent("#gallery-note"), "There is no solution.");
  }
});

test("a user's own problem shows its state, its dead ends, and all of a long result", async () => {
  const tour = await open("tour", "#step=2");
  assert.match(await tour.textContent("#picture pre"), /^ {2}0/);
  assert.deepEqual(await tour.locator("#picture mark").allTextContents(), ["2"]);
  await tour.keyboard.press("n");
  assert.equal(await tour.locator("#picture .tile.solution").count(), 63);
  assert.equal(await tour.locator("#gallery .tile").count(), 63);
  assert.match(await tour.textContent("footer"), /Made with unchoose \d/);

  const own = await open("own", "#step=4");
  assert.equal(await sentence(own), "A dead end: this is no solution, and there is no choice after 5.");
});

test("a solution with children has its star, and a star leads to its solution", async () => {
  const page = await open("queens", "#problem=subsets&items=a,b&step=6");
  assert.equal(await page.locator("#tree .star").count(), 3);
  const star = await centre(page.locator("#tree g:has(> title:text-is('Solution 2')) > .star"));
  await page.mouse.click(star.x, star.y);
  assert.equal(await sentence(page), "This is a subset: a.");
});

test("a right click on the tree does nothing, and a double click acts once", async () => {
  const page = await open("queens", "#n=8&step=5000");
  await searched(page);
  const node = page.locator("#tree g.dead [data-step]").last();
  const wanted = Number(await node.getAttribute("data-step"));
  const { x, y } = await centre(node.locator("rect"));
  await page.mouse.click(x, y, { button: "right" });
  assert.equal(await step(page), 5000);
  await page.mouse.dblclick(x, y);
  assert.equal(await step(page), wanted);
});

test("after a click the keys are the player's, and after Tab they are the control's", async () => {
  const page = await open("queens");
  await pick(page, "5");
  await page.keyboard.press("ArrowRight");
  assert.equal(await link(page), "#n=5&method=sets&step=1");
  await page.click("#next-solution");
  const solution = await step(page);
  await page.keyboard.press(" ");
  assert.equal(await page.textContent("#play"), "Pause");
  await page.keyboard.press(" ");
  assert.ok((await step(page)) - solution < 5);

  await page.getByRole("button", { name: "Word search" }).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  assert.equal(await link(page), "#n=6&method=sets&step=0");
});

test("the gallery numbers every solution, says what it leaves out, and is one Tab stop", async () => {
  const page = await open("queens", "#n=9&step=end");
  await page.getByText("301 to 352 of 352 solutions.").waitFor();
  await page.click("#earlier");
  await page.locator("#gallery button:last-child", { hasText: "300" }).waitFor();
  assert.ok(await page.$eval("#gallery", (box) => box.scrollHeight <= box.clientHeight));
  await page.focus("#later");
  for (const key of ["Tab", "ArrowRight"]) await page.keyboard.press(key);
  assert.equal(await page.textContent(":focus"), "Solution 202");
  assert.equal(await page.locator("#gallery [tabindex='0']").count(), 1);
  await page.keyboard.press("Enter");
  assert.equal((await counters(page))[2], 202);
});
