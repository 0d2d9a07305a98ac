// Makes the manual's moving picture from the release build's page. It needs `chromium` and `ffmpeg` on the PATH.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../unchoose-cli/tests/browser/launch.js";

const FRAMES_A_SECOND = 3;
const steps = (/** @type {number} */ first, /** @type {number} */ count) =>
  Array.from({ length: count }, (_, index) => first + index);

/** The way to the first solution of six queens, a mistake, and two other tabs. A view that repeats stays longer. */
const VIEWS = [
  ...[...steps(168, 30), 197, 197, 197].map((step) => `n=6&method=sets&step=${step}`),
  ...Array(6).fill("n=6&method=sets&mistake=undo&step=31"),
  ...steps(26, 8).map((step) => `problem=sudoku&step=${step}`),
  ...steps(39, 9).map((step) => `problem=words&step=${step}`),
];

const folder = mkdtempSync(join(tmpdir(), "picture-"));
const file = join(folder, "animation.html");
execFileSync("target/release/unchoose", ["animate", "--out", file], { stdio: "pipe" });
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 680 }, reducedMotion: "reduce" });
for (const [number, view] of VIEWS.entries()) {
  await page.goto(`${pathToFileURL(file).href}#${view}`);
  await page.waitForSelector(`#link[href$="&${view.split("&").at(-1)}"]`, { state: "attached" });
  await page.screenshot({ path: join(folder, `${number}.png`) });
}
await browser.close();

const palette = "split[all][copy];[copy]palettegen=64[palette];[all][palette]paletteuse=dither=none";
const frames = ["-framerate", String(FRAMES_A_SECOND), "-i", join(folder, "%d.png")];
execFileSync("ffmpeg", ["-v", "error", "-y", ...frames, "-vf", palette, "docs/animation.gif"], { stdio: "inherit" });
rmSync(folder, { recursive: true });
