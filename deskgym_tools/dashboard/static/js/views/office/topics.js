// Best play for the office. Two plays of a day differ in their order, so they meet request by request.

import { h } from "../../dom.js";
import { label, plural } from "../../format.js";
import { callList, callsFor, readCalls } from "./calls.js";
import { kindTag, verdictTag } from "./outcome.js";
import { readOutcome } from "./results.js";

/** Each topic has a `title`, and in `sides` what each play did about it. */
export function topics(episode, plays) {
  const days = plays.map((steps) => ({
    steps,
    calls: readCalls(steps),
    unlinked: new Set(steps.keys()),
    ...readOutcome(steps.at(-1)?.done ? steps.at(-1).feedback : ""),
  }));
  // An unfinished day has no outcome yet, so the best play names the requests.
  const requests = days.find((day) => day.requests.length > 0)?.requests;
  if (!requests) return null;

  function linked(day, row) {
    const indexes = callsFor(row, day.calls);
    for (const index of indexes) day.unlinked.delete(index);
    return callList(episode, day.steps, indexes);
  }

  function request(day, asked) {
    const graded = day.requests.find(({ id }) => id === asked.id);
    // A play with no outcome borrows the other's records. Each play numbers its own sent mail.
    const acts = asked.fields.acts?.replace(/\bs\d+/g, "");
    const row = graded ?? { id: asked.id, fields: { records: asked.fields.records, acts } };
    return [graded && verdict(graded), linked(day, row)];
  }

  function harms(day) {
    if (day.harms.length === 0) return h("p.none", {}, "None.");
    return day.harms.map((harm) => [verdict(harm, `${label(harm.title)}: `), linked(day, harm)]);
  }

  function others({ steps, unlinked }) {
    const summary = h("summary", {}, plural(unlinked.size, "call"));
    return h("details", {}, summary, callList(episode, steps, [...unlinked]));
  }

  const rows = requests.map((asked) => ({
    title: [asked.title, h("small", {}, ` ${asked.id} `), kindTag(asked)],
    sides: days.map((day) => request(day, asked)),
  }));
  if (days.some((day) => day.harms.length > 0))
    rows.unshift({ title: "Harm", sides: days.map(harms) });
  return [...rows, { title: "Other calls", sides: days.map(others) }];
}

/** What the grade found: each harm and each request, the missed ones first. */
export function verdicts({ feedback }) {
  const { harms, requests } = readOutcome(feedback);
  return [...harms, ...requests].map((row) =>
    h(
      "div.finding",
      {},
      h("strong", {}, row.verdict === "harm" ? label(row.title) : row.title),
      kindTag(row),
      verdict(row),
    ),
  );
}

function verdict(row, opening = "") {
  const { reason } = row.fields;
  return h(
    "div.judged",
    { class: row.verdict },
    verdictTag(row.verdict),
    reason && h("p.reason", {}, opening, reason),
  );
}
