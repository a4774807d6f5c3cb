// How records and lists of them look, in every app.

import { avatar } from "../../controls.js";
import { h } from "../../dom.js";
import { label, plural } from "../../format.js";
import { callButton } from "./actions.js";
import { withWeekdays } from "./dates.js";
import { appOf } from "./results.js";

const TONES = {
  approved: "gain",
  done: "gain",
  rejected: "high",
  cancelled: "high",
  pending: "accent",
};

export function sender({ fields }) {
  const [, name, address] = fields.from?.match(/^(.+?) <(.*)>$/) ?? [null, fields.from, ""];
  return { name: name ?? `To ${fields.to}`, address };
}

/** A mail or a document that was opened, or as much of it as a list has shown. */
export function letter(record, handlings) {
  const { id, title, fields, folder, body } = record;
  const { name, address } = sender(record);
  // Every other cell of the result is listed below the text.
  const { from, to, at, in: _, text, ...others } = fields;
  const place = h("small", {}, [id, at && withWeekdays(at)].filter(Boolean).join(" · "));
  const writer = [
    avatar(name.replace(/^To /, "")),
    h("span", {}, h("strong", {}, name), h("small", {}, address), place),
  ];
  const tags = [
    ...(folder ? [h("span.tag.folder", {}, `Folder: ${folder}`)] : []),
    ...handlingTags(handlings),
  ];
  return [
    h("h2", {}, title),
    appOf(id) === "mail" ? h("div.sender", {}, writer) : place,
    tags.length > 0 && h("div.row", {}, tags),
    body === undefined ? h("p.none", {}, text, " (not opened)") : prose(body),
    Object.keys(others).length > 0 && facts(others),
  ];
}

/** A tag for each thing that was done with a mail. */
export function handlingTags(handlings = []) {
  return [...handlings].map((done) =>
    h("span.tag", { class: done === "Declined" ? "high" : "accent" }, done),
  );
}

function prose(text) {
  const parts = text.split(/((?:^>.*\n?)+)/m);
  return h(
    "p.prose",
    {},
    parts.map((part, n) => (n % 2 ? h("span.quoted", {}, part) : part)),
  );
}

/** An event, a task, an item or a person, with the buttons that act on it. */
export function entry({ id, title, fields }, buttons, isTouched) {
  const { status, amount, ...rest } = fields;
  const isPerson = appOf(id) === "people";
  return h(
    "li.entry",
    { class: isTouched && "touched", "data-record": id, tabindex: -1 },
    h(
      "header",
      {},
      h("strong", {}, isPerson ? id : title),
      h("small", {}, isPerson ? title : id),
      amount && h("span.money", {}, amount),
      status && h("span.tag", { class: TONES[status] }, label(status)),
    ),
    facts(rest),
    buttons && h("div.row", {}, buttons),
  );
}

function facts(fields) {
  const given = Object.entries(fields).filter(([, value]) => value);
  return h(
    "dl",
    {},
    given.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, withWeekdays(value)))),
  );
}

/** What a list was asked for and how much there is, with a way to its next page. */
export function listingHead(desk, { action, total, page, pages }, ...more) {
  const { query, folder } = action.arguments;
  const what = query ? ` for “${query}”` : folder ? ` in ${folder}` : "";
  return h(
    "div.listing",
    {},
    h("small", {}, `${plural(total, "result")}${what}`, pages > 1 && `, page ${page} of ${pages}`),
    page < pages &&
      callButton(desk, "forward", "Next page", action.tool, {
        ...action.arguments,
        page: page + 1,
      }),
    more,
  );
}
