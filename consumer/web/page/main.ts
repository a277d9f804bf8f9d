/** Starts the page. */

import { load } from "../wrapper/oxo.js";
import { run } from "./app.js";
import { notify, onClick, setText } from "./dom.js";
import { causeOf } from "./text.js";

onClick("dismiss", notify);
try {
  await run(await load());
} catch (error) {
  setText("loading", `The game could not start: ${causeOf(error)}.`);
}
