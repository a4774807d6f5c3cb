// The top bar: the stack's health, who is signed in, and the theme.

import { health, poll } from "./api.js";
import { button, iconButton } from "./controls.js";
import { fill, h } from "./dom.js";
import { label } from "./format.js";
import { icon } from "./icons.js";
import { forThisTab, lasting } from "./storage.js";

const OUTAGES = {
  degraded: "The grader or the store is down. Steps can't be taken until it is back.",
  unhealthy: "The environment service is down. Stored episodes go on when it is back.",
  offline: "The gateway does not answer. Stored episodes go on when it is back.",
};

const VIEW_STOPPED = "deskgym view has stopped. This page goes on when it runs again.";

const root = document.documentElement;
const light = h("span.health", { "data-status": "unknown" }, h("span", {}, "Checking"));
const account = h("span");
let isOfRun = false;

/** `onAnswer` is called after each check that the service answers. */
export function startShell(onAnswer) {
  if (lasting.get("theme")) root.dataset.theme = lasting.get("theme");
  const theme = iconButton("theme", "Switch between light and dark", { onclick: switchTheme });
  fill(document.getElementById("tools"), light, account, theme);

  async function check() {
    const status = await health();
    if (status === "healthy" || status === "degraded") onAnswer();
    if (status === light.dataset.status) return;
    light.dataset.status = status;
    fill(light, h("span", {}, label(status)));
    const outage = isOfRun && status === "offline" ? VIEW_STOPPED : OUTAGES[status];
    fill(document.getElementById("outage"), outage && h("p", {}, icon("alert"), outage));
  }
  check();
  poll(3000, null, check);
}

export function showSession(session, onSignOut) {
  if (session) {
    isOfRun = Boolean(session.run);
    light.hidden = isOfRun;
    fill(document.querySelector(".topbar nav [href='#/']"), isOfRun ? "Episodes" : "Scenarios");
  }
  document.querySelector(".topbar [href='#/live']").hidden = session?.role !== "operator";
  // With no session, the token itself may be what a proxy refuses, so it can always be dropped.
  const text = session ? `Sign out (${session.role})` : "Sign out";
  fill(account, forThisTab.get("token") && button("key", text, { onclick: onSignOut }));
}

export function markPage(hash) {
  for (const link of document.querySelectorAll(".topbar nav a")) {
    link.ariaCurrent = link.hash === (hash.split("?")[0] || "#/") ? "page" : null;
  }
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  lasting.set("theme", root.dataset.theme);
}
