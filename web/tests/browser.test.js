import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Game, launch } from "./driver.js";
import { PEOPLE, browser, site } from "./fixture.js";
import { binary } from "./server.js";
import { dist } from "./site.js";

const native = (...args) => execFileSync(binary, args, { encoding: "utf8" });
const scratch = mkdtempSync(join(tmpdir(), "serried-"));
after(() => rmSync(scratch, { recursive: true }));

async function checkedNatively(game) {
  const record = join(scratch, "from-the-browser.json");
  writeFileSync(record, await game.page.evaluate(() => localStorage["serried/autosave.json"]));
  return native("check", record).match(/hash (\w+)/)[1];
}

test("first-battle is played with the mouse from the title screen to its result", async () => {
  const game = await Game.open(browser, site.url);
  await game.press("First battle");
  let probe = await game.press("Begin the battle");
  while (probe.screen === "battle") probe = await game.playPhase();
  assert.equal(probe.screen, "result");
  assert.equal(await checkedNatively(game), probe.battle.hash);
  const { steps } = JSON.parse(await game.page.evaluate(() => localStorage["serried/autosave.json"]));
  assert.ok(steps.some(({ order }) => order.order === "move" && order.unit === "greycoats"));

  probe = await game.press("Rematch, sides swapped");
  assert.deepEqual([probe.battle.state.turn, probe.battle.state.side, probe.battle["awaits-order"]], [1, "blue", true]);
  assert.deepEqual(game.errors, []);
});

test("orders are given by touch at 1024 × 768, previewed on the first tap and made on the second", async () => {
  const options = { viewport: { width: 1024, height: 768 }, hasTouch: true };
  const game = await Game.open(browser, `${site.url}?level=first-battle&seed=1&players=human,idle`, options);
  const unit = async (id) => (await game.probe()).battle.state.units[id];

  await game.press("greycoats");
  await game.press("greycoats", [0, 5]);
  assert.deepEqual((await unit("greycoats")).at, [17, 4]);
  await game.press("greycoats", [0, 5]);
  assert.ok(Math.abs((await unit("greycoats")).at[1] - 9) < 0.2);

  await game.drag("ironsides", [0, 15]);
  assert.ok((await unit("ironsides")).at[1] > 14.9);
  await game.drag("facing handle", [3, -2]);
  assert.ok((await unit("ironsides")).facing > 45);
  await game.press("Undo");
  assert.deepEqual((await unit("ironsides")).at, [27.5, 3]);

  await game.press("End moves");
  await game.press("bluecoats");
  assert.equal((await unit("bluecoats")).hits, 0);
  await game.press("bluecoats");
  assert.ok((await unit("bluecoats")).hits > 0);
});

test("in Formations a formation is picked, a volley is summed up and a fireball is aimed", async () => {
  let game = await Game.open(browser, `${site.url}?level=under-the-shields&seed=1&players=human,rush`);
  for (const label of ["first", "Formation", "Phalanx"]) await game.press(label);
  assert.equal((await game.press("Confirm")).battle.state.units.first.formation, "phalanx");
  const { widgets } = await game.press("End moves");
  assert.ok(Object.keys(widgets).some((name) => name.startsWith("each die")));
  assert.deepEqual(game.errors, []);
  await game.page.close();

  game = await Game.open(browser, `${site.url}?level=by-squads&seed=1&players=rush,human`);
  let probe = await game.probe();
  while (probe.battle.state.phase !== "shoot") probe = await game.press("End moves");
  await game.press("Fireball");
  assert.deepEqual((await game.press("warlock", [0, -100])).battle.state.units.warlock.spells, ["fireball"]);
});

test("a hint is followed in Battle Lines, in Divisions and in Shield Wall", async () => {
  for (const level of ["hold-the-pass", "heavies-in-front", "bridge-of-shields"]) {
    const game = await Game.open(browser, `${site.url}?level=${level}&seed=1`);
    const { hint, steps } = (await game.press("Hint")).battle;
    assert.match(hint, /\w+.*\.$/);
    assert.ok((await game.press("Confirm")).battle.steps > steps);
    assert.deepEqual(game.errors, []);
    await game.page.close();
  }
});

test("the Drill ground shows that plate makes a charge on pikes possible", async () => {
  const game = await Game.open(browser, site.url, { viewport: { width: 1100, height: 720 } });
  for (const label of ["Drill ground", "× 1,000", "Armour more", "Armour more", "× 1,000"]) await game.press(label);
  const [plate, chain] = (await game.probe()).drill.findings;
  assert.deepEqual([plate.battles, chain.battles], [1000, 1000]);
  assert.ok(plate.wins[0] > 3 * chain.wins[0]);
  assert.ok((await game.press("Fight")).drill.winner);
});

test("serried.html plays from a file, with nothing beside it", async () => {
  const alone = join(scratch, "serried.html");
  copyFileSync(new URL("serried.html", dist), alone);
  const game = await Game.open(browser, pathToFileURL(alone).href, { offline: true });
  await game.press("First battle");
  await game.press("Begin the battle");
  assert.equal((await game.drag("greycoats", [0, 4])).battle.state.units.greycoats.moved, true);
  assert.deepEqual(game.errors, []);
});

test("a battle has the same hash natively and in the browser", async () => {
  for (const [level, players] of [["river-crossing", "normal,random"], ["hold-the-hill", "rush,normal"], ["by-squads", "normal,rush"], ["raw-levy", "easy,normal"], ["heavies-in-front", "hard,rush"], ["jaws-for-an-ogre", "normal,rush"]]) {
    const record = join(scratch, `${level}.json`);
    const { hash } = JSON.parse(native("run", level, "--seed", "7", "--players", players, "--json", "--save", record));
    const game = await Game.open(browser, `${site.url}?level=${level}&seed=7&players=${players}`);
    assert.equal((await game.until(({ screen }) => screen === "result")).battle.hash, hash);
    assert.equal(await checkedNatively(game), hash);

    await game.page.evaluate((text) => (localStorage["serried/saves/Native.json"] = text), execFileSync("cat", [record], { encoding: "utf8" }));
    await game.press("Title screen");
    await game.press("Saved battles");
    assert.equal((await game.press("Load")).battle.hash, hash);
    await game.page.close();
  }
});

test("a clicker alone runs a lesson, and nothing on it loses the place", async () => {
  const game = await Game.open(browser, `${site.url}?show=`);
  const click = async (key) => (await game.key(key)).show;
  const first = await click("PageDown");
  const seen = [first];
  while (seen.length < first.slides) seen.push(await click("PageDown"));
  assert.deepEqual(seen.map(({ slide }) => slide), seen.map((_, index) => index + 1));
  assert.ok(seen.some(({ counted }) => counted), "the odds of the choices were counted");

  const place = ({ slide, caption, hash }) => ({ slide, caption, hash });
  const before = place(seen.at(-2));
  assert.deepEqual(place(await click("PageUp")), before);
  assert.deepEqual([(await click(".")).blank, (await click("b")).blank], [true, false]);
  for (const key of ["F5", "Escape", "F5"]) assert.deepEqual(place(await click(key)), before);
  await game.reload();
  assert.deepEqual(place((await game.probe()).show), before);

  assert.equal((await game.key("t")).screen, "battle");
  assert.deepEqual(place(await click("PageUp")), before);
  await game.page.close();
});

test("Print makes the page itself the printout", async () => {
  const game = await Game.open(browser, `${site.url}?${PEOPLE}`);
  for (const label of ["Menu", "Print", "Handout"]) await game.press(label);
  await game.page.emulateMedia({ media: "print" });
  assert.match(await game.page.locator("h1:visible").first().innerText(), /First Battle/);
  assert.equal(await game.page.locator("canvas:visible, iframe").count(), 0);
  await game.page.close();
});

test("a reference sheet is one page of A4 or of Letter", async () => {
  const page = await browser.newPage();
  for (const book of ["pike-and-shot", "formations", "battle-lines", "divisions", "shield-wall"]) {
    const sheet = join(scratch, "sheet.html");
    native("print", book, "--out", sheet);
    await page.goto(pathToFileURL(sheet).href);
    for (const format of ["A4", "Letter"]) {
      assert.equal((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\n/g).length, 1, `${book}, ${format}`);
    }
  }
  await page.close();
});

test("a bad link and a damaged autosave are explained", async () => {
  const game = await Game.open(browser, `${site.url}?level=frist-battle`);
  assert.match((await game.probe()).notice, /did you mean "first-battle"/);
  await game.page.evaluate(() => (localStorage["serried/autosave.json"] = '{"format": 1, "se'));
  await game.reload();
  assert.match((await game.press("Continue")).notice, /autosave is damaged.*the text is cut off/s);
});

test("a download that is cut short says so, and offers to reload", async () => {
  const page = await browser.newPage();
  await page.route("**/*.bin", async (route) => {
    const whole = await (await route.fetch()).body();
    await route.fulfill({ body: whole.subarray(0, whole.length / 2) });
  });
  await page.goto(site.url);
  assert.match(await page.getByText("could not be loaded").innerText(), /unexpected EOF/);
  assert.ok(await page.getByRole("button", { name: "Reload" }).isVisible());
});

test("without WebGL2 the page says so plainly", async () => {
  const bare = await launch(1, ["--disable-webgl2"]);
  try {
    const page = await bare.newPage();
    await page.goto(site.url);
    assert.match(await page.getByText("needs WebGL2").innerText(), /Try a current/);
  } finally {
    await bare.close();
  }
});
