// Fingers, keyboards, the clipboard and sound, as a browser gives them.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { devices } from "playwright-core";
import { Game, launch } from "./driver.js";
import { serve } from "./site.js";

const PEOPLE = "level=first-battle&seed=2&players=human,human";
let browser, site;

before(async () => ([browser, site] = await Promise.all([launch(0.5), serve()])));
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(async () => {
  await browser.close();
  site.close();
});

const PHONE = { viewport: { width: 390, height: 664 }, userAgent: devices["Pixel 7"].userAgent, isMobile: true, hasTouch: true };
const TOUCH_SCREENS = {
  phone: PHONE,
  // An iPad says that it is a Mac.
  iPad: { viewport: { width: 1024, height: 768 }, userAgent: devices["Desktop Safari"].userAgent, hasTouch: true },
  "touch laptop": { userAgent: devices["Desktop Chrome"].userAgent, hasTouch: true },
};

for (const [device, options] of Object.entries(TOUCH_SCREENS)) {
  test(`a name is typed and pasted by touch on a ${device}`, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const game = await Game.open(browser, `${site.url}?${PEOPLE}`, { ...options, permissions });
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
  for (let phase = 0; phase < 3; phase++) await game.playPhase();
  const [x, y] = await game.find("End moves");
  const flick = (direction) => game.swipe([-70, 0, 70].map((pixels) => [x, y - 140 + direction * pixels]));
  const shown = async () => Object.keys((await game.probe()).widgets);
  assert.ok((await shown()).includes("Next unit"));

  for (let count = 0; count < 4; count++) await flick(-1);
  assert.ok(!(await shown()).includes("Next unit") && (await shown()).some((name) => name.startsWith("line ")));
  for (let count = 0; count < 6; count++) await flick(1);
  assert.ok((await shown()).includes("Next unit"));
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
