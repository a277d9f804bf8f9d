/** What the page says about a game. */

import type { Analysis, Game, Side, Value } from "../wrapper/oxo.js";
import { type Match, offersPerfect, opponent } from "./match.js";

const VANISHING = {
  "after-move": "the oldest vanishes as another is placed",
  "before-move": "the oldest is lifted before a move, so its cell may be played again",
  "after-check": "the oldest vanishes after another is placed, but still counts toward that line",
};

const MOVING = {
  slide: "slides one to an empty cell next to it in a line",
  jump: "moves one to any empty cell",
};

const STRENGTH = {
  easy: "Easy takes a win, and otherwise plays at random.",
  medium: "Medium takes a win or blocks yours.",
  perfect: "Perfect never makes a mistake.",
  outcome: "This table keeps the outcome, but may win slowly.",
};

const STRENGTH_AVOIDING = {
  ...STRENGTH,
  easy: "Easy makes a line only when it must.",
  medium: "Medium avoids lines, and leaves you yours.",
};

/** Text from outside, cut to a length that a message can hold. */
export function quote(text: string): string {
  return `“${shorten(text, 60)}”`;
}

export function causeOf(error: unknown): string {
  return shorten(error instanceof Error ? error.message : String(error), 200);
}

/** Cuts the middle out, as an error's cause comes last. */
function shorten(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most / 2)}…${text.slice(-most / 2)}` : text;
}

function letter(side: Side): string {
  return side.toUpperCase();
}

export function status({ result, computer, position }: Match): string {
  if (result === "draw") return "A draw";
  if (!computer) return result ? `${letter(result)} wins!` : `${letter(position.turn)} to move`;
  if (!result) return `Your move, ${letter(position.turn)}`;
  return result === computer ? "The computer wins" : "You win!";
}

export function detail(match: Match): string {
  const { moves, position, computer, lifted, table } = match;
  if (lifted) return `Pick where ${lifted} goes, or another mark.`;
  if (match.drawCalled || match.canCallDraw) return "This position has come up three times.";
  if (position.result === "draw") return "No move is left.";
  if (position.result) {
    const lines = position.winningLines.map((line) => line.join(" – ")).join(" and ");
    return table.game.goal === "avoid"
      ? `${letter(opponent(position.result))} made a line: ${lines}`
      : lines;
  }
  const last = moves.at(-1);
  if (!last) return "Pick a cell to begin.";
  const played = `${computer ? "The computer" : letter(opponent(position.turn))} played ${last}.`;
  if (position.marks[position.turn].some((cell) => match.canLift(cell)))
    return `${played} Pick a mark to move.`;
  return position.vanishing ? `${played} Next to go: ${position.vanishing}.` : played;
}

export function tallyLabel({ computer }: Match, side: Side): string {
  if (!computer) return `${letter(side)} wins`;
  return `${letter(side)} · ${side === computer ? "Computer" : "You"}`;
}

export function levelHint({ settings, table, computer }: Match): string {
  if (!computer) return "Two people take turns on this device.";
  const strengths = table.game.goal === "avoid" ? STRENGTH_AVOIDING : STRENGTH;
  const strength = strengths[settings.level === "perfect" ? table.guarantee : settings.level];
  if (offersPerfect(settings)) return strength;
  return `${strength} Perfect plays only ${letter(opponent(computer))} in this game.`;
}

export function rules({ line, grid, limit, movement, goal, gravity, wrap, layers }: Game): string {
  const ways = grid === "hex" ? "in any of the three directions" : "across, down or diagonally";
  const aim = line ? `Get ${line} in a row, ${ways}` : "Fill one of this game's own lines";
  return [
    goal === "avoid" ? `${aim}, and you lose.` : `${aim}.`,
    layers > 1 && `The ${layers} boards are layers of one stack, and lines run through it too.`,
    wrap && `Lines run on across the edges${layers > 1 ? " of each layer" : ""}.`,
    gravity && "A mark falls to the lowest empty cell of its column.",
    movement &&
      `A side places ${count(movement.marks, "mark")}, and then ${MOVING[movement.move]}.`,
    limit &&
      `A side keeps ${count(limit.marks, "mark")}: ${VANISHING[limit.vanish]}. ` +
        "A mark's number is its age.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function score({ score }: Analysis): string {
  return score > 0 ? `+${score}` : String(score).replace("-", "−");
}

export function verdict({ position, drawCalled }: Match, { value }: Analysis): string {
  if (position.result && !drawCalled)
    return position.result === "draw" ? "Drawn" : `${letter(position.result)} won`;
  if (value.plies === null) return "A draw with best play";
  const winner = letter(value.outcome === "win" ? position.turn : opponent(position.turn));
  return `${winner} ${drawCalled ? "could have won" : "can win"} in ${count(value.plies, "move")}`;
}

/** During a game, how to read the analysis. After it, the move that threw it away. */
export function remark({ result, moves }: Match, { lastMistake, value }: Analysis): string {
  if (!result) return "Both sides' moves count. A score above 0 favours X.";
  if (!lastMistake) {
    return value.outcome === "draw"
      ? "Neither side made a mistake."
      : "No move threw it away: it was decided from the start.";
  }
  const { number, before, after } = lastMistake;
  if (number > moves.length) return "Calling the draw threw that win away.";
  const move = `${number % 2 ? "X" : "O"} at ${moves[number - 1] ?? ""}`;
  return `Move ${number}, ${move}, threw it away: it turned a ${before} into a ${after}.`;
}

/** What a move is worth, such as `win in 13`. */
export function worth({ outcome, plies }: Value): string {
  return plies === null ? outcome : `${outcome} in ${plies}`;
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
