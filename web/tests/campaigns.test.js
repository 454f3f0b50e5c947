// A campaign in the page, from one battle into the next.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "./driver.js";
import { browser, site } from "./fixture.js";

async function fightToTheEnd(game) {
  for (const label of ["Muster your army", "To the briefing"]) await game.press(label);
  const opening = (await game.press("Begin the battle")).battle.state;
  let probe = await game.probe();
  while (probe.screen === "battle") probe = await game.playPhase();
  await game.press("On with the campaign");
  const { campaign } = await game.probe();
  if (campaign.roads.length) for (const label of [campaign.roads[0], "Take this road"]) await game.press(label);
  return { opening, campaign: (await game.probe()).campaign };
}

test("two linked battles are fought with a reload between them, and the losses carry over", async () => {
  const address = `${site.url}?campaign=a-summer-in-arms&seed=3&players=human,rush`;
  const game = await Game.open(browser, address, { viewport: { width: 1024, height: 900 } });
  const first = await fightToTheEnd(game);
  assert.equal(first.campaign.battles.length, 1);

  await game.reload();
  const { campaign } = await game.press("Continue");
  assert.deepEqual(campaign, first.campaign);

  const second = await fightToTheEnd(game);
  assert.equal(second.campaign.battles.length, 2);
  // The computer spends its supplies, and the player here spends none.
  const own = Object.entries(campaign.roster).filter(([id, { side }]) => side === "king" && second.opening.units[id]);
  const hurt = own.filter(([, { left, whole }]) => left < whole);
  assert.ok(hurt.length > 0);
  for (const [id, { left, whole }] of hurt) assert.ok(second.opening.units[id].hits >= whole - left, id);
  for (const [id, { left }] of hurt) assert.equal(second.campaign.battles[1].fates[id].before, left);
});
