// What stands in for content: nothing yet, on its way, or gone wrong.

import { h } from "./dom.js";
import { icon } from "./icons.js";

const TITLES = [
  [/_unavailable$/, "Deskgym can't be reached"],
  [/^episode_not_found$/, "There is no such episode"],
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

export function failed(error, retry) {
  const title = TITLES.find(([reason]) => reason.test(error.reason))?.[1] ?? "That did not work";
  const state = empty(
    "alert",
    title,
    sentence(error.message),
    h("button.button.primary", { onclick: retry }, "Try again"),
    h("a.button", { href: "#/" }, "All scenarios"),
  );
  state.classList.add("failed");
  state.role = "alert";
  return state;
}

/** One line about an error, for a page that still stands. */
export function problem(error, advice) {
  const text = h("span", {}, sentence(error.message), advice && ` ${advice}`);
  return h("p.notice.problem", { role: "alert" }, icon("alert"), text);
}

/** A message that starts with a field's name keeps that name's spelling. */
function sentence(message) {
  const text = /^[a-z]+ /.test(message) ? message[0].toUpperCase() + message.slice(1) : message;
  return /[.?!]$/.test(text) ? text : `${text}.`;
}
