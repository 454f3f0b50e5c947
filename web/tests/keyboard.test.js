// The keyboard alone, with no pointer event at all.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "./driver.js";
import { browser, site } from "./fixture.js";

async function tabTo(game, name) {
  for (let presses = 0; presses < 30; presses++) {
    const { widgets } = await game.key("Tab");
    if (widgets.focus && String(widgets.focus) === String(widgets[name])) return;
  }
  assert.fail(`Tab never came to ${name}`);
}

/** Attacks with whoever can, and takes the rest toward the nearest enemy with the cursor. */
async function playPhase(game) {
  const moment = ({ battle: { state } }) => `${state.turn} ${state.side} ${state.phase} ${state.winner}`;
  let probe = await game.probe();
  const start = moment(probe);
  for (const id of Object.keys(probe.battle.units)) {
    const { units, state } = probe.battle;
    if (moment(probe) !== start) return probe;
    const [offer] = units[id].offers;
    if (state.units[id].side !== state.side || !(offer || units[id]["may-move"])) continue;
    while (probe.battle.selected[0] !== id) probe = await game.key("n");
    const key = { charge: "c", shoot: "s", "turn-to-face": "t", reload: "r" }[offer?.order];
    if (key) {
      probe = await game.key(key);
    } else {
      await game.key("m");
      const enemies = Object.keys(units).filter((other) => state.units[other].side !== state.side);
      const ways = enemies.map((enemy) => units[enemy].pixel.map((at, axis) => at - units[id].pixel[axis]));
      const [[right, down]] = ways.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
      for (const [pixels, less, more] of [[right, "ArrowLeft", "ArrowRight"], [down, "ArrowUp", "ArrowDown"]]) {
        for (let gone = 20; gone < Math.abs(pixels); gone += 20) await game.page.keyboard.press(pixels < 0 ? less : more);
      }
      await game.frames(2);
      probe = await game.settle();
    }
    if (probe.widgets.Confirm) probe = await game.key("Enter");
  }
  if (moment(probe) !== start) return probe;
  while (probe.battle.selected.length) probe = await game.key("Escape");
  probe = await game.key("Enter");
  return probe.dialog === "hold-fire" ? game.key("Enter") : probe;
}

/** The title screen draws its own seed, so the page's randomness is fixed to make it the same battle each time. */
function fixRandomness() {
  let state = 1;
  crypto.getRandomValues = (bytes) => bytes.set(bytes.map(() => (state = (state * 75 + 74) % 65537))) ?? bytes;
}

test("the first battle is played from the title screen to its result by keys alone", async () => {
  const game = await Game.open(browser, site.url, { prepare: fixRandomness });
  await tabTo(game, "First battle");
  assert.equal((await game.key("Enter")).screen, "briefing");
  await game.key("Enter");
  await game.key("0");
  let probe = await game.key("a");
  assert.equal(probe.battle.steps, 2, "the whole army advances in one order");
  for (let phase = 0; probe.screen === "battle"; phase++) {
    assert.ok(phase < 40, "the battle ends");
    probe = await playPhase(game);
  }
  assert.ok(probe.screen === "result" && probe.battle.state.winner);
  await tabTo(game, "Title screen");
  assert.deepEqual([(await game.key("Enter")).screen, game.errors], ["title", []]);
});

test("Tab goes into a real text field and out of it again", async () => {
  const game = await Game.open(browser, site.url);
  await tabTo(game, "Quick battle");
  await game.key("Enter");
  await tabTo(game, "Field number");
  const field = game.page.getByLabel("Field number");
  await game.page.keyboard.type("77");
  assert.equal(await field.inputValue(), "77");
  const { widgets } = await game.key("Tab");
  assert.ok(await field.evaluate((input) => input !== document.activeElement));
  assert.ok(widgets.focus && String(widgets.focus) !== String(widgets["Field number"]));
});
