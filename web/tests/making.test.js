// Making and sharing battles.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Game, launch, probed } from "./driver.js";
import { CLIPBOARD, PEOPLE, browser, site } from "./fixture.js";

async function copyLink(game) {
  for (const label of ["Menu", "Share", "Copy link"]) await game.press(label);
  return game.page.evaluate(() => navigator.clipboard.readText());
}

async function playTurn(game, side) {
  let probe = await game.probe();
  assert.equal(probe.battle.state.side, side);
  while (probe.battle.state.side === side) probe = await game.playPhase();
  return probe;
}

test("a level is built in the editor, saved, opened again and played", async () => {
  const game = await Game.open(browser, site.url, { viewport: { width: 1024, height: 700 } });
  const click = async (east, south) => {
    const [x, y] = await game.find("Table");
    await game.page.mouse.click(x + east, y + south);
    return game.settle();
  };
  for (const label of ["Editor", "Ground", "Hill"]) await game.press(label);
  for (const [east, south] of [[-60, -40], [60, -40], [70, 40], [-50, 50], [-60, -40]]) await click(east, south);
  for (const label of ["Terms", "Victory", "Hold places", "Units", "Cavalry"]) await game.press(label);
  const [[x, y], [footX, footY]] = [await game.find("Table"), await game.find("red-infantry1")];
  assert.match((await click(footX - x + 40, footY - y)).editor.complaint, /would overlap/);
  await game.press("Undo");
  await game.press("Cavalry");
  const { editor } = await click(-150, 150);
  assert.equal(editor.complaint, null);
  assert.match(editor.text, /kind = "hold"/);

  const text = `\uFEFF# Ours\r\n${(await game.download("Save")).replaceAll("\n", "\r\n")}`;
  await game.upload("Open", "ours.toml", text);
  await game.until((probe) => probe.editor.text === `# Ours\n${editor.text}`);
  await game.settle();
  await game.press("Play it");
  const { state } = (await game.drag("red-cavalry1", [0, 5])).battle;
  assert.deepEqual([state.units["red-cavalry1"].moved, Object.keys(state.places)], [true, ["Hill 1"]]);
  assert.deepEqual(game.errors, []);
});

test("a dropped level opens at its briefing, and a dropped picture is explained", async () => {
  const game = await Game.open(browser, site.url);
  const drop = (name, bytes) =>
    game.page.evaluate(([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.getElementById("serried").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, [name, [...bytes]]);
  await drop("map.png", [0x89, 0x50]);
  assert.match((await game.until(({ notice }) => notice)).notice, /map.png is a picture/);
  await drop("levy.toml", await readFile(new URL("../../levels/raw-levy.toml", import.meta.url)));
  await game.until(({ screen }) => screen === "briefing");
});

test("a battle passes between two pages by link, and a cut-off link says so", async () => {
  const red = await Game.open(browser, `${site.url}?${PEOPLE}`, CLIPBOARD);
  const { hash } = (await playTurn(red, "red")).battle;
  const link = await copyLink(red);
  assert.ok(link.startsWith(`${site.url}#battle=`) && link.length < 2000);

  const blue = await Game.open(browser, link, CLIPBOARD);
  assert.equal((await blue.probe()).battle.hash, hash);
  const reply = await playTurn(blue, "blue");
  // Only the fragment changes, so it is the page that must load itself again.
  const back = probed(await copyLink(blue));
  await Promise.all([red.page.waitForEvent("load"), red.page.goto(back)]);
  await red.until(({ battle }) => battle?.hash === reply.battle.hash);

  const torn = await Game.open(browser, link.slice(0, -20));
  assert.match((await torn.probe()).notice, /cut off/);
});

test("a whole battle is played by touch on an upright tablet", async () => {
  const game = await Game.open(browser, site.url, { viewport: { width: 768, height: 1024 }, hasTouch: true });
  for (const label of ["First battle", "Rush"]) await game.press(label);
  let probe = await game.press("Begin the battle");
  while (probe.screen === "battle") probe = await game.playPhase();
  assert.ok(probe.battle.state.winner);
  assert.deepEqual(game.errors, []);
});

test("a phone at a pixel ratio of 3.5 opens a link and gives an order", async () => {
  const link = await copyLink(await Game.open(browser, `${site.url}?${PEOPLE}`, CLIPBOARD));
  const dense = await launch(3.5);
  try {
    const phone = await Game.open(dense, link, { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
    assert.equal((await phone.drag("greycoats", [0, 5])).battle.state.units.greycoats.moved, true);
    assert.deepEqual(phone.errors, []);
  } finally {
    await dense.close();
  }
});

test("the lab charts two variants, replays a battle and saves its figures", async () => {
  const game = await Game.open(browser, site.url, { viewport: { width: 1024, height: 700 } });
  for (const label of ["Play", "Shield Wall", "Bridge of Shields", "Lab", "100", "Fight"]) await game.press(label);
  const [formed, loose] = (await game.probe()).lab.rows;
  assert.deepEqual([formed.battles, loose.battles], [100, 100]);
  assert.ok(formed.wins[0] > loose.wins[0]);
  assert.equal((await game.download("Save CSV")).trim().split("\n").length, 3);
  await game.press("Next orange win");
  assert.ok((await game.press("Watch")).lab["replayed-winner"]);
  for (const label of ["Back to the charts", "Back"]) await game.press(label);
  assert.equal((await game.probe()).screen, "briefing");
});
