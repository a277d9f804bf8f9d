/** A game from the workshop, whose tables are compiled when they are needed. */

import type { Player, Side, Table } from "../wrapper/oxo.js";
import { packText } from "./address.js";
import type { Entry } from "./catalogue.js";
import { type Description, compile, describe } from "./jobs.js";
import { causeOf } from "./text.js";

export type OwnEntry = Entry & Description;

/** The last game's tables, which the workshop and the board share. */
let kept: { text: string; tables: Partial<Record<Side, Table>> } | undefined;

/** The command that makes a game's table, where a browser can't. */
export function command({ symbol, reach }: Description, side: Side): string {
  const scope = reach === "both" ? "" : ` --scope ${side}`;
  const guarantee = reach === "none" ? " --guarantee outcome" : "";
  return `oxo compile ${symbol}.toml --kind moves${scope}${guarantee} --out ${symbol}.bin`;
}

export function tooLarge(description: Description, side: Side): string {
  return `This game is too large for a browser. Download its game file in the workshop, and run: ${command(description, side)}`;
}

/** Reads a game file, or throws its mistake. */
export async function ownEntry(
  player: Player,
  text: string,
  signal: AbortSignal,
): Promise<OwnEntry> {
  const description = await describe(text, signal);
  const { tables } = (kept = kept?.text === text ? kept : { text, tables: {} });
  return {
    ...description,
    names: { rules: packText(text) },
    title: `${description.draft.name} (workshop)`,
    sides: ["x", "o"],
    async table(wanted, wait): Promise<Table> {
      const side = description.reach === "both" ? "x" : (wanted ?? (tables.o ? "o" : "x"));
      if (description.reach === "none") throw new Error(tooLarge(description, "x"));
      try {
        return (tables[side] ??= player.open(await compile(text, side, wait)));
      } catch (error) {
        const advice = `Download the game file in the workshop, and run: ${command(description, side)}`;
        throw new Error(`${causeOf(error)}. ${advice}`);
      }
    },
  };
}
