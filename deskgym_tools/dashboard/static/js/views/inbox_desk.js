// What lies beside the mail: the policy or the goals, and the calendar.

import { h } from "../dom.js";
import { icon } from "../icons.js";

export function guidance({ policy, goals, inbox, step }) {
  const lost = (goal) =>
    step >= (goal.due_step ?? Infinity) ||
    inbox.some(({ id, handled }) => handled && id === goal.target_email_id);
  const goalRow = (goal) => {
    const state = goal.completed ? "met" : lost(goal) ? "lost" : "open";
    return h(
      "li",
      { class: state },
      h("span.tick", { role: "img", "aria-label": state }, goal.completed && icon("check")),
      h("span", {}, goal.description),
      h("span.tag", {}, `${goal.required_action} ${goal.target_email_id}`),
    );
  };
  return [
    policy.length > 0 && [
      h("h3.eyebrow", {}, "Company policy"),
      h("ul.policy", {}, policy.map(rule)),
    ],
    goals.length > 0 && [h("h3.eyebrow", {}, "Goals"), h("ul.goals", {}, goals.map(goalRow))],
  ];
}

/** A rule's topic stands out, so that a person can find it. */
function rule(text) {
  const [, topic, rest] = text.match(/^([^:,(.]{1,30}?)((?:,| \(|:).*)$/s) ?? [];
  return h("li", {}, topic && text.includes(":") ? [h("strong", {}, topic), rest] : text);
}

export function calendar({ calendar: entries, free_slots }) {
  const taken = new Map(entries.map((entry) => [entry.time_slot, entry]));
  const slots = [...taken.keys()];
  // With no limit on meetings, a few free slots stand for the rest.
  const free = free_slots ?? Math.max(1, 6 - taken.size);
  for (let slot = 1; slots.length < taken.size + free; slot++) {
    if (!taken.has(slot)) slots.push(slot);
  }
  const cells = slots
    .sort((a, b) => a - b)
    .map((slot) => {
      const entry = taken.get(slot);
      if (!entry) return h("li.free", {}, h("small", {}, `Slot ${slot}`), h("span", {}, "Free"));
      return h(
        "li",
        {
          class: entry.locked ? "locked" : "booked",
          title: [entry.title, entry.attendee].join("\n"),
        },
        h("small", {}, `Slot ${slot}`, entry.locked && icon("lock")),
        h("span", {}, entry.title),
      );
    });
  const room = free_slots == null ? "No limit" : `${free_slots} free`;
  return [
    h("div", {}, h("h3.eyebrow", {}, "Calendar"), h("small", {}, room)),
    h("ol", { tabindex: 0, "aria-label": "Calendar" }, cells),
  ];
}
