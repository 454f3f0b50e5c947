// Pages that play each other through the real server, and phones that vote. None is a secure context.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, afterEach, test } from "node:test";
import { Game, SOFTWARE_RENDERING, launch } from "./driver.js";
import { RESOLVING, startServer, unreliableLine } from "./server.js";

const [browser, server] = await Promise.all([launch(0.5, [...SOFTWARE_RENDERING, ...RESOLVING]), startServer()]);
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => Promise.all([browser.close(), server.close()]));

const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true };

async function giveName(game, name) {
  await game.until((probe) => probe.dialog === "join");
  await game.page.getByLabel("Your name").fill(name);
  await game.settle();
  await game.press("Join");
  return game.until(({ online }) => online.lineup.seats[online.company.seat].name === name);
}

async function join(link, name, options) {
  const game = await Game.open(browser, link, options);
  await giveName(game, name);
  return game;
}

/** With no clipboard, the page shows the link to be copied by hand. */
async function copied(game, button) {
  const shown = game.page.waitForEvent("dialog").then((prompt) => prompt.dismiss().then(() => prompt.defaultValue()));
  await game.press(button);
  return shown;
}

/** Waits until every page shows the server's position, and returns their probes. */
async function agreed(id, games) {
  const { hash } = await server.api(`/${id}`);
  const isThere = (probe) => probe.battle?.hash === hash && probe.battle["steps-shown"] === probe.battle.steps;
  for (const game of games) await game.until(isThere);
  return Promise.all(games.map((game) => game.settle()));
}

test("two pages play to a result with a third watching, through a reload and a dropped connection", async (t) => {
  const line = await unreliableLine(server.port);
  t.after(line.close);
  const ann = await Game.open(browser, line.url);
  assert.equal(await ann.page.evaluate(() => isSecureContext), false);
  await ann.press("Play online");
  await ann.until(({ widgets }) => widgets["New battle"]);
  await ann.press("Back");
  const level = await readFile(new URL("../../levels/first-battle.toml", import.meta.url), "utf8");
  await ann.upload("Open a file", "short.toml", level.replace("turns = 10", "turns = 3"));
  for (const button of ["Play it online", "Create the battle"]) await ann.press(button);
  const id = (await giveName(ann, "Ann")).online.battle;
  const direct = async (button) => (await copied(ann, button)).replace(line.url, server.url);
  const bob = await join(await direct("Copy link for blue"), "<b>Bob</b>");
  const watcher = await Game.open(browser, await direct("Copy link for watchers"), PHONE);
  await ann.until(({ online }) => online.company.present.length === 2 && online.company.watchers === 1);
  await ann.press("Close");

  await bob.press("Chat");
  for (const remark of ["Good luck", "<script>"]) {
    await bob.page.getByLabel("Message").pressSequentially(`${remark}\n`);
    await watcher.until(({ online }) => online?.chat.at(-1)?.text === remark);
  }
  await bob.press("Close");

  // The order arrives and its answer does not, so only the server knows that it was taken.
  line.deafen();
  await ann.pickUp("greycoats", [0, 3]);
  await ann.page.mouse.up();
  await watcher.until(({ battle }) => battle.state.units.greycoats.moved);
  line.cut();
  const inDoubt = await ann.until(({ online }) => online.status.includes("not confirmed"));
  assert.equal(inDoubt.battle.state.units.greycoats.moved, false);
  line.mend();
  const mended = await ann.until(({ online }) => online.settled);
  assert.deepEqual([mended.battle.state.units.greycoats.moved, mended.notice], [true, null]);
  assert.equal((await server.api(`/${id}`)).step, 2);

  for (let phases = 0; !(await server.api(`/${id}`)).winner; phases++) {
    if (phases === 2) {
      await bob.reload();
      assert.doesNotMatch(bob.page.url(), /key=/);
    }
    const probes = await agreed(id, [ann, bob]);
    await [ann, bob][probes.findIndex((probe) => probe.battle["awaits-order"])].playPhase();
  }
  for (const game of [ann, bob, watcher]) await game.until((probe) => probe.screen === "result");
  await agreed(id, [ann, bob, watcher]);
  assert.ok((await server.api(`/${id}`)).events.some(({ event }) => event === "roll"));

  await bob.press("Rematch, sides swapped");
  assert.equal((await bob.until(({ online }) => online && online.battle !== id)).online.company.seat, 0);
  assert.deepEqual([ann, bob, watcher].flatMap((game) => game.errors), []);
});

test("four seats play at once, and a phase ends when the last of its side has ended it", async () => {
  const computers = Object.fromEntries(["astleys-foot", "reserve", "right-wing"].map((seat) => [seat, "normal"]));
  const { id, seats } = await server.api("", { level: "edgehill", commands: true, passing: true, seats: computers });
  const games = [];
  for (const [seat, token] of Object.entries(seats)) games.push(await join(`${server.url}#online=${id}&key=${token}`, seat));
  assert.equal(games.length, 4);

  for (const [first, second] of [games.slice(0, 2), games.slice(2)]) {
    const advance = async (game) => {
      const { online } = await game.until(({ battle }) => battle["awaits-order"] && battle.state.phase === "move");
      await game.press(online.lineup.seats[online.company.seat].title);
      const { battle, notice } = await game.press("Advance");
      assert.ok(Object.entries(battle.units).some(([unit, { led }]) => led && battle.state.units[unit].moved), notice);
    };
    await Promise.all([first, second].map(advance));
    await first.press("End moves");
    assert.match((await first.until(({ online }) => online.status.includes("Waiting"))).online.status, /Waiting for \w/);
    const { side } = await server.api(`/${id}`);
    await second.press("End moves");
    while ((await server.api(`/${id}`)).side === side) {
      for (const game of [first, second]) {
        const { widgets } = await game.settle();
        if (widgets["End shooting"] && (await game.press("End shooting")).widgets["Hold fire"]) await game.press("Hold fire");
      }
    }
  }
  const probes = await agreed(id, games);
  assert.deepEqual(probes.map(({ battle }) => [battle.state.turn, battle["awaits-order"]]), [[2, true], [2, true], [2, false], [2, false]]);
  assert.deepEqual(games.flatMap((game) => game.errors), []);
});

async function pocket(link, name) {
  const phone = await (await browser.newContext(PHONE)).newPage();
  await phone.goto(link);
  await phone.getByLabel("Your name").fill(name);
  await phone.getByRole("button", { name: "Join" }).tap();
  await phone.getByRole("heading", { name: "You are in" }).waitFor();
  return phone;
}

const says = (phone, text) => phone.getByRole("status").filter({ hasText: text }).waitFor();

test("phones vote on a lesson, call its result, and are dealt its commands", async (t) => {
  const line = await unreliableLine(server.port);
  t.after(line.close);
  const projector = await Game.open(browser, `${server.url}?show`);
  await projector.press("Open the room");
  const { link } = (await projector.until((probe) => probe.room)).room;
  const phones = [await pocket(link, "<img src=x>"), await pocket(link, "Bob"), await pocket(link.replace(server.url, line.url), "Cy")];
  const [ann, bob, cy] = phones;
  assert.equal(await ann.evaluate(() => isSecureContext), false);
  assert.equal(await ann.locator("img").count(), 0);
  await projector.press("Carry on");
  await projector.press("The Pike Wall");
  while (!(await projector.probe()).room.votes.length) await projector.key("PageDown");

  const answer = (phone, name) => phone.getByRole("group").getByRole("button", { name });
  await answer(ann, "A:").tap();
  await answer(ann, "C:").tap();
  await answer(bob, "B:").tap();
  await answer(cy, "C:").waitFor();
  line.cut();
  await says(cy, "No connection");
  await answer(cy, "C:").tap();
  await says(cy, "not in yet");
  line.mend();
  await says(cy, "Your vote is in");
  await Promise.all([bob.reload(), projector.reload()]);
  await bob.getByRole("button", { name: "B:", pressed: true }).waitFor();
  await projector.until(({ room }) => `${room?.votes}` === "0,1,2");

  assert.match((await projector.key("PageDown")).show.caption, /^It is C/);
  await answer(ann, "The swordsmen").tap();
  await answer(bob, "The pikes").tap();
  await projector.until(({ room }) => `${room.votes}` === "1,1,0");
  await projector.key("PageDown");
  await Promise.all([says(ann, "Right!"), says(bob, "Not this time")]);
  await projector.key("PageDown");
  const { room } = await projector.until((probe) => probe.room.count.leaders[0][1] === 3);
  assert.match(room.news, /^The room chose C. The lab says C./);
  assert.deepEqual(room.count.leaders, [["<img src=x>", 3], ["Cy", 2], ["Bob", 0]]);

  await projector.key("c");
  await bob.getByRole("link", { name: "Watch the battle" }).waitFor();
  const seat = await ann.getByRole("link", { name: "Take your command" }).getAttribute("href");
  const commander = await Game.open(browser, seat, PHONE);
  await commander.until(({ battle }) => battle?.["awaits-order"]);
  await commander.press("End moves");
  await projector.until(({ online }) => online?.status.includes("Waiting for Cy"));
  assert.deepEqual([...projector.errors, ...commander.errors], []);
});
