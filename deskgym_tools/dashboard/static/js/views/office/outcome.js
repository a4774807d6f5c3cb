// After the day: each request as done or missed, with the reason, its records and its calls.

import { button, heading } from "../../controls.js";
import { fill, h } from "../../dom.js";
import { label, plural, shorten } from "../../format.js";
import { icon } from "../../icons.js";
import { callList, callsFor, readCalls } from "./calls.js";
import { isDay, shortDay } from "./dates.js";
import { Knowledge } from "./knowledge.js";
import { entry, letter } from "./parts.js";
import { appOf, dayOf, readOutcome } from "./results.js";

const isText = (id) => ["mail", "documents"].includes(appOf(id));

export function verdictTag(verdict) {
  const symbol = { done: "check", missed: "close", harm: "alert" }[verdict];
  return h("span.verdict", {}, icon(symbol), label(verdict));
}

/** A subject may say nothing of what its request is about, so the request's kind stands beside it. */
export function kindTag({ fields }) {
  return fields.kind && h("span.tag.accent", {}, label(fields.kind));
}

export function outcomeList(desk) {
  const { player } = desk;
  const element = h("section.outcome");
  /** By line of the outcome, the record that is unfolded. */
  const unfolded = new Map();
  /** By line of the outcome, whether its calls show. */
  const showsCalls = new Map();
  let reference = null;
  let titles, calls;

  function chip(line, id) {
    const title = titles.get(id) ?? desk.known.records.get(id)?.title ?? "";
    const name = isDay(id) ? `Calendar, ${shortDay(id)}` : id;
    const onclick = () => {
      unfolded.set(line, unfolded.get(line) === id ? null : id);
      update();
    };
    const isSeen = wasSeen(id, desk.known);
    return h(
      "button.chip",
      {
        class: !isSeen && "unseen",
        "aria-expanded": unfolded.get(line) === id,
        "data-key": `${line} ${id}`,
        onclick,
      },
      appOf(id) === "people" ? name : [h("small", {}, id), shorten(title, 40)],
      !isSeen && h("small", {}, isText(id) ? "not opened" : "not seen"),
    );
  }

  /** The reference play reads every record that matters, so an operator can see what was missed. */
  function record(id) {
    if (wasSeen(id, desk.known)) return shown(id, desk.known);
    if (player.best && desk.mayLoadBest) {
      reference ??= new Knowledge(player.episode.first_observation, player.best);
      return [h("small", {}, "As the best play left it:"), shown(id, reference)];
    }
    return h(
      "div.row",
      {},
      h("span.none", {}, "No call of this episode showed all of it."),
      desk.mayLoadBest &&
        button("best", "Show it from the best play", { onclick: () => player.loadBest() }),
    );
  }

  /** What was done for a request. For one that went well, that is folded away. */
  function madeFor(row, number) {
    const indexes = callsFor(row, calls);
    if (indexes.length === 0) return h("p.none", {}, "No call was made for it.");
    const ontoggle = ({ target }) => showsCalls.set(number, target.open);
    return h(
      "details",
      { open: showsCalls.get(number) ?? row.verdict !== "done", ontoggle },
      h("summary", {}, plural(indexes.length, "call")),
      callList(player.episode, player.episode.steps, indexes, (step) => player.show(step)),
    );
  }

  function line(row, number) {
    const { verdict, id, title, fields } = row;
    const { reason, skills, worth, cost, records = id } = fields;
    const open = unfolded.get(number);
    const figure = cost ? `cost ${cost}` : worth !== "1" && `worth ${worth}`;
    return h(
      "li",
      { class: verdict },
      verdictTag(verdict),
      h(
        "div",
        {},
        h(
          "header",
          {},
          h("strong", {}, verdict === "harm" ? label(title) : title),
          kindTag(row),
          skills?.split(", ").map((skill) => h("span.tag", {}, label(skill))),
          h("small", {}, figure),
        ),
        reason && h("p.reason", {}, reason),
        h(
          "div.row",
          {},
          [...new Set(records.split(", "))].map((record) => chip(number, record)),
        ),
        open && h("div.unfolded.letter", {}, record(open)),
        madeFor(row, number),
      ),
    );
  }

  function update() {
    element.hidden = !(player.isOver && player.isLatest);
    if (element.hidden) return;
    const outcome = readOutcome(player.episode.steps.at(-1).feedback);
    const { summary, requests, harms } = outcome;
    titles = outcome.titles;
    calls ??= readCalls(player.episode.steps);
    fill(
      element,
      heading("How the day went", h("small", {}, summary)),
      h("ol", {}, [...harms, ...requests].map(line)),
    );
  }
  return { element, update };
}

function wasSeen(id, known) {
  if (isDay(id)) return known.listedDays.has(id) || known.busy.has(id);
  return isText(id) ? known.records.get(id)?.body !== undefined : known.records.has(id);
}

function shown(id, known) {
  if (isDay(id)) {
    const events = known.of("calendar").filter((event) => dayOf(event) === id);
    const busy = [...(known.busy.get(id) ?? [])].map(([name, { fields, time }]) => ({
      id: name,
      title: `as of ${time}`,
      fields,
    }));
    return h(
      "ul",
      {},
      [...events, ...busy].map((each) => entry(each)),
    );
  }
  const record = known.records.get(id);
  if (!record) return h("p.none", {}, "No result showed it.");
  return isText(id) ? letter(record) : h("ul", {}, entry(record));
}
