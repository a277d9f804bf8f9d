/** A run of games with the same settings, and its tally. The player says what follows from the moves. */

import type { Level, Position, Side, Table } from "../wrapper/oxo.js";
import { type Entry, tableFor } from "./catalogue.js";

export type Result = Side | "draw";

export interface Settings {
  entry: Entry;
  /** The side of the person at the device. */
  as: Side | "both";
  level: Level;
}

export function opponent(side: Side): Side {
  return side === "x" ? "o" : "x";
}

/** Whether Perfect can be offered against a person who plays this side. */
export function offersPerfect({ entry, as }: Omit<Settings, "level">): boolean {
  return as === "both" || tableFor(entry, opponent(as)) !== undefined;
}

export class Match {
  readonly table: Table;
  readonly computer: Side | undefined;
  readonly tally: Record<Result, number> = { x: 0, o: 0, draw: 0 };
  seed = 0;
  moves: readonly string[] = [];
  position: Position;
  drawCalled = false;
  /** This game's result, if it is in the tally. One that came finished in a link is not. */
  private tallied: Result | null = null;

  /** The caller has checked {@link offersPerfect}, and goes on to call {@link start}. */
  constructor(readonly settings: Settings) {
    const { entry, as } = settings;
    this.computer = as === "both" ? undefined : opponent(as);
    this.table = tableFor(entry, this.computer ?? "x") ?? entry.tables[0];
    this.position = this.table.position([]);
  }

  get result(): Result | null {
    return this.position.result;
  }

  get canCallDraw(): boolean {
    return this.position.thirdRepetition;
  }

  get canUndo(): boolean {
    return this.position.undoTo !== null;
  }

  /** Adds the tally of the match before, if that had the same settings. */
  carryOn({ settings, tally }: Match): void {
    const keys = ["entry", "as", "level"] as const;
    if (keys.some((key) => settings[key] !== this.settings[key])) return;
    for (const result of ["x", "o", "draw"] as const) this.tally[result] += tally[result];
  }

  /** Begins a game, or takes one up after these moves. */
  start(seed: number, moves: readonly string[] = [], drawCalled = false): void {
    this.seed = seed >>> 0;
    this.tallied = null;
    this.setMoves(moves, drawCalled);
    if (!this.result) this.answer();
  }

  /** Plays the person's move, and the computer's answer. A cell that can't be played is ignored. */
  play(cell: string): void {
    if (this.result || !this.position.legal.includes(cell)) return;
    this.setMoves([...this.moves, cell]);
    this.answer();
  }

  callDraw(): void {
    if (!this.canCallDraw) return;
    this.setMoves(this.moves, true);
    this.count();
  }

  /** Goes back to before the person's last move, or their call of a draw. */
  undo(): void {
    const { undoTo } = this.position;
    if (undoTo === null) return;
    if (this.tallied) this.tally[this.tallied] -= 1;
    this.tallied = null;
    this.setMoves(this.moves.slice(0, undoTo));
    // A link may have called its draw on the computer's turn.
    this.answer();
  }

  private answer(): void {
    if (!this.result && this.position.turn === this.computer) {
      this.setMoves([...this.moves, this.table.choose(this.moves, this.settings.level, this.seed)]);
    }
    this.count();
  }

  private count(): void {
    this.tallied = this.result;
    if (this.tallied) this.tally[this.tallied] += 1;
  }

  private setMoves(moves: readonly string[], drawCalled = false): void {
    this.position = this.table.position(moves, { computer: this.computer, drawCalled });
    this.drawCalled = drawCalled;
    this.moves = moves;
  }
}
