// Writes a picture of every screen: node tests/screenshots.js [FOLDER] [WIDTHxHEIGHT]
import { Game, launch } from "./driver.js";
import { serve } from "./site.js";

const [folder = "../target/screenshots", size = "1600x900"] = process.argv.slice(2);
const [width, height] = size.split("x").map(Number);
const [browser, site] = await Promise.all([launch(1), serve()]);

let game = await Game.open(browser, site.url, { viewport: { width, height } });
const shoot = (name) => game.page.screenshot({ path: `${folder}/${name}.png` });
async function visit(...labels) {
  for (const label of labels) {
    await game.press(label);
    await shoot(label.toLowerCase().replaceAll(" ", "-"));
    await game.press("Close");
  }
}

await shoot("title");
await visit("Rules", "Settings", "Credits");
for (const label of ["Campaigns", "A Summer in Arms", "Begin the campaign", "Army"]) {
  await game.press(label);
  await shoot(label.toLowerCase().replaceAll(" ", "-"));
}
for (const label of ["Leave", "Back", "Play"]) await game.press(label);
await shoot("picker");
await game.press("Across the Wend");
await shoot("briefing");
await game.press("Begin the battle");
await shoot("deployment");
await game.page.close();

game = await Game.open(browser, `${site.url}?level=first-battle&seed=3`, { viewport: { width, height } });
await game.pickUp("greycoats", [0.8, 5.5]);
await game.settle();
await shoot("move");
await game.page.mouse.up();
let probe = await game.settle();
await visit("Menu");
await game.press("Menu");
await visit("Save");
for (let phase = 1; probe.screen === "battle"; phase++) {
  probe = await game.playPhase();
  const attack = Object.values(probe.battle.units).flatMap(({ offers }) => offers).find(({ target }) => target);
  if (attack && phase < 6) {
    await game.press(attack.unit);
    await game.hover(attack.target);
    await shoot(`odds-to-${attack.order}`);
  }
}
await shoot("result");
await game.press("Watch the replay");
await shoot("replay");

await game.page.close();

game = await Game.open(browser, `${site.url}?level=under-the-shields&seed=1`, { viewport: { width, height } });
for (const label of ["second", "Formation", "Tortoise"]) await game.press(label);
await shoot("formation-picker");
for (const label of ["Menu", "Title screen", "Drill ground"]) probe = await game.press(label);
// A phone shows one of its panels at a time.
if (probe.widgets["The fight"]) await game.press("The fight");
for (const label of ["× 1,000", "Fight"]) await game.press(label);
await shoot("drill-ground");
if (probe.widgets["The troops"]) await game.press("The troops");

const tours = {
  "quick-battle": ["Back", "Quick battle"],
  editor: ["Edit"],
  lab: ["To the lab", "100", "Fight"],
  share: ["Back", "Share"],
  "club-night": ["Close", "Back", "Club night"],
};
for (const [name, labels] of Object.entries(tours)) {
  for (const label of labels) await game.press(label);
  await shoot(name);
}
for (const level of ["men-and-giants", "massed-divisions", "bridge-of-shields"]) {
  await game.page.close();
  game = await Game.open(browser, `${site.url}?level=${level}&seed=1`, { viewport: { width, height } });
  await game.press("Hint");
  await shoot(level);
}

await browser.close();
site.close();
