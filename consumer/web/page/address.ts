/** The page's address, which holds a game: `#game=5,5,4&as=x&level=perfect&seed=7&moves=c3,b2`. */

import type { Game } from "../wrapper/oxo.js";
import type { Entry } from "./catalogue.js";
import { Match, type Settings, offersPerfect } from "./match.js";
import { causeOf, quote } from "./wording.js";

/** What an address asks for, or as much of it as could be granted. */
export interface Opened {
  match: Match;
  analysing: boolean;
  /** Why the match is not as the address gave it. */
  message?: string;
  /** The address could not be opened, and the match is a fresh one. */
  refused?: true;
  /** The name of the table file that the address needs, if that has not been opened. */
  missingFile?: string;
}

const KEYS = ["game", "file", "as", "level", "seed", "moves", "end", "analysis"] as const;
type Fields = Partial<Record<(typeof KEYS)[number], string>>;

export function writeAddress(match: Match, analysing: boolean): string {
  const { entry, as, level } = match.settings;
  const fields: Fields = {
    [entry.fromFile ? "file" : "game"]: entry.id,
    as,
    ...(match.computer && { level, seed: String(match.seed) }),
    ...(match.moves.length > 0 && { moves: match.moves.join() }),
    ...(match.drawCalled && { end: "draw" }),
    ...(analysing && { analysis: "on" }),
  };
  return `#${new URLSearchParams(fields).toString().replaceAll("%2C", ",")}`;
}

/** Opens an address. A bad one gives a fresh game, with the settings read before the fault. */
export function openAddress(address: URL, entries: Entry[], defaults: Settings): Opened {
  let settings = defaults;
  let seed = Math.random() * 2 ** 32;
  let missingFile: string | undefined;
  try {
    const fields = readFields(address);
    const entry = findEntry(fields, entries) ?? defaults.entry;
    if (fields.file && !entry.fromFile) {
      missingFile = fields.file;
      throw new Error(`it needs the table file ${quote(fields.file)}. Open that to see its game`);
    }
    settings = { entry, as: offersPerfect({ entry, as: "x" }) ? "x" : "o", level: defaults.level };
    settings = readSettings(fields, settings);
    seed = readSeed(fields) ?? seed;
    const analysing = oneOf(fields, "analysis", ["on", "off"]) === "on";
    return { ...resume(settings, seed, fields), analysing };
  } catch (error) {
    const match = new Match(settings);
    match.start(seed);
    const message = `This is a fresh game, as the address can't be opened: ${causeOf(error)}.`;
    return { match, analysing: false, message, refused: true, missingFile };
  }
}

function resume(settings: Settings, seed: number, fields: Fields): Omit<Opened, "analysing"> {
  let match = new Match(settings);
  let message: string | undefined;
  const moves = readMoves(fields.moves ?? "", settings.entry.game);
  const { leftTableAt, thirdRepetition } = match.table.position(moves);
  const drawCalled = oneOf(fields, "end", ["draw"]) !== undefined;
  if (drawCalled && !thirdRepetition) throw new Error("its position has not come up three times");
  if (leftTableAt && match.computer && settings.level === "perfect") {
    match = new Match({ ...settings, as: "both" });
    message =
      `This game is open for two players, as it left Perfect's table at move ${leftTableAt}: ` +
      "the table covers only games in which Perfect made all of its side's moves.";
  }
  match.start(seed, moves, drawCalled);
  return { match, message };
}

/** The fields after `#`, or failing those, after `?`. Other sites add their own to a query. */
function readFields({ hash, search }: URL): Fields {
  const fields: Fields = {};
  const text = (hash || search).replace(/^[#?]+/, "").replace(/&amp;|[;?](?=\w+=)/gi, "&");
  for (const [name, value] of new URLSearchParams(text)) {
    const key = KEYS.find((known) => known === name.trim().toLowerCase());
    if (key) fields[key] = key === "file" ? value : tidy(value);
    else if (hash) throw new Error(`${quote(name)} is not one of ${KEYS.join(", ")}`);
  }
  return fields;
}

/** Lower case, without the punctuation that a link picks up from the sentence around it. */
function tidy(value: string): string {
  return value
    .toLowerCase()
    .replace(/[\s.,;!)>"']+$/, "")
    .trim();
}

function findEntry({ game, file }: Fields, entries: Entry[]): Entry | undefined {
  if (file) return entries.find(({ id, fromFile }) => fromFile && id === file);
  if (!game) return undefined;
  // Separators are dropped, so that "tic tac toe" and "5x5x4" match.
  const bare = (name: string): string => name.replace(/[\s,;._×x-]/g, "");
  const entry = entries.find(
    (each) => !each.fromFile && [each.id, each.game.name].map(bare).includes(bare(game)),
  );
  if (!entry) throw new Error(`there is no game ${quote(game)} here`);
  return entry;
}

function readSettings(fields: Fields, defaults: Settings): Settings {
  const as = oneOf(fields, "as", ["x", "o", "both"]) ?? defaults.as;
  const usual = offersPerfect({ ...defaults, as }) ? defaults.level : "medium";
  const level = oneOf(fields, "level", ["easy", "medium", "perfect"]) ?? usual;
  const settings = { ...defaults, as, level };
  if (level === "perfect" && !offersPerfect(settings)) {
    throw new Error(`Perfect plays only ${as.toUpperCase()} in this game`);
  }
  return settings;
}

function readSeed({ seed }: Fields): number | undefined {
  if (!seed) return undefined;
  if (/^\d+$/.test(seed) && Number(seed) < 2 ** 32) return Number(seed);
  throw new Error(`the seed is ${quote(seed)}, not a whole number below ${2 ** 32}`);
}

/**
 * Splits `b2,a1`, `b2a1` or `1. b2 a1`. A hyphen joins two cells where marks move, and elsewhere
 * parts them. Whether each piece is a move is for the player to say.
 */
function readMoves(text: string, { movement }: Game): string[] {
  const unnumbered = text.replace(/^start$|\b\d+\./g, " ");
  const hyphenated = unnumbered.replace(/\s*-\s*/g, movement ? "-" : " ");
  const pieces = hyphenated.match(/[a-z]+\d+(-[a-z]+\d+)?|[^\s,;._/|-]+/g) ?? [];
  // The board knows `b2` by that spelling alone, and the player would also take `b02`.
  return pieces.map((piece) => piece.replace(/([a-z])0+(?=\d)/g, "$1"));
}

function oneOf<T extends string>(fields: Fields, key: keyof Fields, choices: T[]): T | undefined {
  const value = fields[key];
  const choice = choices.find((each) => each === value);
  if (value && !choice) throw new Error(`“${key}” is ${quote(value)}, not ${choices.join(" or ")}`);
  return choice;
}
