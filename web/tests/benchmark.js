// The game's own time in the browser, from the probe's stopwatch: node tests/benchmark.js
import { Game, launch, probed, SOFTWARE_RENDERING } from "./driver.js";
import { serve } from "./site.js";

/** Enough for the armies to meet, and the camera to close in on their melees. */
const FRAMES = 1000;
const THINKERS = ["pitched-battle", "river-crossing", "deep-and-wide", "men-and-giants", "massed-divisions", "bridge-of-shields"];
// The renderer stands in for a graphics card, so it must not take the core from under the stopwatch.
const YIELDING = "--gpu-launcher=nice -n 19";
const [browser, site] = await Promise.all([launch(0.5, [...SOFTWARE_RENDERING, YIELDING]), serve()]);
const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)].toFixed(1);

// A battle between two computers never sleeps, so each is started from an open page and not waited for.
async function watch(level, players, speed) {
  const game = await Game.open(browser, site.url);
  await game.page.evaluate((speed) => (localStorage["serried/settings.json"] = JSON.stringify({ format: 1, speed })), speed);
  await game.page.goto(probed(`${site.url}?level=${level}&seed=1&players=${players}`));
  await game.until(({ battle }) => battle);
  return game;
}

const grand = await watch("grand-battle", "rush,rush", 1);
// The page keeps every account by itself, since asking for each would also compete with it.
const accounts = await grand.page.evaluate((wanted) => new Promise((resolve) => {
  const kept = [];
  Object.defineProperty(window, "serriedProbe", {
    set(account) {
      if (kept.push(account) === wanted) resolve(kept);
    },
  });
}), FRAMES);
const frames = accounts.map((account) => JSON.parse(account).milliseconds);
const parts = { "a frame": ["driving", "table", "panels"], "the rules": ["driving"], "the table": ["table"], "the panels": ["panels"] };
for (const [name, keys] of Object.entries(parts)) {
  const times = frames.map((frame) => keys.reduce((sum, key) => sum + frame[key], 0));
  console.log(`grand-battle, animated, ${name}: ${percentile(times, 0.5)} ms at the median, and 95% within ${percentile(times, 0.95)} ms`);
}
await grand.page.close();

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
