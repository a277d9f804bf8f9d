/**
 * Times the page in Chromium, from a click on a cell until Perfect's answer is styled and laid out.
 * The person's moves are Medium's, with fixed seeds.
 */

import { load } from "../../../target/web-package/oxo.js";
import { DESKTOP, launch } from "../tests/support/browser.js";

const GAMES_A_SIDE = 10;
const MOST_MOVES = 60;

/** The cells that Medium taps in a game against Perfect. */
function personsMoves(table, person, seed) {
  const moves = [];
  for (let now; !(now = table.position(moves)).result && moves.length < MOST_MOVES;) {
    moves.push(table.choose(moves, now.turn === person ? "medium" : "perfect", seed));
  }
  return moves
    .filter((_, index) => index % 2 === (person === "x" ? 0 : 1))
    .flatMap((move) => move.split("-"));
}

/** Runs in the page. */
async function timeClicks([address, cells]) {
  location.hash = address;
  await new Promise((done) => addEventListener("hashchange", done, { once: true }));
  const times = [];
  for (const name of cells) {
    // Nobody clicks in every frame, and the last one should be painted first.
    await new Promise((done) => setTimeout(done, 50));
    const cell = document.querySelector(`[data-cell=${name}]`);
    if (cell.ariaDisabled === "true") throw new Error(`${name} can't be played in ${location}`);
    const start = performance.now();
    cell.click();
    cell.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}

const { tables } = await load();
const { browser, url, close } = await launch();
const page = await browser.newPage(DESKTOP);
await page.goto(url);
await page.locator("#app").waitFor();
// Chromium is still starting its other processes.
await page.waitForTimeout(3000);

// The page plays from a game's table of values, where it has one.
const used = Object.keys(tables).filter(
  (name) => !(name.endsWith("-moves") && name.replace(/moves$/, "values") in tables),
);
const rows = { all: [] };
for (const table of used.map((name) => tables[name])) {
  const { name } = table.game;
  for (const person of ["x", "o"].filter((side) => side !== table.scope)) {
    for (let seed = 0; seed < GAMES_A_SIDE; seed++) {
      const address = `#game=${name}&as=${person}&level=perfect&seed=${seed}&analysis=on`;
      const times = await page.evaluate(timeClicks, [address, personsMoves(table, person, seed)]);
      (rows[name] ??= []).push(...times);
      rows.all.push(...times);
    }
  }
}
await close();

function summary(times) {
  times.sort((a, b) => a - b);
  const at = (share) => Number(times[Math.floor(share * (times.length - 1))].toFixed(1));
  return { moves: times.length, "median ms": at(0.5), "99% ms": at(0.99), "worst ms": at(1) };
}
console.table(Object.fromEntries(Object.entries(rows).map(([game, all]) => [game, summary(all)])));
