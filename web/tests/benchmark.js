// The game's own time in the browser, from the probe's stopwatch: node tests/benchmark.js
import { Game, launch, serve } from "./driver.js";

const THINKERS = ["pitched-battle", "river-crossing", "deep-and-wide", "men-and-giants", "massed-divisions", "bridge-of-shields"];
const [browser, site] = await Promise.all([launch(0.25), serve()]);
const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)].toFixed(1);

const grand = await Game.open(browser, `${site.url}?level=grand-battle&seed=1&players=human,human`, { viewport: { width: 1600, height: 900 } });
for (const label of ["Menu", "Settings", "Normal", "Close", "Menu", "Players", "Red player", "Rush", "Blue player", "Rush"]) await grand.press(label);
await grand.page.mouse.click(...(await grand.find("Close")));
const frames = new Map();
await grand.until(({ frame, milliseconds: { driving, table, panels } }) => frames.set(frame, driving + table + panels).size >= 600);
console.log(`grand-battle, animated: a frame takes ${percentile([...frames.values()], 0.5)} ms, and 95% take ${percentile([...frames.values()], 0.95)} ms or less`);
await grand.page.close();

const all = [];
for (const level of THINKERS) {
  const game = await Game.open(browser, `${site.url}?level=${level}&seed=1&players=hard,rush`);
  const turns = Object.values((await game.until(({ screen }) => screen === "result")).milliseconds.turns).slice(1);
  console.log(`${level}: hard's slowest turn takes ${Math.max(...turns).toFixed(0)} ms`);
  all.push(...turns);
  await game.page.close();
}
console.log(`95% of hard's ${all.length} turns take ${percentile(all, 0.95)} ms or less`);
await browser.close();
site.close();
