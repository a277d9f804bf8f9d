/** How the games went, for each game, side and level. The browser keeps it. */

import type { Result, Settings } from "./match.js";

export type Tally = Record<Result, number>;

function key({ entry, as, level }: Settings): string {
  const { game, sum, rules } = entry.names;
  return `oxo ${game ?? sum ?? rules} ${as} ${as === "both" ? "" : level}`;
}

/** Stands in where the browser allows the site no storage. */
const unsaved = new Map<string, Tally>();

export function readTally(settings: Settings): Tally {
  const none = { x: 0, draw: 0, o: 0 };
  try {
    return { ...none, ...(JSON.parse(localStorage.getItem(key(settings)) ?? "{}") as Tally) };
  } catch {
    return unsaved.get(key(settings)) ?? none;
  }
}

export function writeTally(settings: Settings, tally: Tally): void {
  try {
    localStorage.setItem(key(settings), JSON.stringify(tally));
  } catch {
    unsaved.set(key(settings), tally);
  }
}

export function addToTally(settings: Settings, result: Result, games: number): void {
  const tally = readTally(settings);
  writeTally(settings, { ...tally, [result]: Math.max(0, tally[result] + games) });
}
