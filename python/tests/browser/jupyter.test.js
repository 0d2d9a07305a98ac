// A real notebook: its server and kernel run here, and Chromium runs its cells. `jupyter` must be on the PATH.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { launchChromium } from "../../../crates/unchoose-cli/tests/browser/launch.js";

const CELLS = [
  `import unchoose
found, path = [], []
def subsets(start):
    found.append(path)
    for i in range(start, 3):
        path.append(i)
        subsets(i + 1)
        path.pop()`,
  "unchoose.watch(subsets, 0)",
  "unchoose.queens.solve(4)",
  "unchoose.sudoku.solve('1.....2..3.....4')",
];

function notebook() {
  const cell = (source, id) => ({ cell_type: "code", id: `c${id}`, source, metadata: {}, outputs: [] });
  const cells = CELLS.map((source, id) => ({ ...cell(source, id), execution_count: null }));
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3" } };
  return JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata, cells });
}

/** Starts a server on a free port of this machine, and returns its address. */
function serve(context, folder, token) {
  const settings = {
    "ServerApp.ip": "127.0.0.1",
    "ServerApp.port": 0,
    "ServerApp.root_dir": folder,
    "IdentityProvider.token": token,
    // These two would go to the network.
    "LabApp.news_url": "None",
    "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    "LabApp.extension_manager": "readonly",
  };
  const options = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  const homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"];
  const env = { ...process.env, ...Object.fromEntries(homes.map((name) => [name, join(folder, name)])) };
  const server = spawn("jupyter", ["notebook", "--no-browser", "--allow-root", ...options], { env });
  const ended = once(server, "exit");
  context.after(async () => {
    server.kill();
    await ended;
    rmSync(folder, { recursive: true });
  });
  let log = "";
  return new Promise((resolve, reject) => {
    server.stderr.on("data", (text) => {
      const [address] = /http:\/\/127\.0\.0\.1:[1-9]\d*(?=\/)/.exec((log += text)) ?? [];
      if (address) resolve(address);
    });
    ended.then(() => reject(new Error(log)));
  });
}

test("a run plays inside the notebook, and boards show as pictures", { timeout: 180_000 }, async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "notebook-"));
  writeFileSync(join(folder, "lesson.ipynb"), notebook());
  const token = randomUUID();
  const address = await serve(context, folder, token);
  const browser = await launchChromium();
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 1800 } });
  page.setDefaultTimeout(60_000);
  await page.goto(`${address}/notebooks/lesson.ipynb?token=${token}`);
  await page.waitForSelector(".jp-Notebook-ExecutionIndicator[data-status=idle]");
  await page.getByRole("menuitem", { name: "Run", exact: true }).click();
  await page.getByText("Run All Cells", { exact: true }).click();

  await page.getByText("The only solution").waitFor();
  assert.equal(await page.locator(".jp-OutputArea svg text").count(), 16);
  assert.equal(await page.locator(".jp-RenderedSVG img").count(), 1);

  const player = page.frameLocator(".jp-OutputArea iframe");
  await player.getByText("Line 4 stores").first().waitFor();
  await player.getByRole("button", { name: "Go to the step" }).click();
  assert.equal(await player.locator("#code [aria-current]").textContent(), "path.append(i)");
  await page.keyboard.press("End");
  await player.getByText("subsets has returned").first().waitFor();
  assert.deepEqual(await player.locator("#counters dd").allTextContents(), ["8", "0", "8"]);
  assert.ok(await player.locator("#reopening").isHidden());
});
