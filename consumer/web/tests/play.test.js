/** Whole games in Chromium. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./support/visitor.js";

const visit = useBrowser();

/** Plays what the analysis shows as the quickest win, else a draw, else any move. */
async function followAnalysis(visitor) {
  const labels = (await visitor.labels()).filter((label) => label.includes("empty"));
  const rank = (label) => Number(/win in (\d+)/.exec(label)?.[1] ?? (/draw/.test(label) ? 98 : 99));
  return labels.sort((a, b) => rank(a) - rank(b))[0].split(",")[0];
}

test("every game plays to its end, with the network gone", async (t) => {
  const visitor = await visit(t, "#as=o&seed=1");
  await visitor.page.context().setOffline(true);
  const games = await visitor.page.$$eval("option", (all) => all.map(({ value }) => value));
  const boards = "4,4,3 4,4,4 5,4,4 5,5,3 5,5,4 5,5,5 6,5,4 6,6,3".split(" ");
  assert.deepEqual(games, ["tactic-toe", "tic-tac-toe", "misere", "terni-lapilli", ...boards]);
  for (const game of games) {
    await visitor.pickGame(game);
    assert.match(await visitor.finish(), /^(The computer wins|A draw)$/, game);
  }
});

test("best play wins games from Easy and Medium, and only draws with Perfect", async (t) => {
  const visitor = await visit(t, "#game=tic-tac-toe&seed=1&analysis=on");
  const tallies = {};
  for (const level of ["Easy", "Medium", "Perfect"]) {
    await visitor.pick(level);
    for (let game = 0; game < 4; game++) {
      await visitor.finish(() => followAnalysis(visitor));
      await visitor.press("New game");
    }
    tallies[level] = await visitor.tally();
  }
  assert.deepEqual(tallies.Perfect, [0, 4, 0]);
  for (const [wins, draws, losses] of [tallies.Easy, tallies.Medium]) {
    assert.ok(wins > 0);
    assert.deepEqual([wins + draws, losses], [4, 0]);
  }
});

test("Medium blocks a line that Easy may leave open", async (t) => {
  const visitor = await visit(t, "");
  const replies = { easy: new Set(), medium: new Set() };
  for (const level of ["easy", "medium"]) {
    for (let seed = 0; seed < 6; seed++) {
      await visitor.go(`#game=tic-tac-toe&level=${level}&seed=${seed}&moves=a1,b2`);
      await visitor.play("b1");
      replies[level].add((await visitor.moves())[3]);
    }
  }
  assert.deepEqual([...replies.medium], ["c1"]);
  assert.ok(replies.easy.size > 1);
});

test("the analysis leads X to beat Perfect at Tactic-Toe in 13", async (t) => {
  const visitor = await visit(t, "#seed=3");
  assert.deepEqual(await visitor.cells("win in 13"), []);
  await visitor.press("Analysis");
  assert.equal(await visitor.text("score"), "+5");
  assert.equal(await visitor.text("verdict"), "X can win in 13 moves");
  assert.deepEqual(await visitor.cells("win in 13"), ["b1", "a2", "c2", "b3"]);
  assert.match(await visitor.cell("b1").innerText(), /^win\sin 13$/);
  assert.equal(await visitor.finish(() => followAnalysis(visitor)), "You win!");
  assert.equal((await visitor.moves()).length, 13);
  assert.match(await visitor.text("remark"), /decided from the start/);
});

test("Perfect varies its opening, and a seed repeats its games", async (t) => {
  async function openings() {
    const visitor = await visit(t, "#as=o&seed=5");
    const cells = [];
    for (let game = 0; game < 6; game++) {
      cells.push(...(await visitor.cells("X")));
      await visitor.press("New game");
    }
    return cells;
  }
  const first = await openings();
  assert.ok(new Set(first).size > 1);
  assert.deepEqual(await openings(), first);
});

test("two players: turns, the winning line, and the move that threw it away", async (t) => {
  const visitor = await visit(t, "#game=tic-tac-toe");
  await visitor.pick("Two players");
  await visitor.play("b2", "b2");
  assert.equal(await visitor.text("status"), "O to move");
  await visitor.play("b1", "a1", "c3", "a3", "a2", "c1", "b3");
  assert.equal(await visitor.text("status"), "X wins!");
  assert.deepEqual(await visitor.cells("empty"), ["c2", "b3"]);
  assert.deepEqual(await visitor.cells("in the winning line"), ["c1", "b2", "a3"]);
  assert.equal(await visitor.page.locator(".strike").count(), 1);
  await visitor.press("Analysis");
  assert.match(await visitor.text("remark"), /^Move 2, O at b1, .* a draw into a loss/);
});

test("marks show their age, and the oldest fades and then goes", async (t) => {
  const visitor = await visit(t, "#as=both&moves=b1,b2,a1,c1,a3,a2", { reducedMotion: "reduce" });
  const look = (name) =>
    visitor.cell(name).evaluate((cell) => ({
      age: getComputedStyle(cell, "::after").content,
      faded: getComputedStyle(cell.querySelector(".x")).opacity < 0.5,
    }));
  assert.deepEqual(await look("b1"), { age: '"3"', faded: true });
  assert.deepEqual(await look("a3"), { age: '"1"', faded: false });
  assert.equal(await visitor.cell("b1").getAttribute("aria-label"), "b1, X, age 3, vanishes next");
  await visitor.play("b1", "c2");
  assert.deepEqual(await visitor.cells("X"), ["a1", "c2", "a3"]);
  assert.deepEqual(await visitor.cells("vanishes next"), ["b2"]);
});

test("a draw can be called when a position comes up a third time, and no sooner", async (t) => {
  // The sixth move first sets up the position, and every eighth after it does so again.
  const lap = "a1,b1,c1,b2,a2,c2,b3,a3";
  const visitor = await visit(t, `#as=both&moves=${lap},${lap},a1,b1,c1,b2,a2`);
  assert.ok(await visitor.button("Call a draw").isHidden());
  await visitor.play("c2");
  await visitor.press("Call a draw");
  await visitor.play("b3");
  assert.deepEqual([await visitor.text("status"), await visitor.tally()], ["A draw", [0, 1, 0]]);

  const friend = await visit(t, await visitor.address());
  assert.equal(await friend.text("status"), "A draw");
  await friend.press("Analysis");
  assert.equal(await friend.text("verdict"), "X could have won in 7 moves");
  assert.match(await friend.text("remark"), /^Calling the draw threw/);
  await visitor.press("Undo");
  assert.deepEqual([(await visitor.moves()).length, await visitor.tally()], [22, [0, 0, 0]]);
});

test("the tally counts each game once, and lasts until the settings change", async (t) => {
  const visitor = await visit(t, "#game=tic-tac-toe&as=both");
  await visitor.play("a1", "a2", "b1", "b2", "c1", "c3");
  assert.deepEqual(await visitor.tally(), [1, 0, 0]);
  await visitor.press("Undo");
  await visitor.play("c3", "c2");
  assert.deepEqual(await visitor.tally(), [0, 0, 1]);
  await visitor.press("New game");
  await visitor.play("b2", "a1", "c1", "a3", "a2", "c2", "b1", "b3", "c3");
  await visitor.press("Analysis");
  await visitor.press("New game");
  await visitor.play("b2");
  await visitor.press("Undo");
  assert.deepEqual(await visitor.tally(), [0, 1, 1]);
  await visitor.go("#game=tic-tac-toe&as=both&moves=a1,a2,b1,b2,c1");
  assert.deepEqual(await visitor.tally(), [0, 1, 1], "a game that came finished does not count");
  await visitor.pick("X, first");
  assert.deepEqual(await visitor.tally(), [0, 0, 0]);
});

test("undo takes back a move with its answer, and never the computer's opening", async (t) => {
  const visitor = await visit(t, "#game=6,5,4&as=o&seed=1");
  const opening = await visitor.labels();
  assert.equal(await visitor.finish(), "The computer wins");
  const game = await visitor.moves();
  await visitor.press("Undo");
  assert.deepEqual([await visitor.moves(), await visitor.tally()], [game.slice(0, -2), [0, 0, 0]]);
  for (let press = 0; press < game.length; press++) await visitor.press("Undo");
  assert.deepEqual(await visitor.labels(), opening);
  assert.ok(await visitor.button("Undo").isDisabled());
  await visitor.finish();
  assert.deepEqual(await visitor.moves(), game);
});

test("Perfect is offered only for a side that it covers, and analysis only with values", async (t) => {
  const visitor = await visit(t, "#seed=1");
  await visitor.pickGame("6,5,4");
  assert.ok(await visitor.radio("O, second").isChecked());
  assert.ok(await visitor.radio("Perfect").isChecked());
  assert.ok(await visitor.button("Analysis").isHidden());
  await visitor.pick("X, first");
  assert.ok(await visitor.radio("Perfect").isDisabled());
  assert.ok(await visitor.radio("Medium").isChecked());
  assert.match(await visitor.text("level-hint"), /Perfect plays only X/);
  await visitor.play("c3");
  assert.equal((await visitor.cells("O")).length, 1);
});
