/** What the solver in the worker reports about a game. */

import type { Analysis, Outcome, Value } from "../wrapper/oxo.js";

/** A win or a loss may be proved before its distance is. */
export type Finding = Value | { outcome: null; atLeast: Outcome; atMost: Outcome };
export type Mistake = NonNullable<Analysis["lastMistake"]>;

export interface Commentary {
  /** The value of the position on show, and the values of its moves. */
  value: Finding;
  moves: Partial<Record<string, Finding>>;
  /** The whole game's mistakes, from the last one back. */
  mistakes: Mistake[];
  /** No earlier mistake is left to find. */
  judged: boolean;
}
