// Drives the built site in Chromium with real input, finding things through the game's read-only probe.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { chromium } from "playwright-core";

const PATIENCE = Number(process.env.PATIENCE ?? 180_000);
export const SOFTWARE_RENDERING = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

export function probed(url) {
  const address = new URL(url);
  address.searchParams.set("probe", "");
  return address.href;
}

/** Software rendering costs by the pixel, so tests draw at a low `density` while laying out at full size. */
export function launch(density, args = SOFTWARE_RENDERING) {
  const find = "command -v chromium || command -v chromium-browser || command -v google-chrome";
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", find], { encoding: "utf8" }).trim();
  const launched = chromium.launch({ executablePath, args: [...args, `--force-device-scale-factor=${density}`] });
  return launched.then((browser) => Object.assign(browser, { density }));
}

export class Game {
  /**
   * Opens a page with animation off, since software rendering gives only a few frames a second.
   * `options` are Playwright's for a context, and `prepare`, which runs in the page before the game does.
   */
  static async open(browser, url, options = {}) {
    const usual = { viewport: { width: 1024, height: 600 }, deviceScaleFactor: browser.density };
    const context = await browser.newContext({ ...usual, ...options });
    if (options.prepare) await context.addInitScript(options.prepare);
    await context.addInitScript(() => (localStorage["serried/settings.json"] ??= '{"format": 1, "speed": 0}'));
    return Game.#visit(context, url, options.hasTouch);
  }

  inAnotherTab(url) {
    return Game.#visit(this.page.context(), url, this.touch);
  }

  static async #visit(context, url, touch) {
    const game = Object.assign(new Game(), { page: await context.newPage(), touch, errors: [] });
    game.page.on("pageerror", (error) => game.errors.push(error.message));
    await game.page.goto(probed(url));
    await game.started();
    return game;
  }

  async started() {
    await this.until((probe) => probe.screen !== "loading");
    await this.settle();
  }

  async probe() {
    return JSON.parse(await this.page.evaluate(() => window.serriedProbe ?? "null"));
  }

  async until(holds) {
    for (const deadline = Date.now() + PATIENCE; ; await this.frames(1)) {
      const probe = await this.probe();
      if (probe && holds(probe)) return probe;
      if (Date.now() > deadline || this.errors.length) {
        throw new Error(`never saw ${holds}: ${this.errors} ${JSON.stringify(probe)?.slice(0, 700)}`);
      }
    }
  }

  async frames(count) {
    for (let frame = 0; frame < count; frame++) {
      await this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
    }
  }

  /** Waits until the game has gone to sleep, which it does only when nothing is left to happen. */
  async settle() {
    const deadline = Date.now() + PATIENCE;
    let last;
    let probe;
    do {
      if (Date.now() > deadline) throw new Error("the game never went to sleep");
      last = (await this.probe()).frame;
      await this.frames(3);
      probe = await this.probe();
    } while (probe.frame !== last || probe.online?.status === "Sending…");
    return probe;
  }

  /** The pixel of a widget, of a unit, or of a point so many inches east and north of a unit. */
  async find(name, [east, north] = [0, 0]) {
    const probe = await this.until(({ widgets, battle }) => widgets[name] ?? battle?.units[name]);
    const [x, y] = probe.widgets[name] ?? probe.battle.units[name].pixel;
    const scale = probe.battle?.["pixels-a-length"] ?? 0;
    return [x + east * scale, y - north * scale];
  }

  async hover(name, offset) {
    await this.page.mouse.move(...(await this.find(name, offset)));
    return this.settle();
  }

  /** Scrolls to a widget that is below the fold, as many are on a phone. */
  async reveal(name) {
    const [[x, y], { height }] = [await this.find(name), this.page.viewportSize()];
    if (y < height) return;
    await this.page.mouse.move(x, height * 0.8);
    await this.page.mouse.wheel(0, y - height * 0.8);
    await this.settle();
  }

  async press(name, offset) {
    await this.reveal(name);
    if (this.touch) return this.swipe([await this.find(name, offset)]);
    await this.page.mouse.click(...(await this.find(name, offset)));
    return this.settle();
  }

  /** The text of the file that a button saves. */
  async download(label) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(label)]);
    return readFile(await download.path(), "utf8");
  }

  /** Answers the file chooser that a button opens. */
  async upload(label, name, text) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(label)]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    return chooser;
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  async key(name) {
    await this.page.keyboard.press(name);
    await this.frames(2);
    return this.settle();
  }

  async pickUp(name, [east, north]) {
    const [half, whole] = [await this.find(name, [east / 2, north / 2]), await this.find(name, [east, north])];
    await this.page.mouse.move(...(await this.find(name)));
    await this.page.mouse.down();
    for (const point of [half, whole]) {
      await this.frames(2);
      await this.page.mouse.move(...point);
    }
    await this.frames(2);
  }

  async drag(name, offset) {
    if (this.touch) {
      const points = [0, 0.5, 1].map((share) => this.find(name, offset.map((inches) => inches * share)));
      return this.swipe(await Promise.all(points));
    }
    await this.pickUp(name, offset);
    await this.page.mouse.up();
    return this.settle();
  }

  /** One finger through some points: a tap if there is only one. */
  async swipe(points) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    const send = (type, touchPoints) => this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
    for (const [index, [x, y]] of points.entries()) {
      await send(index ? "touchMove" : "touchStart", [{ x, y }]);
      if (points.length > 1) await this.frames(2);
    }
    await send("touchEnd", []);
    return this.settle();
  }

  /** Gives a phase's orders as a blunt player would: attack whatever can be attacked, or else advance. */
  async playPhase() {
    let probe = await this.probe();
    const moment = ({ battle: { state } }) => `${state.turn} ${state.side} ${state.phase} ${state.winner}`;
    const [start, { side }] = [moment(probe), probe.battle.state];
    for (const id of Object.keys(probe.battle.units)) {
      const { units, state } = probe.battle;
      if (moment(probe) !== start) return probe;
      if (state.units[id].side !== side) continue;
      const [offer] = units[id].offers;
      if (offer) {
        if (probe.battle.selected[0] !== id) await this.press(id);
        probe = await this.press(offer.target ?? "Turn to face");
        if (this.touch && probe.widgets.Confirm) probe = await this.press("Confirm");
      } else if (units[id]["may-move"]) {
        const [x, y] = state.units[id].at;
        const enemies = Object.values(state.units).filter((unit) => unit.side !== side && unit.status === "active");
        const ways = enemies.map(({ at }) => [at[0] - x, at[1] - y]).sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
        probe = await this.drag(id, ways[0].map((inches) => inches * 0.5));
      }
    }
    if (moment(probe) === start) {
      probe = await this.press(["End moves", "End shooting", "End deployment"].find((label) => probe.widgets[label]));
      if (probe.widgets["Hold fire"]) probe = await this.press("Hold fire");
      if (probe.screen === "battle" && moment(probe) === start) throw new Error(`stuck at ${start}: ${Object.keys(probe.widgets)}`);
    }
    return probe;
  }
}
