// A day's calls in words, and which of them were made for which request.

import { h } from "../../dom.js";
import { shorten } from "../../format.js";
import { describe as describePlainly } from "../tools.js";
import { BUSY_TIMES, LISTS, OPENERS, isRecordId, readResult } from "./results.js";

// A row of a result, or of the feedback.
const TITLED = /^(?:(?:done|missed|record) \| )?([a-z]\d+) \| (.*?)(?: \| |$)/gm;

/** By play, the titles that its first `read` steps have shown. A play only grows. */
const titleCache = new WeakMap();

function titlesIn(first, steps) {
  const cached = titleCache.get(steps) ?? { titles: new Map(), read: 0 };
  const texts = steps
    .slice(cached.read)
    .flatMap((step) => [step.observation.message, step.feedback]);
  for (const text of cached.read === 0 ? [first.instructions, ...texts] : texts) {
    for (const [, id, title] of text.matchAll(TITLED)) cached.titles.set(id, title);
  }
  titleCache.set(steps, { ...cached, read: steps.length });
  return cached.titles;
}

/** As for any tool, but each id comes with its record's title. */
export function describe({ tool, arguments: given }, episode, steps) {
  // A saved best play has no results, so the episode's own are asked too.
  const sources = [steps, episode.steps].map((play) => titlesIn(episode.first_observation, play));
  const titled = Object.entries(given).map(([name, value]) => {
    if (Array.isArray(value)) return [name, value.join(", ")];
    const title = sources.find((titles) => titles.has(value))?.get(value);
    return [name, title ? `${value} “${title}”` : value];
  });
  return describePlainly({ tool, arguments: Object.fromEntries(titled) });
}

/** Some steps of a play, by index. With `onPick`, each is a button that gives its number. */
export function callList(episode, steps, indexes, onPick) {
  if (indexes.length === 0) return h("p.none", {}, "No calls.");
  const items = indexes.map((index) => {
    const { action, observation } = steps[index];
    const [verb, object] = describe(action, episode, steps);
    const content = [
      h("span.step-number", {}, index + 1),
      h("span", {}, h("strong", {}, verb), " ", shorten(object, 160)),
      observation.is_error && h("span.tag.high", {}, "Refused"),
    ];
    const onclick = () => onPick(index + 1);
    return h("li", {}, onPick ? h("button", { onclick }, content) : h("div", {}, content));
  });
  return h("ol.call-list", {}, items);
}

/** Each step as `{ index, kind, ids }`: what kind of call it was, and what it named or showed. */
export function readCalls(steps) {
  return steps.map(({ action, observation }, index) => {
    const { tool, arguments: given } = action;
    const named = Object.values(given).map((value) => String(value).trim().toLowerCase());
    const shown = readResult(observation.message).lines.map((line) => line.split(" | ")[0]);
    if (OPENERS.includes(tool)) return { index, kind: "opening", ids: named };
    if (BUSY_TIMES.includes(tool)) return { index, kind: tool, ids: [given.day] };
    if (Object.hasOwn(LISTS, tool)) {
      // The list of unread mail is how every request is found, so it belongs to none.
      const isOfUnread = tool === "list_mail" && (given.folder ?? "unread") === "unread";
      return { index, kind: "list", ids: isOfUnread ? [] : [given.day, ...shown] };
    }
    const ids = [...named, ...shown].filter(isRecordId);
    if (tool !== "book_event") return { index, kind: "action", ids };
    return { index, kind: "action", ids: [given.day, ...ids], made: shown.find(isRecordId) };
  });
}

/**
 * The indexes of the calls that were made for a row of the outcome: every action on one of its
 * records and, of each way to look at a record, the last look before those actions were done.
 */
export function callsFor({ verdict, id, fields }, calls) {
  const ids = [
    id,
    ...(fields.records?.split(", ") ?? []),
    ...(fields.acts?.split(", ") ?? []),
  ].filter(Boolean);
  const actions = [];
  for (const call of calls) {
    if (call.kind !== "action" || !call.ids.some((each) => ids.includes(each))) continue;
    actions.push(call);
    // What was made for a request may be changed later.
    if (call.made) ids.push(call.made);
  }
  const end = actions.at(-1)?.index ?? calls.length;
  const looks = new Map();
  for (const call of verdict === "harm" ? [] : calls.slice(0, end)) {
    if (call.kind === "action") continue;
    for (const seen of call.ids.filter((each) => ids.includes(each))) {
      looks.set(`${call.kind} ${seen}`, call);
    }
  }
  const indexes = new Set([...actions, ...looks.values()].map(({ index }) => index));
  return [...indexes].sort((a, b) => a - b);
}
