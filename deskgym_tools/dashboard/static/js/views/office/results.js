// Reads the text of the office's instructions, results and feedback. docs/office.md has their form.

const OPENING = /^You are the assistant to ([^,\n]+), .*? Today is \w+ (\d{4}-\d\d-\d\d)\./;
const CLOCK = /^\[(\d\d:\d\d)(?:, (\d+) unread)?\]$/;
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

/** Whether a value is an id such as m12. A person's id is their name, and is not one of these. */
export const isRecordId = (value) => typeof value === "string" && /^[a-z]\d+$/.test(value);

/** The app that holds a record. */
export const appOf = (id) => (isRecordId(id) && APPS_BY_LETTER[id[0]]) || "people";

/** `id | title | name: value | ...`, where `untitled` cells come before the named ones. */
export function readRow(line, untitled = 2) {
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

/** The instructions. At the first level, the request's mail follows the rules. */
export function readBriefing({ instructions }) {
  const [, boss, today] = instructions.match(OPENING);
  const [rules, request] = instructions.split(/\n\n(?=m\d+ \| )(.*)/s);
  return { boss, today, rules, request };
}

/** By tool that gives a list, the app that shows it. */
export const LISTS = {
  list_mail: "mail",
  search_mail: "mail",
  list_events: "calendar",
  list_tasks: "tasks",
  list_approvals: "approvals",
  search_documents: "documents",
  find_people: "people",
};

/** The tools that open one record, and those that give a day's busy times. */
export const OPENERS = ["read_mail", "read_document"];
export const BUSY_TIMES = ["busy_times", "list_rooms"];

/** An event's day. */
export const dayOf = ({ id, fields }) =>
  appOf(id) === "calendar" ? fields.at?.split(" ")[0] : undefined;

/** An event's time, as in 09:00-10:30. */
export const spanOf = ({ fields }) => fields.at?.split(" ")[1];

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
