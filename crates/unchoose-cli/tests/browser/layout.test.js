// Screens of several sizes, and touch.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { PAGES, PHONE, centre, pointOfSquare, searched, shows, step, useChromium } from "./support.js";

const open = useChromium();
const DESKTOP = { viewport: { width: 1280, height: 720 } };
const TABLET = { viewport: { width: 820, height: 1100 } };
const LONG_LABELS = `#problem=permutations&items=${["a", "W", "👨‍👩‍👧"].map((it) => `${it.repeat(14)} `.repeat(5)).join()},b`;

function isInView(page, id) {
  return page.evaluate((id) => {
    const { top, bottom } = document.getElementById(id).getBoundingClientRect();
    return top >= 0 && bottom <= document.getElementById("controls").getBoundingClientRect().top;
  }, id);
}

test("every page passes axe and fits its screen, light and dark", async () => {
  const views = [...PAGES.map((name) => [name, "#step=2"]), ["queens", "#n=5&mistake=mask"], ["queens", "#n=99"]];
  for (const screen of [
    { ...DESKTOP, colorScheme: "light" },
    { ...PHONE, colorScheme: "dark" },
  ]) {
    for (const [name, fragment] of views) {
      const page = await open(name, fragment, { ...screen, reducedMotion: "reduce" });
      await page.evaluate(axe.source);
      await page.keyboard.press("n");
      assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html}`),
        [],
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), screen.viewport.width, name);
      await page.close();
    }
  }
});

test("the buttons stay put under long labels", async () => {
  for (const screen of [DESKTOP, TABLET, PHONE]) {
    const page = await open("queens", LONG_LABELS, screen);
    const { x, y } = await centre(page.locator("#forward"));
    for (let click = 0; click < 25; click++) await page.mouse.click(x, y);
    assert.equal(await step(page), 25);
    assert.deepEqual(await centre(page.locator("#forward")), { x, y });
  }
});

test("labels use their room, stay inside their nodes, and keep an emoji whole", async () => {
  for (const screen of [DESKTOP, PHONE]) {
    const page = await open("queens", `${LONG_LABELS}&step=150`, { ...screen, reducedMotion: "reduce" });
    const nodes = await page.$$eval("#tree rect", (rects) =>
      rects.map((rect) => ({
        box: rect.getBoundingClientRect().toJSON(),
        text: rect.nextSibling.textContent,
        width: rect.nextSibling.getBoundingClientRect().width,
      })),
    );
    for (const { box, text, width } of nodes) {
      assert.match(text, /^(|b|(a|W|👨‍👩‍👧| )+…?)$/u);
      assert.ok(width <= box.width, text);
      assert.ok(
        !nodes.some((other) => other.box.top === box.top && other.box.left > box.left && other.box.left < box.right),
      );
    }
    assert.ok(nodes.some(({ text }) => text.startsWith("aaa")));
  }
});

test("on a phone the board and the state are in view together, also after a tap on a solution", async () => {
  const page = await open("queens", "#n=8&method=bitmask&place=3,3&step=end", PHONE);
  assert.ok((await isInView(page, "picture")) && (await isInView(page, "state")));
  await page.locator("#gallery button").nth(5).tap();
  assert.ok((await isInView(page, "picture")) && (await isInView(page, "state")));
  assert.equal(await page.textContent("#solutions"), "6");
  await page.tap("#up");
  assert.ok(await page.$eval("#state", (box) => box.scrollHeight <= box.clientHeight));
  await page.touchscreen.tap(...(await page.evaluate(pointOfSquare, [4, 1])));
  await shows(page, "#n=8&method=bitmask&place=3,3+4,1&step=0");
  await page.tap("#to-editor");
  assert.ok(await isInView(page, "editor"));
});

test("a swipe that starts on a node scrolls, and a tap on it jumps", async () => {
  const page = await open("queens", "#n=8&step=5000", PHONE);
  await searched(page);
  const input = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => input.send("Input.dispatchTouchEvent", { type, touchPoints });
  const scrolled = () => page.evaluate(() => scrollY);
  const node = page.locator("#tree g.dead [data-step]").last();
  const nodeInView = async () => {
    await node.evaluate((it) => it.scrollIntoView({ block: "center" }));
    return centre(node.locator("rect"));
  };

  const { x, y } = await nodeInView();
  const before = await scrolled();
  await touch("touchStart", { x, y });
  for (let down = 10; down <= 100; down += 10) await touch("touchMove", { x, y: y + down });
  // A finger that rests before it lifts leaves the page at rest.
  await page.waitForTimeout(300);
  await touch("touchEnd");
  assert.ok((await scrolled()) < before);
  assert.equal(await step(page), 5000);

  const wanted = Number(await node.getAttribute("data-step"));
  await page.touchscreen.tap(...Object.values(await nodeInView()));
  assert.equal(await step(page), wanted);
});

test("the controls stay on top of the gallery, and the keyboard scrolls nothing to reach them", async () => {
  const phone = await open("queens", "#n=8&step=end", PHONE);
  await phone
    .locator("#gallery button")
    .nth(30)
    .evaluate((it) => it.scrollIntoView());
  await phone.touchscreen.tap(...Object.values(await centre(phone.locator("#start"))));
  await shows(phone, "#n=8&method=sets&step=0");
  const desktop = await open("queens", "", DESKTOP);
  await desktop.focus("#state");
  await desktop.keyboard.press("Tab");
  assert.deepEqual(await desktop.evaluate(() => [document.activeElement.id, scrollY]), ["start", 0]);
});

test("typing moves neither a field nor the grid", async () => {
  const desktop = await open("queens", "", DESKTOP);
  const places = () => Promise.all(["#field-block", "#picture"].map((it) => centre(desktop.locator(it))));
  const before = await places();
  await desktop.locator("#field-block").pressSequentially("1");
  assert.match(await desktop.innerText("#message-block"), /a row and a column/);
  assert.deepEqual(await places(), before);

  const phone = await open("sudoku", "", PHONE);
  await phone.touchscreen.tap(...(await phone.evaluate(pointOfSquare, [0, 1])));
  await phone.waitForSelector("#cell-cursor:focus");
  await phone.keyboard.type("2");
  await shows(phone, "#problem=sudoku&puzzle=12....2..3......&step=0");
  assert.ok(await isInView(phone, "picture"));
});
