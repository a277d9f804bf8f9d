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

/** The cell on which a move puts its mark. */
export function destination(move: string): string {
  return move.replace(/.*-/, "");
}

function column(cell: string): string {
  return cell.replace(/\d+/, "");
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
  /** The mark that the person has picked up, and not yet moved. */
  lifted: string | undefined;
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

  /** The legal move that a tap on this cell would make. With gravity, a tap picks a column. */
  moveAt(cell: string): string | undefined {
    const named = this.lifted ? `${this.lifted}-${cell}` : cell;
    const { gravity } = this.table.game;
    return this.legal.find((move) => (gravity ? column(move) === column(cell) : move === named));
  }

  canLift(cell: string): boolean {
    return this.legal.some((move) => move.startsWith(`${cell}-`));
  }

  /** Plays the person's move and the computer's answer, or picks a mark up, or puts it back. */
  tap(cell: string): void {
    const move = this.moveAt(cell);
    if (move) {
      this.setMoves([...this.moves, move]);
      this.answer();
    } else if (this.canLift(cell)) {
      this.lifted = cell === this.lifted ? undefined : cell;
    }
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

  /** A called draw leaves moves that the rules would still allow. */
  private get legal(): string[] {
    return this.result ? [] : this.position.legal;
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
    this.lifted = undefined;
  }
}
