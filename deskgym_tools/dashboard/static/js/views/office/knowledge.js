// What the agent knows of its office: its calls' results, read in order.

import {
  BUSY_TIMES,
  LISTS,
  OPENERS,
  OPENS,
  appOf,
  dayOf,
  readBriefing,
  readResult,
  readRow,
  spanOf,
} from "./results.js";

const LISTING = /^\w+: (\d+)(?:, page (\d+) of (\d+))?$/;
const HANDLINGS = {
  reply: "Replied",
  forward: "Forwarded",
  file_mail: "Filed",
  ask: "Asked",
  decline: "Declined",
};

export class Knowledge {
  time = OPENS;
  /** Null until a result has said. */
  unread = null;
  /** By id: `title`, `fields`, a mail's `folder`, and for what was opened, `body`. */
  records = new Map();
  /** By app, its latest list: `action`, `ids`, `total`, `page` and `pages`. */
  listings = {};
  /** By mail, the set of things that were done with it. */
  handled = new Map();
  /** The days whose events were all listed. */
  listedDays = new Set();
  /** By day, then by person or room: `fields`, the `time` of asking, and `isChanged` since. */
  busy = new Map();
  /** What the latest step was about: an `app`, a record's `id`, a `day`, `isList` and `hasNews`. */
  latest = {};
  /** The id of the mail that was opened last. */
  lastMail;

  constructor(first, steps) {
    const { boss, today, rules, request } = readBriefing(first);
    Object.assign(this, { boss, today, rules, hasRequestInBriefing: Boolean(request) });
    if (request) this.latest = { app: "mail", id: this.#open(request.split("\n")) };
    for (const step of steps) this.#take(step);
  }

  of(app) {
    return [...this.records.values()].filter(({ id }) => appOf(id) === app);
  }

  /** The people and the room whose time an event takes. */
  holders({ fields }) {
    const guests = fields.with?.replace(/ \(.*?\)/g, "").split(", ") ?? [];
    return [this.boss, fields.room, ...guests].filter(Boolean);
  }

  #take({ action, observation }) {
    const { lines, arrived, time, unread } = readResult(observation.message);
    if (time) [this.time, this.unread] = [time, unread];
    this.latest = observation.is_error ? {} : this.#read(action, lines);
    this.latest.hasNews = arrived.length > 0;
    for (const row of arrived) this.#learn(row);
  }

  #read(action, lines) {
    const { tool, arguments: given } = action;
    const [head = "", ...rest] = lines;
    if (OPENERS.includes(tool)) {
      const id = this.#open(lines);
      return { app: appOf(id), id };
    }
    if (BUSY_TIMES.includes(tool)) return this.#readBusy(head, rest);
    if (Object.hasOwn(LISTS, tool) && LISTING.test(head)) return this.#readList(action, head, rest);
    const [id] = rest
      .filter((line) => /^[a-z]\d+ \| /.test(line))
      .map((line) => this.#learnChange(readRow(line)));
    if (id?.[0] === "s") this.records.get(id).body = String(given.text ?? "");
    if (Object.hasOwn(HANDLINGS, tool)) {
      const mail = String(given.mail).trim().toLowerCase();
      this.handled.set(mail, new Set(this.handled.get(mail)).add(HANDLINGS[tool]));
      return { app: "mail", id: mail };
    }
    return id ? { app: appOf(id), id, day: dayOf(this.records.get(id)) } : {};
  }

  #readList(action, head, rows) {
    const [total, page = 1, pages = 1] = head.match(LISTING).slice(1).filter(Boolean).map(Number);
    const ids = rows.map((line) => this.#learn(readRow(line)));
    const [app, { day, query }] = [LISTS[action.tool], action.arguments];
    this.listings[app] = { action, ids, total, page, pages };
    if (app === "calendar" && day && !query && page === pages) this.listedDays.add(day);
    return { app, day: query ? undefined : day, isList: true };
  }

  #readBusy(head, rows) {
    const day = head.split(" ").at(-1);
    if (!this.busy.has(day)) this.busy.set(day, new Map());
    for (const { id, fields } of rows.map((line) => readRow(line, 1))) {
      this.busy.get(day).set(id, { fields, time: this.time });
    }
    return { app: "calendar", day };
  }

  #open([head = "", ...body]) {
    const row = readRow(head);
    const folder = folderAfter(row, this.records.get(row.id));
    this.records.set(row.id, { ...row, folder, body: body.join("\n") });
    if (appOf(row.id) === "mail") this.lastMail = row.id;
    return row.id;
  }

  /** A row replaces what was known, but says less of a mail's sender and time than opening it did. */
  #learn(row) {
    const known = this.records.get(row.id);
    const isOpened = known?.body !== undefined;
    const fields = isOpened ? { ...known.fields, in: row.fields.in } : row.fields;
    this.records.set(row.id, { ...known, ...row, fields, folder: folderAfter(row, known) });
    return row.id;
  }

  /** Learns the row that an action gave. An event that moved frees its old time, and takes a new. */
  #learnChange(row) {
    if (appOf(row.id) === "calendar") {
      this.#changeBusy(this.records.get(row.id), withoutOne);
      this.#changeBusy(row, (spans, span) => [...spans, span].sort());
    }
    return this.#learn(row);
  }

  /** Changes the known busy times of all who take part in an event. */
  #changeBusy(event, change) {
    if (!event || event.fields.status) return;
    for (const name of this.holders(event)) {
      const lane = this.busy.get(dayOf(event))?.get(name);
      const { busy = "" } = lane?.fields ?? {};
      if (!/^(never$|\d)/.test(busy)) continue; // It was not asked for, or it gave no times.
      const spans = change(busy === "never" ? [] : busy.split(", "), spanOf(event));
      lane.fields.busy = spans.join(", ") || "never";
      lane.isChanged = true;
    }
  }
}

/** A list says `unread` in place of the folder of new mail, which is the inbox until it is filed. */
function folderAfter({ fields }, known) {
  if (fields.in === "unread") return known?.folder ?? "inbox";
  return fields.in ?? known?.folder;
}

/** Another event may have the same time, and its span stays. */
function withoutOne(spans, span) {
  const index = spans.indexOf(span);
  return index < 0 ? spans : spans.toSpliced(index, 1);
}
