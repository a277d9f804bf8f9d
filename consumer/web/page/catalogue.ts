/** The games on the menu, and where their tables come from. */

import type { Player, Side, Table } from "../wrapper/oxo.js";
import { type Fields, unpunctuated } from "./address.js";
import type { Wait } from "./wait.js";

export interface Entry {
  /** The fields that name it in an address. */
  names: Fields;
  title: string;
  /** The sides that Perfect plays. */
  sides: Side[];
  /** The table that plays this side. With no such side, it is the one that costs least. */
  table(side: Side | undefined, wait: Wait): Promise<Table> | Table;
}

/** The menu: each game's name in an address, the endings of its tables' names, and its title. */
const SHIPPED: [id: string, endings: string[], title?: string][] = [
  ["tactic-toe", ["values"], "Tactic-Toe"],
  ["tic-tac-toe", ["values"], "Tic-tac-toe"],
  ["four-in-a-row", ["both", "o"], "Four in a Row"],
  ["qubic", ["both"], "Qubic, 4×4×4"],
  ["misere", ["moves"], "Misère"],
  ["terni-lapilli", ["moves"], "Terni lapilli"],
  ["4,4,3", ["moves"]],
  ["4,4,4", ["moves"]],
  ["5,4,4", ["x", "o"]],
  ["5,5,3", ["x", "o"]],
  ["5,5,4", ["x", "o"]],
  ["5,5,5", ["x", "o"]],
  ["6,5,4", ["x", "o"]],
  ["6,6,3", ["x", "o"]],
];
const ALIASES: Partial<Record<string, string>> = {
  "tic-tac-toe": "3,3,3",
  "four-in-a-row": "connect-four",
};
const LARGE = /four-in-a-row|qubic|6-5-4-o/;
const SIDES: Side[] = ["x", "o"];

const fetched = new Map<string, Table>();

function tableFile(id: string, ending: string): string {
  return `tables/${id.includes(",") ? `mnk-${id.replaceAll(",", "-")}` : id}-${ending}.bin`;
}

async function fetchTable(player: Player, file: string, signal?: AbortSignal): Promise<Table> {
  const table = fetched.get(file) ?? player.open(await download(file, signal));
  fetched.set(file, table);
  return table;
}

/** Fetches the small tables, so that their games no longer need the network. */
export function prefetchSmallTables(player: Player): void {
  const files = SHIPPED.flatMap(([id, endings]) => endings.map((ending) => tableFile(id, ending)));
  const small = files.filter((file) => !LARGE.test(file));
  void Promise.allSettled(small.map((file) => fetchTable(player, file)));
}

function covers({ scope }: Table, side: Side): boolean {
  return scope === "any" || scope === "both" || scope === side;
}

export function shippedEntries(player: Player): Entry[] {
  return SHIPPED.map(([id, endings, title]) => {
    const [columns, rows, line] = id.split(",");
    const inARow = ["three", "four", "five"][Number(line) - 3];
    return {
      names: { game: id },
      title: title ?? `${columns}×${rows}, ${inARow} in a row`,
      sides: SIDES,
      table(side, { signal }): Promise<Table> {
        const ending = endings.find((each) => each === side) ?? endings[0] ?? "";
        return fetchTable(player, tableFile(id, ending), signal);
      },
    };
  });
}

/** Fetches a file of the site. */
export async function download(file: string, signal?: AbortSignal): Promise<ArrayBuffer> {
  const response = await fetch(file, { signal }).catch(() => undefined);
  if (!response?.ok) throw new Error(`${file} could not be fetched. Are you online?`);
  return response.arrayBuffer();
}

export function fileEntry(file: string, table: Table): Entry {
  // The checksum of the table's contents stands after its magic and version.
  const sum = new DataView(table.bytes.buffer).getUint32(4).toString(16).padStart(8, "0");
  const title = `${table.game.name} (${file})`;
  const sides = SIDES.filter((side) => covers(table, side));
  return { names: { file, sum }, title, sides, table: () => table };
}

/** Whether an address asks for this entry. A file is known by its contents, where those are given. */
export function isNamed({ names, title }: Entry, { game, file, sum, rules }: Fields): boolean {
  if (sum) return names.sum === sum;
  if (file) return unpunctuated(names.file ?? "") === file;
  if (rules) return names.rules === rules;
  // Separators are dropped, so that "tic tac toe" and "5x5x4" match.
  const bare = (name: string): string => name.toLowerCase().replace(/[\s,;._×x-]/g, "");
  const aliases = [names.game, title, ALIASES[names.game ?? ""]];
  return !!names.game && (!game || aliases.some((alias) => alias && bare(alias) === bare(game)));
}
