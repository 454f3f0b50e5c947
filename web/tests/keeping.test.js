// Nothing is lost to a reload, another tab, full storage or a bad connection.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "./driver.js";
import { PEOPLE, browser, site } from "./fixture.js";
import { serve } from "./site.js";

test("Continue survives a reload, and a save replays", async () => {
  const game = await Game.open(browser, `${site.url}?${PEOPLE}`);
  const { hash } = (await game.drag("forlorn", [3, 4])).battle;
  await game.reload();
  assert.equal((await game.press("Continue")).battle.hash, hash);

  for (const label of ["Save", "Save it", "OK", "Menu", "Saved battles"]) await game.press(label);
  assert.equal((await game.press("Replay")).battle["steps-shown"], 0);
  assert.equal((await game.press("Forward")).battle["steps-shown"], 2);
});

test("two tabs keep both their battles, and full storage is reported", async () => {
  const one = await Game.open(browser, `${site.url}?${PEOPLE}`);
  const { hash } = (await one.drag("greycoats", [0, 4])).battle;
  const two = await one.inAnotherTab(`${site.url}?level=raw-levy&seed=1`);
  for (const label of ["Menu", "Saved battles"]) await two.press(label);
  assert.equal((await two.press("Load")).battle.hash, hash);

  await two.drag("ironsides", [0, 4]);
  await two.page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size >= 1; ) {
      try {
        localStorage[`filler ${count++}`] = "x".repeat(size);
      } catch {
        size >>= 1;
      }
    }
  });
  assert.match((await two.drag("forlorn", [0, 4])).notice, /storage is full/);
});

test("a backup from one browser is restored in another, through an input that is in the page", async () => {
  const home = await Game.open(browser, `${site.url}?${PEOPLE}`);
  const { hash } = (await home.drag("greycoats", [0, 4])).battle;
  for (const label of ["Save", "Save it", "OK", "Menu", "Saved battles"]) await home.press(label);
  const backup = await home.download("Back up everything");
  await home.page.close();

  const away = await Game.open(browser, site.url);
  await away.press("Saved battles");
  const chooser = await away.upload("Restore a backup", "backup.json", backup);
  assert.ok(await chooser.element().evaluate((input) => input.isConnected));
  assert.match((await away.until(({ notice }) => notice)).notice, /^Restored 2 files/);
  await away.reload();
  assert.equal((await away.press("Continue")).battle.hash, hash);
});

test("the page asks to keep its storage, and warns a Safari that will not", async () => {
  const prepare = () => {
    Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
    navigator.storage.persist = async () => ((window.hasAsked = true), false);
  };
  const game = await Game.open(browser, `${site.url}?${PEOPLE}`, { prepare });
  await game.drag("greycoats", [0, 4]);
  assert.match((await game.until(({ notice }) => notice)).notice, /seven days.*Back up everything/);
  assert.ok(await game.page.evaluate(() => window.hasAsked));
});

test("the site can be installed, takes up a new version, and starts with its server stopped", async () => {
  const own = await serve();
  const game = await Game.open(browser, own.url);
  const kept = () => game.page.evaluate(async () => (await navigator.serviceWorker.ready, caches.keys()));
  const [first] = await kept();
  const session = await game.page.context().newCDPSession(game.page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  const icon = await game.page.locator("link[rel=apple-touch-icon]").getAttribute("href");
  assert.equal((await (await game.page.request.get(own.url + icon)).body()).toString("latin1", 1, 4), "PNG");

  own.publishAnother();
  await game.reload();
  await game.page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  while ((await kept()).includes(first)) await game.frames(5);
  assert.match((await kept()).join(), /^[^,]*another-serried[^,]*$/);

  own.close();
  await game.page.goto(`${own.url}?${PEOPLE}&probe`);
  await game.started();
  assert.equal((await game.drag("greycoats", [0, 4])).battle.state.units.greycoats.moved, true);
});

test("a second visit starts although the host redirects index.html, or stalls after its headers", async () => {
  const own = await serve();
  try {
    const game = await Game.open(browser, `${own.url}index.html`);
    await game.page.waitForFunction(() => navigator.serviceWorker.controller);
    for (const change of [() => {}, own.stall]) {
      change();
      await game.page.goto(`${own.url}index.html?probe`);
      await game.started();
      assert.equal((await game.probe()).screen, "title");
    }
  } finally {
    own.close();
  }
});
