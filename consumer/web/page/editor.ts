/** The workshop's form: a board to draw, and its rules. */

import { element } from "./dom.js";
import type { Draft } from "./draft.js";

const SWITCHES = ["hex", "avoid", "gravity", "wrap"] as const;
/** No board is longer. What a whole one may have is for the generator to say. */
const MOST_SQUARES = 64;

function field(name: keyof Draft | "columns" | "rows"): HTMLInputElement {
  return element(`draft-${name}`) as HTMLInputElement;
}

function whole(name: Parameters<typeof field>[0]): number {
  return Math.min(Math.max(Math.trunc(Number(field(name).value)), 1), MOST_SQUARES);
}

export function readDraft(): Draft {
  const rows = [...element("picture").children].map((row) => row.querySelectorAll("input"));
  const picture = Array.from({ length: whole("rows") }, (_, row) =>
    Array.from({ length: whole("columns") }, (_, column) => rows[row]?.[column]?.checked ?? true),
  );
  return {
    name: field("name").value,
    picture,
    line: whole("line"),
    hex: field("hex").checked,
    avoid: field("avoid").checked,
    gravity: field("gravity").checked,
    wrap: field("wrap").checked,
    layers: whole("layers"),
    marks: whole("marks"),
    fate: field("fate").value as Draft["fate"],
  };
}

export function fillDraft(draft: Draft): void {
  const { name, picture, line, layers, marks, fate } = draft;
  const [rows, columns] = [picture.length, picture[0]?.length];
  const values = { name, rows, columns, line: line ?? "", layers, marks: marks ?? 3, fate };
  for (const [key, value] of Object.entries(values)) {
    field(key as keyof typeof values).value = String(value);
  }
  for (const key of SWITCHES) field(key).checked = draft[key];
  drawDraft(draft);
}

/** Shows what follows from the fields. Squares that stay are kept, with the keyboard's focus. */
export function drawDraft({ picture, hex, fate }: Draft): void {
  const root = element("picture");
  const slant = hex ? 0.5 : 0;
  root.className = hex ? "hex" : "";
  root.style.setProperty("--across", String((picture[0]?.length ?? 1) + slant * picture.length));
  resize(root, picture.length, "div").forEach((squares, row) => {
    squares.style.marginLeft = `${row * slant}em`;
    const cells = picture[row] ?? [];
    resize(squares, cells.length, "input").forEach((square, column) => {
      square.type = "checkbox";
      square.checked = cells[column] ?? true;
      square.ariaLabel = `Column ${column + 1}, row ${row + 1}`;
    });
  });
  field("marks").disabled = fate === "stay";
}

function resize<Tag extends "div" | "input">(
  parent: HTMLElement,
  count: number,
  tag: Tag,
): HTMLElementTagNameMap[Tag][] {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(document.createElement(tag));
  return [...parent.querySelectorAll(tag)];
}
