// One browser and one site for a file of tests, and a clean slate for each test.
import { after, afterEach } from "node:test";
import { launch } from "./driver.js";
import { serve } from "./site.js";

export const PEOPLE = "level=first-battle&seed=2&players=human,human";
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
export const [browser, site] = await Promise.all([launch(0.5), serve()]);

afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(async () => {
  await browser.close();
  site.close();
});
