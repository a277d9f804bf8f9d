/** Joins the page's controls and its address to a match. */

import type { Level, Player } from "../wrapper/oxo.js";
import { openAddress, writeAddress } from "./address.js";
import { Board } from "./board.js";
import { type Entry, shippedEntries } from "./catalogue.js";
import { element, notify } from "./dom.js";
import { acceptFiles } from "./files.js";
import { Match, type Settings, offersPerfect, opponent } from "./match.js";
import { menu, radios, showMenu, showPanel } from "./panel.js";

export function run(player: Player): void {
  let entries = shippedEntries(Object.values(player.tables));
  const [first] = entries;
  if (!first) throw new Error("it has no tables");
  const defaults: Settings = { entry: first, as: "x", level: "perfect" };

  let match = new Match(defaults);
  let analysing = false;
  let board: Board | undefined;
  /** An address that waits for its table file to be opened. */
  let waiting: { address: URL; file: string } | undefined;

  /** Shows the match as it is now, with a message or none. */
  function render(message?: string): void {
    const { game } = match.settings.entry;
    if (board?.game !== game) board = new Board(game, tap);
    board.show(match, analysing);
    showPanel(match, entries, analysing);
    notify(message);
  }

  /** Renders the match, and keeps it in the address. */
  function show(message?: string): void {
    render(message);
    history.replaceState(null, "", link());
  }

  function link(): string {
    return location.origin + location.pathname + writeAddress(match, analysing);
  }

  function tap(cell: string): void {
    match.tap(cell);
    show();
  }

  function visit(address: URL): void {
    const opened = openAddress(address, entries, defaults);
    waiting = opened.missingFile ? { address, file: opened.missingFile } : undefined;
    opened.match.carryOn(match);
    ({ match, analysing } = opened);
    // A bad address stays until the fresh game is played, so that it can be mended.
    if (opened.refused) render(opened.message);
    else show(opened.message);
  }

  function change(settings: Settings): void {
    const { seed } = match;
    match = new Match(settings);
    match.start(seed + 1);
    show();
  }

  /** Where Perfect has a table for one side only, it takes that side. */
  function changeGame(entry: Entry): void {
    const settings = { ...match.settings, entry };
    if (settings.as !== "both" && settings.level === "perfect" && !offersPerfect(settings)) {
      settings.as = opponent(settings.as);
    }
    change(settings);
  }

  function onClick(id: string, action: () => void): void {
    element(id).onclick = (): void => {
      action();
      show();
    };
  }

  onClick("new", () => {
    match.start(match.seed + 1);
  });
  onClick("undo", () => {
    match.undo();
  });
  onClick("draw", () => {
    match.callDraw();
    // The button is about to hide, and would take the keyboard's focus with it.
    element("new").focus();
  });
  onClick("analyse", () => {
    analysing = !analysing;
  });
  element("dismiss").onclick = (): void => {
    notify();
  };
  element("share").onclick = (): Promise<void> => copyLink(link());

  menu.onchange = (): void => {
    changeGame(entries[menu.selectedIndex] ?? first);
  };
  element("settings").onchange = (): void => {
    const settings = { ...match.settings, as: radios("as").value as Settings["as"] };
    const level = radios("level").value as Level;
    change({
      ...settings,
      level: level === "perfect" && !offersPerfect(settings) ? "medium" : level,
    });
  };
  window.onhashchange = (): void => {
    visit(new URL(location.href));
  };
  acceptFiles(player, (entry) => {
    entries = [...entries.filter(({ id, fromFile }) => !fromFile || id !== entry.id), entry];
    showMenu(entries);
    if (waiting?.file === entry.id) visit(waiting.address);
    else changeGame(entry);
  });

  showMenu(entries);
  visit(new URL(location.href));
}

async function copyLink(link: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(link);
    notify("The link to this position is copied.");
  } catch {
    // A page served over plain HTTP has no clipboard.
    notify("The link could not be copied. The address bar holds it.");
  }
}
