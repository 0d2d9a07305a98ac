// Times the default page in Chromium: its start, and seeks and play on its longest trace.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "player-"));
const file = join(folder, "animation.html");
execFileSync("target/release/unchoose", ["animate", "--out", file], { stdio: "pipe" });
const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"]).toString().trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
});

/** @param {string} fragment */
async function opened(fragment) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(file).href + fragment);
  await page.waitForSelector("#code li");
  console.log(
    `${fragment || "the default view"} is ready after ${Math.round(await page.evaluate(() => performance.now()))} ms`,
  );
  return page;
}

console.log(`the page has ${statSync(file).size} bytes`);
await opened("");
const page = await opened("#n=9&method=brute");
const seeks = await page.evaluate(async () => {
  const scrubber = /** @type {HTMLInputElement} */ (document.getElementById("scrubber"));
  const times = [];
  for (let seek = 1; seek <= 200; seek++) {
    await new Promise(requestAnimationFrame);
    const started = performance.now();
    scrubber.value = String(Math.round(Number(scrubber.max) * (seek <= 10 ? seek % 2 : (seek * 0.618) % 1)));
    scrubber.dispatchEvent(new Event("input"));
    document.body.getBoundingClientRect();
    times.push(performance.now() - started);
  }
  return `among ${scrubber.max} steps: median ${times.sort((one, other) => one - other)[100].toFixed(1)} ms, slowest ${times[199].toFixed(1)} ms`;
});
console.log(`200 seeks with layout ${seeks}`);
await page.fill("#speed", "10");
await page.click("#play");
const frames = await page.evaluate(async () => {
  let count = 0;
  for (const end = performance.now() + 2000; performance.now() < end; count++) await new Promise(requestAnimationFrame);
  return count / 2;
});
console.log(`playing 25,000 steps a second draws ${frames} frames a second`);
await browser.close();
rmSync(folder, { recursive: true });
