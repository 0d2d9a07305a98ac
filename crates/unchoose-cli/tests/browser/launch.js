// Starts the system's browsers, for the tests, the benchmark and the manual's picture.

import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export const onPath = (program) => execFileSync("which", [program]).toString().trim();

export function launchChromium() {
  return chromium.launch({
    executablePath: onPath("chromium"),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
}
