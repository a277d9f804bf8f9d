/** Takes `docs/screenshot.png` from the built site. */

import { join } from "node:path";
import { launch, serve } from "../tests/support/browser.js";
import { ROOT } from "../tests/support/tables.js";

const [{ browser, close }, site] = [await launch(), await serve()];
const page = await browser.newPage();
await page.setViewport({ width: 1080, height: 720, deviceScaleFactor: 1.25 });
await page.goto(`${site.url}#game=tactic-toe&seed=1&moves=b1,c3,b2,b3,a3,c1&analysis=on`);
await page.waitForSelector(".cell");
await page.screenshot({ path: join(ROOT, "docs/screenshot.png") });
await Promise.all([close(), site.close()]);
