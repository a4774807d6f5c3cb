// Shows the page that the URL's fragment names. Opening a link never changes an episode.

import { ignoreAccidents } from "./accidents.js";
import { get, isPassing } from "./api.js";
import { fill, h } from "./dom.js";
import { isSame } from "./json.js";
import { episodePage } from "./pages/episode.js";
import { homePage } from "./pages/home.js";
import { livePage } from "./pages/live.js";
import { runPage } from "./pages/run.js";
import { savedEpisodePage } from "./pages/saved_episode.js";
import { signInPage } from "./pages/sign_in.js";
import { markPage, showSession, startShell } from "./shell.js";
import { empty, failed, loading } from "./states.js";
import { forThisTab } from "./storage.js";

const STACK_PAGES = [
  [/^(#\/?)?$/, homePage],
  [/^#\/live$/, livePage],
  [/^#\/episode\/(?<id>[\w.-]+)(\?step=(?<step>\d+))?$/, episodePage],
];
// `deskgym view` serves a saved run in place of a stack.
const RUN_PAGES = [
  [/^(#\/?(\?(?<query>.*))?)?$/, runPage],
  [/^#\/episode\/(?<id>[^?]+)(\?.*)?$/, savedEpisodePage],
];

const main = document.querySelector("main");
let session = null;
let visit = new AbortController();
let pageError = null;

async function navigate() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const isFirst = !session;
  pageError = null;
  document.title = "Deskgym";
  markPage(location.hash);
  fill(main, loading("Loading"));
  let page;
  try {
    session ??= await get("session");
    page = await pageAt(location.hash, signal);
  } catch (error) {
    if (!signal.aborted) pageError = error;
    if (error.reason === "unauthenticated") session = null;
    page =
      error.reason === "unauthenticated"
        ? signInPage(useToken)
        : failed(error, navigate, homeName());
  }
  if (signal.aborted) return;
  showSession(session, () => useToken(null));
  fill(main, page);
  const first = main.querySelector("[autofocus]") ?? (isFirst ? null : main);
  first?.focus({ preventScroll: true });
}

function pageAt(hash, signal) {
  for (const [pattern, page] of session.run ? RUN_PAGES : STACK_PAGES) {
    const match = hash.match(pattern);
    if (match) return page({ session, signal, ...match.groups });
  }
  const home = h("a.button.primary", { href: "#/" }, homeName());
  return empty("alert", "There is no such page", "The link may have been cut short.", home);
}

const homeName = () => (session?.run ? "All episodes" : "All scenarios");

function useToken(token) {
  forThisTab.set("token", token);
  session = null;
  navigate();
}

/** A restart may fail a page or change tokens and scenarios, and yet be too quick to see. */
async function checkSession() {
  if (isPassing(pageError)) return navigate();
  const known = session;
  if (!known) return;
  const now = await get("session").catch((error) =>
    error.reason === "unauthenticated" ? {} : known,
  );
  if (session !== known) return;
  if (now.role !== known.role || !isSame(now.run, known.run)) {
    session = null;
    navigate();
  } else if (!isSame(now, known)) {
    Object.assign(session, now);
    dispatchEvent(new Event("scenarioschange"));
  }
}

addEventListener("hashchange", navigate);
ignoreAccidents();
startShell(checkSession);
navigate();
