// After the day: each request as done or missed, with the reason and the records that it rested on.

import { button, heading } from "../../controls.js";
import { fill, h } from "../../dom.js";
import { label, shorten } from "../../format.js";
import { icon } from "../../icons.js";
import { isDay, shortDay } from "./dates.js";
import { entry, letter } from "./parts.js";
import { Knowledge, appOf, dayOf, readOutcome } from "./results.js";

const isText = (id) => ["mail", "documents"].includes(appOf(id));

export function outcomeList(desk) {
  const { player } = desk;
  const element = h("section.outcome");
  /** By line of the outcome, the record that is unfolded. */
  const unfolded = new Map();
  let reference = null;
  let titles;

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
    if (player.best) {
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

  function line({ verdict, id, title, fields }, number) {
    const { reason, skills, worth, cost, records = id } = fields;
    const open = unfolded.get(number);
    const figure = cost ? `cost ${cost}` : worth !== "1" && `worth ${worth}`;
    return h(
      "li",
      { class: verdict },
      h(
        "span.verdict",
        {},
        icon({ done: "check", missed: "close", harm: "alert" }[verdict]),
        label(verdict),
      ),
      h(
        "div",
        {},
        h(
          "header",
          {},
          h("strong", {}, verdict === "harm" ? label(title) : title),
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
      ),
    );
  }

  function update() {
    element.hidden = !(player.isOver && player.isLatest);
    if (element.hidden) return;
    const outcome = readOutcome(player.episode.steps.at(-1).feedback);
    const { summary, requests, harms } = outcome;
    titles = outcome.titles;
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
