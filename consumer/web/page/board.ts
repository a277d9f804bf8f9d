/** Draws a board of any shape, and takes moves on it by pointer or keyboard. */

import type { Game } from "../wrapper/oxo.js";
import { element } from "./dom.js";
import { type Match, destination } from "./match.js";
import { worth } from "./wording.js";

/** A cell on the screen. Distances are in cell widths. */
interface Tile {
  name: string;
  column: number;
  left: number;
  top: number;
  button: HTMLButtonElement;
}

/** A regular hexagon's height over its width. Its rows interlock by a quarter of that. */
const HEX_HEIGHT = 2 / Math.sqrt(3);
const LAYER_GAP = 0.5;
const SVG = "http://www.w3.org/2000/svg";

export class Board {
  private readonly root = element("board");
  private readonly strikes = document.createElementNS(SVG, "svg");
  private readonly tiles: Tile[];
  private readonly cellHeight: number;

  constructor(
    readonly game: Game,
    onTap: (cell: string) => void,
  ) {
    const hex = game.grid === "hex";
    this.cellHeight = hex ? HEX_HEIGHT : 1;
    const layer = (row: number): number => Math.floor((row * game.layers) / game.rows);
    this.tiles = game.cells.map(({ name, column, row }) => ({
      name,
      column,
      left: hex ? column + row / 2 : column,
      top: hex ? row * HEX_HEIGHT * 0.75 : row + layer(row) * LAYER_GAP,
      button: newButton(game.grid),
    }));
    this.layOut();

    for (const tile of this.tiles) {
      const { button, name } = tile;
      button.dataset.cell = name;
      button.onclick = (): void => {
        onTap(name);
      };
      button.onfocus = (): void => {
        this.setTabStop(tile);
      };
      button.onkeydown = (event): void => {
        this.moveFocus(tile, event);
      };
    }
    this.setTabStop(this.tiles[0]);
    this.strikes.ariaHidden = "true";
    this.root.className = game.grid;
    this.root.replaceChildren(...this.tiles.map(({ button }) => button), this.strikes);
  }

  show(match: Match, analysing: boolean): void {
    const { turn, winningLines } = match.position;
    this.root.dataset.turn = turn;
    for (const tile of this.tiles) showTile(tile, match, analysing);
    // A line that is listed, or crosses an edge or a layer, need not look straight, so is only tinted.
    const { line, wrap, layers } = this.game;
    const straight = line && !wrap && layers === 1 ? winningLines : [];
    this.strikes.replaceChildren(...straight.map((cells) => this.strike(cells)));
  }

  /** Places the cells, with no margin for holes at the edges. */
  private layOut(): void {
    const lefts = this.tiles.map(({ left }) => left);
    const tops = this.tiles.map(({ top }) => top);
    const [left, top] = [Math.min(...lefts), Math.min(...tops)];
    const width = Math.max(...lefts) - left + 1;
    const height = Math.max(...tops) - top + this.cellHeight;
    setVariables(this.root, { width, height, "cell-height": this.cellHeight });
    this.strikes.setAttribute("viewBox", [left, top, width, height].join(" "));
    for (const tile of this.tiles) {
      setVariables(tile.button, { left: tile.left - left, top: tile.top - top });
    }
  }

  private strike(line: string[]): SVGElement {
    const centres = this.tiles
      .filter(({ name }) => line.includes(name))
      .map(({ left, top }) => [left + 0.5, top + this.cellHeight / 2]);
    const strike = document.createElementNS(SVG, "polyline");
    strike.classList.add("strike");
    strike.setAttribute("points", centres.join(" "));
    return strike;
  }

  /** The board is one stop for Tab, and arrows move within it. */
  private setTabStop(stop: Tile | undefined): void {
    for (const tile of this.tiles) tile.button.tabIndex = tile === stop ? 0 : -1;
  }

  /** Left and right run on into the next row, so that no hole can cut a cell off. */
  private moveFocus(from: Tile, event: KeyboardEvent): void {
    const sameColumn = this.tiles.filter(({ column }) => column === from.column);
    const step = (tiles: Tile[], by: number): Tile => tiles[tiles.indexOf(from) + by] ?? from;
    const target = {
      ArrowLeft: step(this.tiles, -1),
      ArrowRight: step(this.tiles, 1),
      ArrowUp: step(sameColumn, -1),
      ArrowDown: step(sameColumn, 1),
      Home: this.tiles[0],
      End: this.tiles.at(-1),
    }[event.key];
    if (!target || event.altKey || event.metaKey) return;
    event.preventDefault();
    target.button.focus();
  }
}

function newButton(shape: Game["grid"]): HTMLButtonElement {
  const { content } = element("cell") as HTMLTemplateElement;
  const button = document.importNode(content, true).firstElementChild as HTMLButtonElement;
  button.querySelector(".tile")?.setAttribute("href", `#${shape}`);
  return button;
}

function setVariables(target: HTMLElement, variables: Record<string, number>): void {
  for (const [name, value] of Object.entries(variables)) {
    target.style.setProperty(`--${name}`, String(value));
  }
}

function showTile({ name, button }: Tile, match: Match, analysing: boolean): void {
  const { marks, vanishing, winningLines, analysis } = match.position;
  const { limit, gravity, goal } = match.table.game;
  const side = (["x", "o"] as const).find((each) => marks[each].includes(name));
  const age = side && limit ? marks[side].length - marks[side].indexOf(name) : 0;
  const move = match.moveAt(name);
  const lands = !!move && destination(move) === name;
  // Only where an empty cell may be out of reach is it worth pointing out those that are not.
  const offered = lands && (gravity || !!match.lifted);
  const movable = match.canLift(name);
  const lifted = name === match.lifted;
  const value = analysing && lands ? analysis?.moves[move] : undefined;
  const fades = !match.result && name === vanishing;
  const wins = winningLines.some((line) => line.includes(name));

  setData(button, "mark", side);
  setData(button, "outcome", value?.outcome);
  setData(button, "corner", side ? String(age || "") : name);
  const latest = name === destination(match.moves.at(-1) ?? "");
  const classes = { latest, lands, offered, lifted, vanishing: fades, winning: wins };
  for (const [key, holds] of Object.entries(classes)) button.classList.toggle(key, holds);
  // Not `disabled`, which would drop the keyboard's focus from a cell as it is played.
  button.ariaDisabled = String(!move && !movable);
  const note = button.lastElementChild as HTMLElement;
  note.textContent = value ? worth(value).replace(" ", "\n") : "";
  button.ariaLabel = [
    name,
    side?.toUpperCase() ?? "empty",
    age && `age ${age}`,
    fades && "vanishes next",
    lifted ? "picked up" : movable && "can move",
    offered && "within reach",
    wins && `in the ${goal === "avoid" ? "losing" : "winning"} line`,
    value && worth(value),
  ]
    .filter(Boolean)
    .join(", ");
}

function setData({ dataset }: HTMLElement, key: string, value: string | undefined): void {
  if (value === undefined) Reflect.deleteProperty(dataset, key);
  else dataset[key] = value;
}
