// Tells the trainer that a page is open, and ends it at Quit.

import { request, socketTo } from "./api.js";
import { html, set, show } from "./dom.js";
import { t } from "./text.js";
import { button } from "./widgets/controls.js";

const RECONNECT_MILLISECONDS = 1000;

/** A browser may drop the socket when the laptop sleeps. If a new one can't open, the trainer has ended. */
export function stayPresent() {
  const socket = socketTo("presence");
  socket.onopen = () => (socket.onclose = () => setTimeout(stayPresent, RECONNECT_MILLISECONDS));
}

/** No drawing can be loaded afterwards, so the header keeps its own. */
async function quit({ currentTarget }) {
  await request("POST", "quit");
  currentTarget.closest("nav").remove();
  const title = html("h2", { tabindex: -1 }, t("quit.done"));
  show(set(document.querySelector("main"), { class: "notice" }), title, html("p", {}, t("quit.again")));
  title.focus({ focusVisible: false });
}

export const quitButton = (attributes) => button(quit, "power", t("nav.quit"), attributes);
