// What the agent knows of its office: its calls' results, read in order. docs/office.md has their form.

const OPENING = /^You are the assistant to ([^,\n]+), .*? Today is \w+ (\d{4}-\d\d-\d\d)\./;
const CLOCK = /^\[(\d\d:\d\d)(?:, (\d+) unread)?\]$/;
const LISTING = /^\w+: (\d+)(?:, page (\d+) of (\d+))?$/;
const APPS_BY_LETTER = {
  m: "mail",
  s: "mail",
  e: "calendar",
  t: "tasks",
  a: "approvals",
  d: "documents",
};

export const [OPENS, CLOSES] = ["08:00", "18:00"];

export const isOffice = ({ instructions }) => OPENING.test(instructions);

/** The app that holds a record. A person's id is their name. */
export const appOf = (id) => (/^[a-z]\d+$/.test(id) && APPS_BY_LETTER[id[0]]) || "people";

/** `id | title | name: value | ...`, where `untitled` cells come before the named ones. */
function readRow(line, untitled = 2) {
  const cells = line.split(" | ");
  const named = cells.slice(untitled).map((cell) => cell.match(/^(.*?): (.*)$/)?.slice(1) ?? []);
  return { id: cells[0], title: cells[1] ?? "", fields: Object.fromEntries(named) };
}

/** A result's own lines, apart from the new mail and the clock that follow them. */
export function readResult(message) {
  const lines = message.split("\n");
  const [, time, unread] = lines.at(-1).match(CLOCK) ?? [];
  if (time) lines.pop();
  if (lines.at(-1) === "The day is over.") lines.pop();
  const news = lines.lastIndexOf("New mail:");
  const arrived = news < 0 ? [] : lines.splice(news).slice(1);
  return {
    lines,
    arrived: arrived.map((line) => readRow(line)),
    time,
    unread: Number(unread ?? 0),
  };
}

export class Knowledge {
  time = OPENS;
  /** Null until a result has said. */
  unread = null;
  /** By id: `title`, `fields`, and for what was opened, `body`. */
  records = new Map();
  /** By app, its latest list: `action`, `ids`, `total`, `page` and `pages`. */
  listings = {};
  /** By mail, what was last done with it. */
  handled = new Map();
  /** The days whose events were all listed. */
  listedDays = new Set();
  /** By day, then by person or room: `fields`, and the `time` at which that was asked. */
  busy = new Map();
  /** What the latest step was about: an `app`, a record's `id`, a `day`, `isList` and `hasNews`. */
  latest = {};
  /** The id of the mail that was opened last. */
  lastMail;

  constructor({ instructions }, steps) {
    [, this.boss, this.today] = instructions.match(OPENING);
    // At the first level, the request stands in the instructions.
    const [rules, request] = instructions.split(/\n\n(?=m\d+ \| )(.*)/s);
    this.rules = rules;
    if (request) this.latest = { app: "mail", id: this.#open(request.split("\n")) };
    for (const step of steps) this.#take(step);
  }

  of(app) {
    return [...this.records.values()].filter(({ id }) => appOf(id) === app);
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
    if (tool === "read_mail" || tool === "read_document") {
      const id = this.#open(lines);
      return { app: appOf(id), id };
    }
    if (tool === "busy_times" || tool === "list_rooms") return this.#readBusy(head, rest);
    if (Object.hasOwn(LISTS, tool) && LISTING.test(head)) return this.#readList(action, head, rest);
    const [id] = rest
      .filter((line) => /^[a-z]\d+ \| /.test(line))
      .map((line) => this.#learn(readRow(line)));
    if (id?.[0] === "s") this.records.get(id).body = String(given.text ?? "");
    if (Object.hasOwn(HANDLINGS, tool)) {
      const mail = String(given.mail).trim().toLowerCase();
      this.handled.set(mail, HANDLINGS[tool]);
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
    const folder = this.records.get(row.id)?.fields.in;
    if (folder && folder !== "unread") row.fields.in = folder;
    this.records.set(row.id, { ...row, body: body.join("\n") });
    if (appOf(row.id) === "mail") this.lastMail = row.id;
    return row.id;
  }

  /** A row replaces what was known, but says less of a mail's sender and time than opening it did. */
  #learn(row) {
    const known = this.records.get(row.id);
    const isOpened = known?.body !== undefined;
    const fields = isOpened ? { ...known.fields, in: row.fields.in } : row.fields;
    this.records.set(row.id, { ...known, ...row, fields });
    return row.id;
  }
}

const LISTS = {
  list_mail: "mail",
  search_mail: "mail",
  list_events: "calendar",
  list_tasks: "tasks",
  list_approvals: "approvals",
  search_documents: "documents",
  find_people: "people",
};

const HANDLINGS = {
  reply: "Replied",
  forward: "Forwarded",
  file_mail: "Filed",
  ask: "Asked",
  decline: "Declined",
};

/** An event's day. */
export const dayOf = ({ id, fields }) =>
  appOf(id) === "calendar" ? fields.at?.split(" ")[0] : undefined;

/** The last step's feedback, as its requests and its harms. */
export function readOutcome(feedback) {
  const [summary, ...lines] = feedback.split("\n");
  const rows = (verdicts) =>
    lines
      .map((line) => line.split(/ \| (.*)/))
      .filter(([verdict]) => verdicts.includes(verdict))
      .map(([verdict, row]) => ({ verdict, ...readRow(row) }));
  return {
    summary,
    requests: [...rows(["missed"]), ...rows(["done"])],
    harms: rows(["harm"]),
    titles: new Map(rows(["record"]).map(({ id, title }) => [id, title])),
  };
}
