/** The panel that stands in for the board while a game's table is missing. */

import { element, setText, showView } from "./dom.js";

/** How long work is followed, and stopped. */
export interface Wait {
  signal: AbortSignal;
  say(progress: string): void;
}

/** Shows the panel, with the button of this id. */
export function showWait(text: string, button: "cancel" | "retry" | "supply"): void {
  setText("reason", text);
  for (const each of element("wait").querySelectorAll("button")) each.hidden = each.id !== button;
  showView("wait");
}
