// What stands in for content: nothing yet, on its way, or gone wrong.

import { h } from "./dom.js";
import { inWords } from "./errors.js";
import { icon } from "./icons.js";

const TITLES = [
  [/_unavailable$/, "Deskgym can't be reached"],
  [/^episode_not_found$|^not_in_run$/, "There is no such episode"],
  [/^permission_denied$/, "This is for operators"],
  [/^overloaded$/, "Deskgym is busy"],
];

export function empty(symbol, title, text, ...actions) {
  return h(
    "div.state",
    {},
    h("span.state-icon", {}, icon(symbol)),
    h("h2", {}, title),
    h("p", {}, text),
    actions.length > 0 && h("div.row", {}, actions),
  );
}

export function loading(text) {
  return h("div.state.loading", { role: "status" }, h("span.spinner"), h("p", {}, text));
}

export function failed(error, retry, homeName) {
  const title = TITLES.find(([reason]) => reason.test(error.reason))?.[1] ?? "That did not work";
  const state = empty(
    "alert",
    title,
    inWords(error),
    h("button.button.primary", { onclick: retry }, "Try again"),
    h("a.button", { href: "#/" }, homeName),
  );
  state.classList.add("failed");
  state.role = "alert";
  return state;
}

/** One line about an error, for a page that still stands. */
export function problem(text, ...actions) {
  return h(
    "div.notice.problem",
    { role: "alert" },
    icon("alert"),
    h("span.said", {}, text),
    actions,
  );
}
