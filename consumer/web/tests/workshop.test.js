/** Inventing a game in the browser, against what the `oxo` command makes of it. */

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gamePath, madeByCommand } from "./support/tables.js";
import { until, useBrowser } from "./support/visitor.js";

const visit = useBrowser();

const link = (text) => `#workshop=${Buffer.from(text).toString("base64url")}`;
const board = (columns, rows) => `board = """\n${`${".".repeat(columns)}\n`.repeat(rows)}"""\n`;
const mnk = (columns, rows, line) => `name = "own"\nline = ${line}\n${board(columns, rows)}`;

function understood(visitor) {
  return until(() => visitor.page.$eval("[data-kind=game]", (button) => !button.disabled));
}

test("a game is drawn, judged, shared, played and downloaded", async (t) => {
  const visitor = await visit(t, "#as=o&seed=1");
  await visitor.press("Workshop");
  await visitor.reads("winner", /^X can win in 7 moves$/);
  await visitor.fill("draft-columns", 3);
  await visitor.reads("winner", /^A draw with best play$/);
  await visitor.select("#draft-fate", "vanish, oldest");
  await visitor.reads("winner", /^X can win in 13 moves$/);
  await visitor.click("#picture input", "Column 1, row 1");
  await visitor.fill("draft-name", 'Ann "A"');
  await understood(visitor);

  const text = String(await visitor.download("Game file", "ann_a.toml"));
  const keys = 'name = "Ann \\"A\\""\nline = 3\nmarks = 3\nvanish = "after-move"\n';
  assert.equal(text, `${keys}board = """\n#..\n...\n...\n"""\n`);
  for (const [button, ending, command, ...options] of [
    ["Table", "bin", "compile", "--kind", "moves"],
    ["Arduino", "zip", "export", "--format", "arduino"],
    ["C", "h", "export", "--format", "c-player"],
    ["Python", "py", "export", "--format", "python"],
  ]) {
    const bytes = await visitor.download(button, `ann_a.${ending}`);
    assert.ok(bytes.equals(madeByCommand(text, command, ...options)), button);
  }

  const shared = await visitor.copyLink();
  await visitor.press("Play it");
  const labels = await visitor.labels();
  assert.deepEqual([labels.length, (await visitor.moves()).length], [8, 1]);
  const game = await visitor.copyLink();
  await visitor.back();
  assert.equal(await visitor.address(), shared);

  const friend = await visit(t, game);
  assert.deepEqual(await friend.labels(), labels);
  await friend.press("Workshop");
  assert.equal(await friend.address(), shared);
  assert.ok(visitor.site.requests.every((path) => /^[\w/-]+\.\w+$/.test(path)));
});

test("the table of every kind of game has the command's bytes", async (t) => {
  const visitor = await visit(t, "#workshop=");
  const texts = readdirSync(gamePath("")).map((name) => readFileSync(gamePath(name), "utf8"));
  const renamed = texts.map((text) => `name = "own"\n${text.replace(/^name = .*\n/m, "")}`);
  for (const text of [...renamed, mnk(4, 4, 4), mnk(5, 4, 4)]) {
    await visitor.go(link(text));
    await understood(visitor);
    const scope = (await visitor.sees("#side")) ? "both" : "any";
    const bytes = await visitor.download("Table", "own.bin");
    assert.ok(
      bytes.equals(madeByCommand(text, "compile", "--kind", "moves", "--scope", scope)),
      text,
    );
  }
});

test("rules that can't be played get their cause, and the drawing is kept", async (t) => {
  const visitor = await visit(t, "#workshop=");
  await visitor.click("#picture input", "Column 4, row 3");
  await visitor.select("#draft-fate", "slide");
  await visitor.pick("Marks fall");
  await visitor.reads("winner", /^“Marks fall” can't be combined with marks that/);
  await visitor.reload();
  await visitor.reads("winner", /^“Marks fall”/);
  await visitor.fill("draft-columns", 100);
  await visitor.reads("winner", /^“Columns” takes a whole number from 1 to 64/);
  await visitor.fill("draft-columns", 4);
  await visitor.pick("Marks fall");
  await understood(visitor);
  assert.equal((await visitor.texts("#picture :checked")).length, 11);

  await visitor.go(link(`line = 3\ngravty = true\n${board(3, 3)}`));
  await visitor.reads("winner", /^Line 2: .*gravty/);
  assert.ok(await visitor.page.$eval("#source", (field) => field.checkVisibility()));
});

test("a game that is too large is refused, with the command that makes it", async (t) => {
  const visitor = await visit(t, link(`name = "big"\nline = 4\ngravity = true\n${board(7, 6)}`));
  const command =
    "oxo compile big.toml --kind moves --scope both --guarantee outcome --out big.bin";
  await visitor.reads("notes", new RegExp(`too large for a browser.*: ${command}$`));
  assert.deepEqual(await visitor.texts("#downloads :enabled"), ["Game file"]);
  await visitor.go((await visitor.address()).replace("workshop", "rules"));
  assert.ok((await visitor.text("reason")).endsWith(command));
});

test("a long compile shows progress, and can be cancelled", async (t) => {
  const visitor = await visit(t, link(mnk(6, 5, 4)));
  await understood(visitor);
  await visitor.select("#side", "O");
  await visitor.press("Table");
  await visitor.reads("making", /^Making the table: \d+ s, [\d.]+ million positions/);
  await visitor.press("Cancel");
  assert.equal(await visitor.text("making"), "Cancelled.");

  await visitor.click("#try");
  await visitor.reads("reason", /^Making the table/);
  await visitor.press("Cancel");
  await visitor.pickGame("Tic-tac-toe");
  assert.equal(await visitor.text("status"), "Your move, X");
});
