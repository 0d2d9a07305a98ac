// Rebuilds what the library puts into a page: the player's bundle, and the WebAssembly module.
//
//     npm run build [-- player | module]
//
// `BUILT` names another folder for them.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const ANIMATION = "crates/unchoose/src/animation";
const BUILT = process.env.BUILT ?? `${ANIMATION}/built`;
const TARGET = "wasm32-unknown-unknown";

function buildPlayer() {
  return build({
    entryPoints: [
      { in: `${ANIMATION}/player/main.js`, out: "player" },
      { in: `${ANIMATION}/player/styles/main.css`, out: "player" },
    ],
    outdir: BUILT,
    bundle: true,
    format: "esm",
    minify: true,
    charset: "utf8",
  });
}

/** The module holds the name of each file that may panic, which must not tell where it was built. */
function pathFlags() {
  const sources = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const folders = [resolve("."), ...readdirSync(sources).map((registry) => join(sources, registry))];
  return folders.map((folder) => `--remap-path-prefix=${folder}=`);
}

function buildModule() {
  const folder = "target/wasm";
  execFileSync("cargo", ["fetch", "--locked", "--target", TARGET], { stdio: "inherit" });
  execFileSync(
    "cargo",
    ["build", "--locked", "-p", "unchoose-web", "--profile", "web", "--target", TARGET, "--target-dir", folder],
    { stdio: "inherit", env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: pathFlags().join("\x1f") } },
  );
  writeFileSync(`${BUILT}/playground.wasm`, readFileSync(`${folder}/${TARGET}/web/unchoose_web.wasm`));
}

const part = process.argv[2];
if (part !== "module") await buildPlayer();
if (part !== "player") buildModule();
