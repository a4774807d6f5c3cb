// The office: a desk with the mail, the other apps and the clock. It shows what the calls so far
// have shown, and no more.

import { tabButtons } from "../../controls.js";
import { fill, h } from "../../dom.js";
import { plural } from "../../format.js";
import { icon } from "../../icons.js";
import { toolbox } from "../tools.js";
import { transcript } from "../transcript.js";
import { calendarApp } from "./calendar.js";
import { dayBar } from "./day_bar.js";
import { Knowledge } from "./knowledge.js";
import { approvalsApp, documentsApp, peopleApp, tasksApp } from "./lists.js";
import { mailApp } from "./mail.js";
import { outcomeList } from "./outcome.js";
import { sender } from "./parts.js";
import { readOutcome, readResult } from "./results.js";

export { describe } from "./calls.js";
export { isOffice } from "./results.js";
export { topics, verdicts } from "./topics.js";

export const name = "office";

export const about = "A working day as an executive's assistant, from one request to forty.";

// Each with the tool that it needs.
const APPS = {
  calendar: ["list_events", calendarApp],
  tasks: ["list_tasks", tasksApp],
  approvals: ["list_approvals", approvalsApp],
  documents: ["search_documents", documentsApp],
  people: ["find_people", peopleApp],
  calls: [null, callsApp],
};

export const feedback = (step) => readOutcome(step.feedback).summary;

export function said({ message, is_error, done }) {
  if (done) return "The day is over.";
  const { lines, arrived } = readResult(message);
  const [first = ""] = lines;
  // An action's result is sentences and rows. The rows show on the desk.
  const isOfAction = first.endsWith(".") && !first.includes(" | ");
  const sentences = lines.filter((line) => !line.includes(" | ")).join(" ");
  return [
    is_error ? h("span.refusal", {}, lines.join(" ")) : isOfAction && sentences,
    arrived.length > 0 &&
      h("span.tag.accent.news", {}, icon("inbox"), plural(arrived.length, "new mail")),
  ];
}

export function board(player, { mayLoadBest }) {
  const { first_observation: first, steps } = player.episode;
  const desk = {
    player,
    mayLoadBest,
    tools: new Map(first.tools.map((tool) => [tool.name, tool])),
    known: new Knowledge(first, []),
    call: (tool, given) => player.act({ tool, arguments: given }),
  };
  const offered = Object.entries(APPS).filter(([, [tool]]) => !tool || desk.tools.has(tool));
  const apps = Object.fromEntries(offered.map(([name, [, app]]) => [name, app(desk)]));
  const [mail, clock, outcome] = [mailApp(desk), dayBar(desk), outcomeList(desk)];
  const [tabs, people] = [
    h("div.tabs", { role: "tablist" }),
    h("datalist", { id: "known-people" }),
  ];
  let open = offered[0][0];
  /** The step whose knowledge the desk has, and the one that its panes were last turned to. */
  let knownStep = null;
  let turnedStep = null;

  /** Turns to what the step that shows was about. After a jump, the latest mail opens too. */
  function turnToStep() {
    const { latest, lastMail } = desk.known;
    if (turnedStep !== player.shown - 1) mail.follow({ id: lastMail });
    mail.follow(latest.app === "mail" ? latest : { hasNews: latest.hasNews });
    // After a reload, a form that was left open comes back with its mail.
    if (turnedStep === null && player.isPlayable) mail.follow({ id: mail.slot.subject });
    if (latest.app in apps) {
      apps[latest.app].follow?.(latest);
      if (open !== "calls") open = latest.app;
    }
    turnedStep = player.shown;
  }

  function learn() {
    knownStep = player.shown;
    desk.known = new Knowledge(first, steps.slice(0, player.shown));
    const names = [
      ...desk.known.of("people").map(({ id }) => id),
      ...desk.known
        .of("mail")
        .filter(({ fields }) => fields.from)
        .map((each) => sender(each).name),
    ];
    fill(
      people,
      [...new Set(names)].sort().map((value) => h("option", { value })),
    );
  }

  function pick(name) {
    open = name;
    player.browse();
    update();
  }

  function update() {
    if (knownStep !== player.shown) learn();
    if (turnedStep !== player.shown && !player.isBrowsing) turnToStep();
    fill(tabs, tabButtons(Object.keys(apps), open, pick));
    for (const [name, app] of Object.entries(apps)) app.element.hidden = name !== open;
    for (const part of [outcome, clock, mail, apps[open]]) part.update();
  }

  const panes = [
    mail.elements,
    h(
      "section.apps",
      { "aria-label": "Apps" },
      tabs,
      Object.values(apps).map((app) => app.element),
    ),
  ];
  const element = h(
    "section.card.office",
    {},
    clock.element,
    outcome.element,
    h("div.panes", {}, panes),
    people,
  );
  return { element, update };
}

/** The calls as the agent had them, and every tool, which may include a subclass's own. */
function callsApp({ player }) {
  const parts = [transcript(player), toolbox(player)];
  const [calls, tools] = parts.map((part) => part.element);
  const element = h(
    "div.app",
    {},
    calls,
    !player.episode.is_saved && h("details", {}, h("summary", {}, "Call any tool"), tools),
  );
  return { element, update: () => parts.forEach((part) => part.update()) };
}
