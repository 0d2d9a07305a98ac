// The WebAssembly module gives the same steps and frames as the native code. `MODULE` names another build of it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Engine } from "../../../unchoose/src/animation/player/playground/engine.js";

const bytes = readFileSync(process.env.MODULE ?? "crates/unchoose/src/animation/built/playground.wasm");
const native = join(process.env.CARGO_TARGET_DIR ?? "target", "release", "examples", "native_desk");
const MOST_STEPS = 20_000;

const COVER = [
  ["a", "b", "c", "d", "x"],
  [
    [1, 1],
    [1, 2],
    [0, 1],
    [2, 2],
  ],
  [[0, 3], [1, 3], [0, 1], [2, 3], [1], [3], [0, 2]].map((items, at) => [
    ...items.map((it) => [it, null]),
    [4, at % 3 ? "red" : "blue"],
  ]),
];
const LINKS = [
  ...["brute", "sets", "bitmask"].flatMap((method) =>
    ["n=0", "n=1", "n=3", "n=6", "n=32", "n=8&place=3,3&block=0,0", "n=4&place=0,0 1,1"].map(
      (it) => `${it}&method=${method}`,
    ),
  ),
  ...["n=5", "n=7&place=2,2"].flatMap((it) => [
    `${it}&mistake=undo`,
    `${it}&mistake=diagonals`,
    `${it}&method=bitmask&mistake=mask`,
  ]),
  ...["permutations", "combinations", "subsets"].flatMap((problem) =>
    [
      "items=a,b c,a,é&k=3&min=1",
      "items=1 2 3&k=2&repeat=yes",
      "items=a b&k=3&min=3",
      "items=a b c&k=3&mistake=undo",
      "items=[1,",
    ].map((it) => `problem=${problem}&${it}`),
  ),
  ...[
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    "A title\n1.|..\n..|2.\n-----\n.3|..\n..|..",
    "[[1,2,0,0],[0,0,0,3],[0,0,4,0],[0,0,0,0]]",
    "11".padEnd(16, "."),
    "1".padEnd(256, "."),
    "1".padEnd(80, "."),
  ].map((puzzle) => `problem=sudoku&puzzle=${puzzle}`),
  ...["moves=sides", "moves=diagonal", "moves=straight", "case=sensitive", "mistake=undo", "grid=AB/C", "word=zoo"].map(
    (it) => `problem=words&grid=ÉTÉ/tét/ETE&word=été&${it}`,
  ),
  `problem=cover&cover=${JSON.stringify(COVER)}`,
  "problem=chess",
  "n=33",
  "n=4&block=9,9",
];

/** Every early step, and a spread of the later ones. */
const STEPS = Array.from({ length: 400 }, (_, at) => (at < 200 ? at : Math.round(200 * 1.0235 ** (at - 200))));

test("it gives the native code's steps and frames", async () => {
  const engine = new Engine((await WebAssembly.instantiate(bytes)).instance.exports);
  for (const link of LINKS) {
    const input = Object.fromEntries(new URLSearchParams(link));
    const asks = [
      { ask: "open", input, mostSteps: MOST_STEPS },
      { ask: "advance", steps: 500 },
      { ask: "advance", steps: MOST_STEPS },
      ...STEPS.map((step) => ({ ask: "frame", step })),
      { ask: "close" },
    ];
    const requests = asks.map((it) => ({ ...it, run: 1 }));
    const lines = requests.map((it) => JSON.stringify(it)).join("\n");
    const expected = execFileSync(native, { input: lines, maxBuffer: 1e9 }).toString().trim().split("\n");
    requests.forEach((request, index) => {
      const answer = engine.ask(request);
      const codes = request.ask === "advance" && answer ? [...engine.codes()] : [];
      assert.deepEqual([answer, codes], JSON.parse(expected[index]), `${link}: ${JSON.stringify(asks[index])}`);
    });
  }
});

test("it doesn't tell where it was built", () => {
  for (const trace of [`${homedir()}/`, `${process.cwd()}/`, "/registry/"]) assert.ok(!bytes.includes(trace), trace);
});
