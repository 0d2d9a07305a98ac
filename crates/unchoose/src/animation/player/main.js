// Starts the page: a recorded search, a watched program, or the playground.

import { readAddress } from "./address.js";
import { byId } from "./dom.js";
import { Player, drawTitle } from "./player.js";
import { Engine } from "./playground/engine.js";
import { Playground } from "./playground/playground.js";
import { RecordedSearch } from "./recorded.js";
import { unpacked } from "./unpack.js";
import { fitPageTo } from "./watched/page.js";
import { WatchedSearch } from "./watched/search.js";

/** @import { Offer } from "./playground/link.js" */
/** @import { Recording } from "./recorded.js" */

/** @type {{recorded: Recording} | {watched: string} | {live: Offer & {module: string}}} */
const page = JSON.parse(byId("data").textContent ?? "");
const player = new Player();

/** @returns {Promise<(keys: URLSearchParams, step: number) => void>} What shows the view of an address. */
async function load() {
  if ("recorded" in page) {
    drawTitle(page.recorded.title);
    const search = await RecordedSearch.of(page.recorded);
    return (_, step) => player.show(search, [], step);
  }
  if ("watched" in page) {
    const run = await unpacked(page.watched).json();
    const search = new WatchedSearch(run);
    fitPageTo(run, (step) => player.jumpAndShow(search.numbers[step] ?? Infinity));
    return (_, step) => player.show(search, [], step);
  }
  const playground = new Playground(await Engine.load(page.live.module), page.live, player);
  return (keys, step) => playground.follow(keys, step);
}

/** @param {unknown} cause */
function apologise(cause) {
  byId("trouble").hidden = false;
  byId("trouble").textContent = `This browser couldn't run the page: ${cause}`;
}

addEventListener("error", ({ error }) => error && apologise(error));
addEventListener("unhandledrejection", ({ reason }) => apologise(reason));

// In a notebook the page has no address, and the link would lead to the notebook's.
byId("reopening").hidden = location.protocol === "about:";

const show = await load();

function followAddress() {
  player.address.forget();
  const { keys, step } = readAddress();
  show(keys, step);
}

addEventListener("hashchange", followAddress);
followAddress();
