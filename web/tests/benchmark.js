// The game's own time in the browser, from the probe's stopwatch: node tests/benchmark.js
import { execFileSync } from "node:child_process";
import { Game, launch, probed } from "./driver.js";
import { serve } from "./site.js";

/** Enough for the armies to meet, and the camera to close in on their melees. */
const FRAMES = 1000;
const PARTS = { "a frame": ["driving", "table", "panels"], "the rules": ["driving"], "the table": ["table"], "the panels": ["panels"] };
const THINKERS = ["pitched-battle", "river-crossing", "deep-and-wide", "men-and-giants", "massed-divisions", "bridge-of-shields"];
const [browser, site] = await Promise.all([launch(0.5), serve()]);
const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)].toFixed(1);

// A battle between two computers never sleeps, so each is started from an open page and not waited for.
async function watch(level, players, speed) {
  const game = await Game.open(browser, site.url);
  await game.page.evaluate((speed) => (localStorage["serried/settings.json"] = JSON.stringify({ format: 1, speed })), speed);
  await game.page.goto(probed(`${site.url}?level=${level}&seed=1&players=${players}`));
  await game.until(({ battle }) => battle);
  return game;
}

/** Software rendering stands in for a graphics card, which would not take the core from under the stopwatch. */
async function makeTheRendererYield() {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const renderer = processInfo.find(({ type }) => type === "GPU");
  execFileSync("chrt", ["--all-tasks", "--idle", "--pid", "0", String(renderer.id)]);
}

/** Runs in the page, since asking for each frame's account would compete with it too. */
function keepAccounts(wanted) {
  const kept = [];
  return new Promise((resolve) => {
    const set = (account) => kept.push(account) === wanted && resolve(kept);
    Object.defineProperty(window, "serriedProbe", { set });
  });
}

async function timeFrames(conditions) {
  const game = await watch("grand-battle", "rush,rush", 1);
  const accounts = await game.page.evaluate(keepAccounts, FRAMES);
  const frames = accounts.map((account) => JSON.parse(account).milliseconds);
  console.log(`grand-battle, animated, ${conditions}`);
  for (const [name, keys] of Object.entries(PARTS)) {
    const times = frames.map((frame) => keys.reduce((sum, key) => sum + frame[key], 0));
    console.log(`  ${name}: ${percentile(times, 0.5)} ms at the median, and 95% within ${percentile(times, 0.95)} ms`);
  }
  await game.page.close();
}

await timeFrames("with the renderer competing for the same cores");
await makeTheRendererYield();
await timeFrames("with the renderer at idle priority");

const all = [];
for (const level of THINKERS) {
  const game = await watch(level, "hard,rush", 0);
  const turns = Object.values((await game.until(({ screen }) => screen === "result")).milliseconds.turns).slice(1);
  console.log(`${level}: hard's slowest turn takes ${Math.max(...turns).toFixed(0)} ms`);
  all.push(...turns);
  await game.page.close();
}
console.log(`95% of hard's ${all.length} turns take ${percentile(all, 0.95)} ms or less`);
await browser.close();
site.close();
