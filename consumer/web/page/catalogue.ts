/** The games on the menu, and which of their tables to use. */

import type { Game, Side, Table } from "../wrapper/oxo.js";

export interface Entry {
  /** Names a shipped game in the address. For a table that was opened, the name of its file. */
  id: string;
  fromFile: boolean;
  title: string;
  game: Game;
  /** At least one, the most useful first. */
  tables: [Table, ...Table[]];
}

/** Ids and titles of the games that have more of a name than their tables give them. */
const CLASSICS: Partial<Record<string, { id: string; title: string }>> = {
  "tactic-toe": { id: "tactic-toe", title: "Tactic-Toe" },
  "3,3,3": { id: "tic-tac-toe", title: "Tic-tac-toe" },
  misere: { id: "misere", title: "Misère" },
  "terni-lapilli": { id: "terni-lapilli", title: "Terni lapilli" },
};

/** One entry for each shipped game. Tactic-Toe comes first, then the boards from small to large. */
export function shippedEntries(tables: Table[]): Entry[] {
  const entries = new Map<string, Entry>();
  for (const table of tables) {
    const { game } = table;
    const { name } = game;
    const entry = entries.get(name);
    if (!entry) {
      const names = CLASSICS[name] ?? { id: name, title: `${name} · ${game.line} in a row` };
      entries.set(name, { ...names, fromFile: false, game, tables: [table] });
    } else if (table.kind === "values") {
      entry.tables.unshift(table);
    } else {
      entry.tables.push(table);
    }
  }
  const order = ({ game }: Entry): string => (game.limit ? "" : `${game.columns},${game.name}`);
  return [...entries.values()].sort((a, b) => order(a).localeCompare(order(b)));
}

export function fileEntry(fileName: string, table: Table): Entry {
  const { game } = table;
  const title = `${game.name} (${fileName})`;
  return { id: fileName, fromFile: true, title, game, tables: [table] };
}

/** The table with which Perfect can play this side, if any. */
export function tableFor(entry: Entry, side: Side): Table | undefined {
  return entry.tables.find(({ scope }) => scope === "any" || scope === side);
}
