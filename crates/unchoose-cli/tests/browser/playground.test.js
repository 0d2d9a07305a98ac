// Editing the input, links and Back.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  HOSTILE,
  counters,
  link,
  pick,
  pointOfSquare,
  searched,
  sentence,
  shows,
  step,
  useChromium,
} from "./support.js";

const open = useChromium();
const tab = (page, name) => page.locator("#tabs").getByText(name).click();
const clickSquare = async (page, square) => page.mouse.click(...(await page.evaluate(pointOfSquare, square)));

async function solutions(page) {
  await searched(page);
  await page.click("#end");
  return (await counters(page))[2];
}

test("each tab has an example, and keeps its edits", async () => {
  const page = await open("queens");
  const counts = { Permutations: 24, Combinations: 10, Subsets: 16, Sudoku: 1, "Word search": 1, "N-Queens": 4 };
  for (const [name, count] of Object.entries(counts)) {
    await tab(page, name);
    assert.equal(await solutions(page), count, name);
  }
  await pick(page, "8");
  await tab(page, "Subsets");
  await tab(page, "N-Queens");
  assert.equal(await solutions(page), 92);
});

test("an edit restarts the search, and its link reopens it", async () => {
  const edits = [
    ["Permutations", { Items: "dark blue, red, red" }, 3],
    ["Combinations", { Items: "1 2 3 4 5 6", Take: "3" }, 20],
    ["Subsets", { Items: `a&b=c,${HOSTILE},#%+😀`, "At least": "2" }, 4],
    ["Sudoku", { Puzzle: "My puzzle\n1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4" }, 1],
    ["Word search", { Grid: "Né\néN", Word: "NÉ" }, 4],
  ];
  const page = await open("queens");
  for (const [name, fields, count] of edits) {
    await tab(page, name);
    for (const [label, text] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(text);
    assert.equal(await step(page), 0);
    assert.equal(await solutions(page), count, name);
    const again = await open("queens", await link(page));
    assert.equal((await counters(again))[2], count, name);
    for (const [label, text] of Object.entries(fields)) {
      assert.equal(await again.getByLabel(label, { exact: true }).inputValue(), text);
    }
    assert.equal(await again.locator("img").count(), 0);
  }
});

test("a click places a queen, blocks the square, and clears it", async () => {
  const page = await open("queens", "#n=8");
  for (const square of [
    [3, 3],
    [0, 1],
    [0, 1],
    [7, 7],
    [7, 7],
    [7, 7],
  ])
    await clickSquare(page, square);
  assert.equal(await link(page), "#n=8&method=sets&place=3,3&block=0,1&step=0");
  assert.equal(await solutions(page), 7);
  await pick(page, "3");
  assert.equal(await link(page), "#n=3&method=sets&block=0,1&step=0");
});

test("a click on a cell of a Sudoku lets digits be typed, whatever the form of its text", async () => {
  const page = await open("queens", "#problem=sudoku&puzzle=A title%0A1---%0A--2-%0A-3--%0A----");
  await clickSquare(page, [3, 2]);
  await page.keyboard.type("3x4");
  assert.equal(await link(page), "#problem=sudoku&puzzle=1.....2..3....34&step=0");
  for (const key of ["ArrowLeft", "Backspace", "Enter", "ArrowRight"]) await page.keyboard.press(key);
  assert.equal(await link(page), "#problem=sudoku&puzzle=1.....2..3.....4&step=1");
});

test("bad input gets the library's message beside its field, and no search is shown as its own", async () => {
  const page = await open("queens", "#problem=words");
  await page.getByLabel("Grid", { exact: true }).fill("ABC/DE");
  assert.equal(await page.textContent("#message-grid"), "row 1 (line 1) has 2 letters, but row 0 has 3");
  assert.ok(await page.$eval("#theatre", (it) => it.inert));
  await page.getByLabel("Grid", { exact: true }).fill("BAN/ANA");
  assert.equal(await page.textContent("#message-grid"), "");
  assert.equal(await solutions(page), 3);

  for (const [fragment, place, message] of [
    ["#n=1000000", "#message-n", /up to 32 rows/],
    [`#method=${HOSTILE}`, "#message-method", /expected brute/],
    ["#n=4&place=3,3&block=3,3", "#message-block", /holds a queen/],
    ["#problem=combinations&k=1000&repeat=yes", "#message-k", /up to 100 items/],
    ["#problem=sudoku&puzzle=12345", "#message-puzzle", /line 1/],
    ["#problem=constructor", "#trouble", /expected queens, /],
    ["#problem=cover", "#trouble", /has no exact cover/],
  ]) {
    const bad = await open("queens", fragment);
    assert.match(await bad.innerText(place), message);
    assert.ok(await bad.isHidden("#picture"));
    await tab(bad, "Subsets");
    assert.equal(await solutions(bad), 16);
    await bad.close();
  }
});

test("links that give only some keys take the rest from the page", async () => {
  for (const [name, fragment, count] of [
    ["queens", "#n=10&method=bitmask&step=end", 724],
    ["queens", "#n=8&place=3,3&place=4,1&step=end", 2],
    ["queens", "#problem=permutations&items=a,b,c&step=end", 6],
    ["constrained", "#n=6&method=brute&step=end", 1],
    ["constrained", "#place=&block=&step=end", 4],
    ["queens", "#n=5&method=Bitmask&step=end", 10],
    ["words", "#word=ABCB&step=end", 0],
    ["straight", "#word=AFE&step=end", 1],
  ]) {
    assert.equal((await counters(await open(name, fragment)))[2], count, fragment);
  }
});

test("Back undoes an edit or a jump, but not each step or key", async () => {
  const page = await open("queens");
  for (let count = 0; count < 3; count++) await page.click("#forward");
  await page.click("#next-solution");
  const solution = await link(page);
  await pick(page, "5");
  await tab(page, "Subsets");
  await page.getByLabel("Items").press("End");
  await page.keyboard.type(",5,6");
  for (const fragment of [
    "#problem=subsets&items=1,2,3,4&step=0",
    "#n=5&method=sets&step=0",
    solution,
    "#n=6&method=sets&step=3",
  ]) {
    await page.evaluate(() => history.back());
    await shows(page, fragment);
  }
  await page.evaluate(() => history.forward());
  await shows(page, solution);
});

test("a mistake goes wrong, and a button leads to where it first does", async () => {
  const page = await open("queens");
  for (const [mistake, truth] of [
    ["a missing undo", /left by a queen that is gone. In truth the square is safe/],
    ["one key for both diagonals", /In truth the square is safe|a queen is placed. But/],
    ["a mask too wide", /off the board/],
  ]) {
    await pick(page, mistake);
    await page.click("#verdict button");
    assert.match(await sentence(page), truth);
    assert.match(await page.textContent("#verb"), /wrong/);
    assert.match(await page.textContent("#code .mistake"), /the mistake/);
    assert.notEqual(await solutions(page), 4);
    assert.notEqual(await page.textContent("#gallery-note"), "There is no solution.");
  }
  await page.locator("#gallery button:last-child", { hasText: String((await counters(page))[2]) }).waitFor();
  assert.equal(await page.locator("#gallery button:not(.wrong)").count(), 4);
  assert.equal(await page.textContent("#gallery-note"), "94 solutions, with 90 wrong ones in red.");
  assert.equal(await page.locator("#tree .star:not(.wrong)").count(), 4);
  await pick(page, "brute");
  assert.equal(await solutions(page), 4);
  assert.match(await (await open("queens", "#n=1&mistake=undo")).textContent("#verdict"), /does no harm/);
});

test("the page answers while a long search runs, and size 12 is not cut", async () => {
  const page = await open("queens", "#problem=sudoku&puzzle=" + ".".repeat(625));
  await page.click("#forward");
  assert.equal(await link(page).then((it) => it.split("&").at(-1)), "step=1");
  assert.equal(await page.getAttribute("#controls", "aria-busy"), "true");
  await tab(page, "N-Queens");
  await pick(page, "12");
  await page.keyboard.press("End");
  assert.deepEqual(await counters(page), [856188, 856188, 14200]);
  assert.equal(await page.textContent("#placements"), "856,188");
  await page.getByRole("row", { name: /bitmask 856,188 841,989 whole rows 14,200/ }).waitFor();
});
