// Fingers, keyboards, the clipboard and sound, as a browser gives them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { devices } from "playwright-core";
import { Game } from "./driver.js";
import { CLIPBOARD, PEOPLE, browser, site } from "./fixture.js";

const PHONE = { viewport: { width: 390, height: 664 }, userAgent: devices["Pixel 7"].userAgent, isMobile: true, hasTouch: true };
const TOUCH_SCREENS = {
  phone: PHONE,
  // An iPad says that it is a Mac.
  iPad: { viewport: { width: 1024, height: 768 }, userAgent: devices["Desktop Safari"].userAgent, hasTouch: true },
  "touch laptop": { userAgent: devices["Desktop Chrome"].userAgent, hasTouch: true },
};

for (const [device, options] of Object.entries(TOUCH_SCREENS)) {
  test(`a name is typed and pasted by touch: ${device}`, async () => {
    const game = await Game.open(browser, `${site.url}?${PEOPLE}`, { ...options, ...CLIPBOARD });
    const { keyboard } = game.page;
    for (const label of ["Menu", "Save"]) await game.press(label);
    const field = game.page.getByLabel("Name");
    assert.ok(await field.evaluate((input) => input === document.activeElement), "it has the focus as it opens");

    // A touch keyboard sends text, and no keys.
    await keyboard.insertText("Förd ");
    await game.page.evaluate(() => navigator.clipboard.writeText("at dawn"));
    await keyboard.press("Control+V");
    const { x, y, height } = await field.boundingBox();
    await game.swipe([[x + 12, y + height / 2]]);
    await keyboard.type("The ");
    assert.equal(await field.inputValue(), "The Förd at dawn", "a tap places the caret");

    await game.settle();
    await game.press("Save it");
    assert.ok(await game.page.evaluate(() => localStorage["serried/saves/The Förd at dawn.json"]));
    assert.deepEqual([await field.count(), game.errors], [0, []]);
  });
}

test("a phone's panel scrolls down to the dice and back to the orders", async () => {
  const game = await Game.open(browser, `${site.url}?level=first-battle&seed=1&players=human,rush`, PHONE);
  let probe = await game.probe();
  while (probe.battle.state.turn < 3) probe = await game.playPhase();
  const [x, y] = probe.widgets["End moves"] ?? probe.widgets["End shooting"];
  const flick = (direction) => game.swipe([-60, 0, 60].map((pixels) => [x, y - 180 + direction * pixels]));
  const shown = async () => Object.keys((await game.probe()).widgets);
  const atTheTop = await shown();

  // The panel holds about one roll, so any one flick may stop between two.
  const passed = [];
  for (let count = 0; count < 4; count++) {
    await flick(-1);
    passed.push(...(await shown()));
  }
  const furtherDown = await shown();
  assert.ok(passed.some((name) => name.startsWith("line ") && !atTheTop.includes(name)), "older rolls came into view");
  assert.ok(atTheTop.some((name) => !furtherDown.includes(name)), "the orders went out of view");
  for (let count = 0; count < 6; count++) await flick(1);
  assert.deepEqual(await shown(), atTheTop);
});

test("a finger or a wheel that is over a text field still scrolls its panel", async () => {
  const game = await Game.open(browser, site.url, PHONE);
  for (const label of ["Editor", "Terms"]) await game.press(label);
  const title = game.page.getByLabel("Title");
  const heightOfTitle = async () => (await game.probe()).widgets.Title[1];
  const { x, y, height } = await title.boundingBox();
  const atFirst = await heightOfTitle();
  await game.swipe([0, 18, 24].map((pixels) => [x + 50, y + height - 5 - pixels]));
  assert.ok(Math.abs(atFirst - 24 - (await heightOfTitle())) <= 2);

  await title.dispatchEvent("wheel", { deltaY: -100 });
  await game.frames(2);
  await game.settle();
  assert.equal(await heightOfTitle(), atFirst);
});

test("a double click on Begin the battle does not end the first phase", async () => {
  const game = await Game.open(browser, site.url);
  await game.press("First battle");
  const [x, y] = await game.find("Begin the battle");
  await game.page.mouse.dblclick(x + 100, y, { delay: 80 });
  const { screen, battle } = await game.settle();
  assert.deepEqual([screen, battle.state.turn, battle.state.phase, battle.steps], ["battle", 1, "move", 1]);
});

test("sound is running after the first click", async () => {
  const prepare = () => {
    window.contexts = [];
    window.AudioContext = class extends AudioContext {
      constructor(options) {
        super(options);
        window.contexts.push(this);
      }
    };
  };
  const game = await Game.open(browser, site.url, { prepare });
  // Playwright's own scripts count as a gesture, so the browser's first refusal is made by hand.
  await game.page.evaluate(() => Promise.all(window.contexts.map((context) => context.suspend())));
  const states = () => game.page.evaluate(() => window.contexts.map((context) => context.state));
  assert.deepEqual(await states(), ["suspended"]);
  await game.press("First battle");
  await game.page.waitForFunction(() => window.contexts[0].state === "running");
});

test("a link is said to be copied only when it was", async () => {
  const prepare = () => (navigator.clipboard.writeText = () => Promise.reject(new Error("denied")));
  const game = await Game.open(browser, `${site.url}?${PEOPLE}`, { prepare });
  const offered = [];
  game.page.on("dialog", (dialog) => (offered.push(dialog.defaultValue()), dialog.dismiss()));
  for (const label of ["Menu", "Share", "Copy link"]) await game.press(label);
  assert.deepEqual([offered.length, (await game.probe()).notice], [1, null]);
  assert.ok(offered[0].startsWith(`${site.url}#battle=`));
});
