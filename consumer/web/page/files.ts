/** Takes tables and game files, chosen or dropped. */

import type { Player } from "../wrapper/oxo.js";
import { type Entry, fileEntry } from "./catalogue.js";
import { element, notify, onClick } from "./dom.js";
import { causeOf, quote } from "./text.js";

/** A table is held in memory twice, and a film dropped by mistake should not take the tab down. */
const MAX_MEGABYTES = 256;
/** The generator's limit. */
const MAX_GAME_FILE_BYTES = 2 ** 20;

const TABLEBASE =
  "it is a compressed table, which only the oxo command reads. Open its game file instead, or a " +
  "table from: oxo compile GAME --kind moves --out FILE (above 16 cells, add --scope both)";

interface Takers {
  /** Throws if the table is not wanted. */
  onTable(entry: Entry): void;
  onGameFile(text: string): void;
}

export function acceptFiles(player: Player, takers: Takers): void {
  async function take([file, ...others]: File[]): Promise<void> {
    if (!file) return;
    try {
      if (others.length > 0) throw new Error("drop one file at a time");
      if (file.size > MAX_MEGABYTES * 1e6) throw new Error(`it is over ${MAX_MEGABYTES} MB`);
      const text = file.size > MAX_GAME_FILE_BYTES ? "" : await readText(file);
      if (
        !text.startsWith("OXO") &&
        (hasKey(text, "board") || (text && /\.toml$/i.test(file.name)))
      ) {
        // As for the command, a game without a name has its file's.
        const { nameLine } = await import("./workshop.js");
        const name = hasKey(text, "name") ? "" : nameLine(file.name.replace(/\.[^.]*$/, ""));
        takers.onGameFile(name + text);
      } else {
        takers.onTable(fileEntry(file.name, player.open(await file.arrayBuffer())));
      }
    } catch (error) {
      const cause = causeOf(error)
        .replace(/.*zstd.*/, TABLEBASE)
        .replace("not an oxo table", "it is neither a table from oxo compile nor a game file");
      notify(`${quote(file.name)} can't be opened: ${cause}.`);
    }
  }

  const input = element("file") as HTMLInputElement;
  for (const id of ["open", "supply"]) onClick(id, () => input.click());
  input.onchange = (): void => {
    void take([...(input.files ?? [])]);
    // Else choosing the same file again, once it is recompiled, would be no change.
    input.value = "";
  };

  const { classList } = document.body;
  window.ondragover = (event): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.add("dropping");
  };
  window.ondragleave = (event): void => {
    if (!event.relatedTarget) classList.remove("dropping");
  };
  window.ondrop = (event): void => {
    event.preventDefault();
    classList.remove("dropping");
    void take([...(event.dataTransfer?.files ?? [])]);
  };
}

/** Unlike `file.text()`, this knows UTF-16 by its mark. */
function readText(file: File): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = (): void => resolve((reader.result as string | null) ?? "");
    reader.readAsText(file);
  });
}

function hasKey(text: string, key: string): boolean {
  return new RegExp(`^[ \\t"']*${key}[ \\t"']*=`, "m").test(text);
}
