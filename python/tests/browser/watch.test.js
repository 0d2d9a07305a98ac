// The pages of `unchoose.watch`. The `python` on the PATH must have the package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import {
  HOSTILE,
  PHONE,
  counters,
  folder,
  sentence,
  step,
  useChromium,
} from "../../../crates/unchoose-cli/tests/browser/support.js";

execFileSync("python", [fileURLToPath(new URL("pages.py", import.meta.url)), folder]);
const open = useChromium();

const litLine = (page) => page.textContent("#code [aria-current]");
const variable = (page, name) => page.locator(".variable", { has: page.getByText(name, { exact: true }) });
const tilesOf = (page, name, look = "") => variable(page, name).locator(`.tile${look}`).allTextContents();

async function forwardTo(page, line) {
  do await page.keyboard.press("ArrowRight");
  while ((await litLine(page)) !== line);
}

test("a line is lit while its change is marked in the grid", async () => {
  const page = await open("queens");
  await forwardTo(page, 'board[row][col] = "Q"');
  await forwardTo(page, 'board[row][col] = "Q"');
  assert.equal((await tilesOf(page, "board")).join(""), "Q.....Q.........");
  assert.deepEqual(await tilesOf(page, "board", ".now"), ["Q"]);
  assert.equal(await variable(page, "board").locator(".grid-row").count(), 4);
  assert.deepEqual([await tilesOf(page, "row"), await tilesOf(page, "col")], [["1"], ["2"]]);
  assert.match(await sentence(page), /^Line \d+ changes board\.$/);

  await page.keyboard.press("ArrowRight");
  assert.match(await sentence(page), /calls place\(row=2\)/);
  assert.deepEqual(await page.locator("#tree .now text").allTextContents(), ["", "queens", "0", "0", "2"]);
});

test("the counters end at the calls and the solutions, and each solution leads to its step", async () => {
  assert.deepEqual(await counters(await open("eight", "#step=end")), [2057, 0, 92]);
  assert.deepEqual(await counters(await open("orders", "#step=end")), [16, 0, 6]);
  const page = await open("queens", "#step=end");
  await page.locator("#gallery button").last().click();
  assert.match(await litLine(page), /^found\.append/);
  assert.equal((await tilesOf(page, "board")).join(""), "..Q.Q......Q.Q..");
});

test("a mistake has a button to its step, and the learner's text stays text", async () => {
  const page = await open("forgetful");
  assert.match(await page.textContent("#findings"), /changes path, and the call doesn't change it back/);
  await page.getByRole("button", { name: "Go to the step" }).click();
  assert.equal(await litLine(page), "found.append(path[:])");
  assert.deepEqual(await tilesOf(page, "path"), [`'${HOSTILE}'`, "'b'", "'b'"]);
  assert.match(await page.textContent("#verb"), /wrong|Solution/);
  assert.match(await page.textContent("#code"), /<img src=x onerror=alert\(2\)>/);
  assert.equal(await page.locator("img").count(), 0);
});

test("a limit and an exception are announced, and the steps before them play", async () => {
  for (const [name, notice] of Object.entries({ cut: /limit of 300 steps/, endless: /RecursionError/ })) {
    const page = await open(name);
    assert.match(await page.textContent("#findings"), notice);
    await page.getByRole("button", { name: "Go to the last step" }).click();
    assert.ok((await step(page)) > 250);
    assert.doesNotMatch(await page.textContent("#verb"), /Done/);
  }
});

test("it fits each screen, and axe finds nothing", async () => {
  for (const options of [PHONE, { viewport: { width: 900, height: 760 } }, { colorScheme: "dark" }]) {
    const page = await open("forgetful", "#step=12", options);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    assert.deepEqual(
      violations.map(({ id }) => id),
      [],
    );
  }
});
