/**
 * Joins the page's parts. The address holds what is shown: a move rewrites it, and any other change
 * goes to a new one. So Back and reload lose nothing, and need no code of their own.
 */

import type { Player } from "../wrapper/oxo.js";
import { type Fields, packText, readAddress, unpackText, writeAddress } from "./address.js";
import { type Entry, isNamed, prefetchSmallTables, shippedEntries } from "./catalogue.js";
import { copyLink, element, notify, onClick, showView } from "./dom.js";
import { acceptFiles } from "./files.js";
import { type Settings, opponent } from "./match.js";
import { menu, radios, showMenu, showSettings, skill } from "./panel.js";
import { Play } from "./play.js";
import { fieldsOf, readSettings, resume } from "./resume.js";
import { causeOf, quote, sentence } from "./text.js";
import { type Wait, showWait } from "./wait.js";
import * as wording from "./wording.js";

/** A wait that is shorter than this shows nothing. */
const PATIENCE_MS = 200;

/** The side and level that the person last chose. A game may make them take the other side. */
type Choice = Pick<Settings, "as" | "level">;

function nextSeed({ seed }: Settings): string {
  return String((seed + 1) >>> 0);
}

export async function run(player: Player): Promise<void> {
  let entries = shippedEntries(player);
  let visit = new AbortController();
  /** The fields of a link that waits for its table file. */
  let awaited: Fields | undefined;
  const play = new Play();
  let chosen: Choice = { as: "x", level: "perfect" };

  /** The browser keeps the choice beside each address. */
  function go(fields: Fields, message?: string): void {
    history.pushState({ chosen }, "", writeAddress(fields));
    void open(message);
  }

  /** Shows what the address holds. */
  async function open(message?: string): Promise<void> {
    visit.abort();
    const { signal } = (visit = new AbortController());
    play.pause();
    awaited = undefined;
    notify(message);
    element("app").ariaBusy = "true";
    const wait: Wait = { signal, say: (progress) => showWait(progress, "cancel") };
    const timer = setTimeout(() => signal.aborted || wait.say("Loading…"), PATIENCE_MS);
    try {
      await present(wait);
    } catch (error) {
      if (!signal.aborted) showWait(sentence(causeOf(error, 600)), "retry");
    }
    clearTimeout(timer);
    if (visit.signal === signal) element("app").ariaBusy = "false";
  }

  async function present(wait: Wait): Promise<void> {
    const faults: string[] = [];
    let fields = readAddress(location, faults);
    const kept = (history.state as { chosen?: Choice } | null)?.chosen;
    chosen = kept ?? chosen;
    let entry = entries.find((each) => isNamed(each, fields));
    const workshop = async (): Promise<typeof import("./workshop.js")> => {
      showMenu(entries);
      const module = await import("./workshop.js");
      wait.signal.throwIfAborted();
      return module;
    };
    if (fields.workshop !== undefined) {
      (await workshop()).openWorkshop(player, unpackText(fields.workshop), wait.signal, begin);
      return showView("workshop");
    } else if (!entry && (fields.file || fields.sum)) {
      awaited = fields;
      showMenu(entries);
      return showWait(wording.missingFile(fields.file), "supply");
    } else if (!entry && fields.rules) {
      entry = add(await (await workshop()).ownEntry(player, unpackText(fields.rules), wait.signal));
    } else if (!entry) {
      faults.push(`there is no game ${quote(fields.game ?? "")} here`);
      [entry, fields] = [entries[0] as Entry, { ...fields, moves: "", end: "" }];
    }
    showMenu(entries, entry);

    const settings = readSettings(entry, fields, faults);
    const { as, level } = settings;
    if (!kept) {
      chosen = { as: fields.as ? as : "x", level };
      history.replaceState({ ...history.state, chosen }, "");
      if (chosen.as === "x" && as === "o") notify(wording.swapped("x"));
    }
    const needsTable = as !== "both" && level !== "easy" && level !== "medium";
    const table = await entry.table(needsTable ? opponent(as) : undefined, wait);
    wait.signal.throwIfAborted();
    const match = resume(settings, table, fields, faults);
    showView("play");
    showSettings(match);
    // An address at fault stays until the game goes on, so that it can be mended.
    play.begin(match, faults.length > 0);
    if (faults.length > 0) notify(`Part of the address was left out: ${faults.join("; ")}.`);
    else if (level === "perfect" && !match.isPromised) notify(wording.levelHint(match));
  }

  function add(entry: Entry): Entry {
    // A file of the same name may hold another table, which an earlier address needs.
    const { sum } = entry.names;
    const isReplaced = (old: Entry): boolean =>
      sum ? old.names.sum === sum : !!old.names.rules && old.title === entry.title;
    entries = [...entries.filter((old) => !isReplaced(old)), entry];
    return entry;
  }

  /** Starts a game with the chosen settings. Where Perfect plays one side only, it takes that. */
  function begin(names: Fields): void {
    const last = play.match;
    const sides = entries.find((entry) => isNamed(entry, names))?.sides ?? ["x", "o"];
    const { as: wish, level } = chosen;
    const swaps = wish !== "both" && level === "perfect" && !sides.includes(opponent(wish));
    const fields = {
      ...names,
      as: swaps ? opponent(wish) : wish,
      level: String(level),
      ...(last && { seed: nextSeed(last.settings) }),
      ...(last?.analysing && { analysis: "on" }),
    };
    go(fields, swaps ? wording.swapped(wish) : undefined);
  }

  menu.onchange = (): void => {
    const entry = entries[menu.selectedIndex];
    if (entry) begin(entry.names);
  };
  element("settings").onchange = (): void => {
    if (!play.match) return;
    const before = play.match.settings;
    const as = radios("as").value as Choice["as"];
    const named = radios("level").value;
    const level = named === "skill" ? skill.valueAsNumber : (named as Choice["level"]);
    chosen = { as: as === before.as ? chosen.as : as, level };
    const fields = { ...fieldsOf(play.match), as, level: String(level) };
    if (as !== before.as || typeof level !== "number" || typeof before.level !== "number") {
      return go(fields);
    }
    // A browser keeps some fifty addresses, which the steps of the slider would use up.
    history.replaceState({ chosen }, "", writeAddress(fields));
    void open();
  };
  onClick("new", () => {
    if (!play.match) return;
    const fields = fieldsOf(play.match);
    delete fields.moves;
    delete fields.end;
    go({ ...fields, seed: nextSeed(play.match.settings) });
  });
  onClick("invent", () => {
    const { rules, workshop } = readAddress(location, []);
    const last = entries.flatMap(({ names }) => names.rules ?? []).at(-1);
    if (workshop === undefined) go({ workshop: rules ?? last ?? "" });
  });
  onClick("share", () => play.match && copyLink(writeAddress(fieldsOf(play.match))));
  onClick("cancel", () => {
    visit.abort();
    showWait("Cancelled.", "retry");
  });
  onClick("retry", open);
  acceptFiles(player, {
    onGameFile: (text) => go({ workshop: packText(text) }),
    onTable(entry) {
      if (awaited && isNamed(entry, awaited)) {
        add(entry);
        return void open();
      }
      if (awaited) throw new Error("it is not the table that this link was made with");
      begin(add(entry).names);
    },
  });
  addEventListener("click", () => prefetchSmallTables(player), { once: true });
  window.onpopstate = (): void => void open();
  element("loading").hidden = true;
  element("app").hidden = false;
  await open();
}
