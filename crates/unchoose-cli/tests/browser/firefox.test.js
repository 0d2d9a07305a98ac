// The page in Firefox, whose `firefox-esr` must be on the PATH.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { onPath } from "./launch.js";
import { PAGES, pageUrl, pointOfSquare, useChromium } from "./support.js";

const openInChromium = useChromium();
const errors = [];
let firefox;

before(async () => {
  firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr"),
    extraPrefsFirefox: { "network.dns.disabled": true },
  });
});
afterEach(() => assert.deepEqual(errors.splice(0), []));
after(() => firefox?.close());

async function open(name, fragment = "") {
  const page = await firefox.newPage();
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1280, height: 720 });
  await page.goto(pageUrl(name) + fragment);
  await page.waitForSelector("#controls[aria-busy=false]");
  return page;
}

const shows = (page, fragment) => page.waitForSelector(`#link[href="${fragment}"]`);

test("every page says in Firefox what it says in Chromium", async () => {
  const texts = () => ["stage", "method", "counters", "trouble"].map((id) => document.getElementById(id).textContent);
  for (const name of PAGES) {
    const pages = [await open(name), await openInChromium(name)];
    await pages[1].waitForSelector("#controls[aria-busy=false]");
    for (const key of ["ArrowRight", "n", "End"]) {
      for (const page of pages) await page.keyboard.press(key);
      assert.deepEqual(await pages[0].evaluate(texts), await pages[1].evaluate(texts), name);
    }
    assert.ok((await pages[0].$eval("#picture", (it) => it.clientHeight)) > 200);
    for (const page of pages) await page.close();
  }
});

test("clicks, typing, keys and Back work", async () => {
  const page = await open("queens");
  await page.click("[name=n][value='8']");
  await page.mouse.click(...(await page.evaluate(pointOfSquare, [3, 3])));
  await page.type("#field-block", "0,1");
  await page.click("#end");
  await shows(page, "#n=8&method=sets&place=3,3&block=0,1&step=end");
  await page.waitForFunction(() => document.getElementById("solutions").textContent === "7");
  await page.click("#tree .star");
  assert.equal(await page.$eval("#verb", (it) => it.textContent), "★ Solution");
  await page.click("#start");
  await page.keyboard.press(" ");
  await page.waitForFunction(() => document.getElementById("scrubber").value >= 2);
  await page.click("[name=method][value=brute]");
  await page.keyboard.press("ArrowRight");
  await shows(page, "#n=8&method=brute&place=3,3&block=0,1&step=1");
  await page.evaluate(() => history.back());
  await page.waitForSelector("[value=sets]:checked");
});
