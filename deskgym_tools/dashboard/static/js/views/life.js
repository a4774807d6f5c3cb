// A conversation with one person, beside how their life stands.

import { button, choices, heading } from "../controls.js";
import { fill, focusOn, h } from "../dom.js";
import { Draft } from "../episode/draft.js";
import { label, plural } from "../format.js";
import { icon } from "../icons.js";
import { week } from "./life_week.js";

const MODES = ["energizer", "strategist", "grounding", "firm_friend"];

export const name = "life";

export const about = "Be one person's chief of staff: brief them, plan their week, steady them.";

export const describe = ({ content }) => ["Reply", content];

export const scoreRule = "Under the classic rules it is their mean.";

export function explain({ components }, remainder) {
  const text = [
    "previous_score" in components && "This reply replaces the last, and its score with it.",
    remainder > 0 &&
      "A reply's marks can't add up to less than 0, or 0.01 under the classic rules.",
    remainder < 0 &&
      "A reply's marks can't add up to more than 1, or 0.99 under the classic rules.",
  ];
  return { name: "Limit", text: text.filter(Boolean).join(" ") };
}

export function detail({ action }, { pending_tasks }) {
  const { content, emotional_mode, target_domains, scheduled_tasks } = action;
  const title = (id) => pending_tasks.find(({ task_id }) => task_id === id)?.title ?? id;
  const labels = [emotional_mode, ...target_domains].filter(Boolean);
  const entries = scheduled_tasks.map(({ task_id, day, time_block }) =>
    h("li", {}, h("strong", {}, label(`${day} ${time_block}`)), " ", title(task_id)),
  );
  return h(
    "div.bubble.sent",
    {},
    h("p.prose", {}, content),
    entries.length > 0 && h("ul", {}, entries),
    labels.length > 0 &&
      h(
        "div.row",
        {},
        labels.map((name) => h("span.tag", {}, label(name))),
      ),
  );
}

export function board(player) {
  const first = player.episode.first_observation;
  const [replies, domains, tally] = [h("div.replies"), h("ul.domains"), h("small.tally")];
  const isWeek = player.episode.scenario.endsWith("/life-week");
  const again = h("p.again");
  const draft = new Draft(player, "reply", "form.composer", {
    fields: (draft) => [again, replyFields(draft, first, isWeek), sendRow],
    action: (values) => ({
      content: values.content,
      emotional_mode: MODES.includes(values.mode) ? values.mode : null,
      target_domains: values.domains ?? [],
      scheduled_tasks: plan.entries(values),
    }),
    onChange: showPlan,
  });
  const plan = week(player, draft);
  const sendRow = h(
    "div.row",
    {},
    tally,
    button("send", "Send", { type: "submit", class: "primary" }),
  );

  function showPlan() {
    const words = (draft.values.content ?? "").split(/\s+/).filter(Boolean);
    const entries = plan.entries(draft.values);
    fill(tally, `${plural(words.length, "word")} · ${plural(entries.length, "task")} in the plan`);
    plan.update();
  }

  function startFrom({ content }) {
    draft.set({ content: [content, draft.values.content].filter(Boolean).join("\n\n") });
    focusOn(draft.element, "content");
  }

  function update() {
    const sent = player.episode.steps.slice(0, player.shown);
    const bubbles = sent.map((step) => detail(step, first));
    const sending = player.sending && detail({ action: player.sending }, first);
    sending?.classList.add("sending");
    fill(replies, bubbles, sending);
    fill(domains, player.observations.at(-1).domains.map(domainRow));
    again.hidden = sent.length === 0 || !player.isPlayable;
    fill(
      again,
      h(
        "span",
        {},
        "A new reply replaces the words of the last, so say it all again. Tasks stay placed.",
      ),
      button("reply", "Copy the last reply", { onclick: () => startFrom(sent.at(-1).action) }),
    );
    draft.update();
    showPlan();
  }

  draft.draw();
  const wins = first.recent_wins.map(({ text }) => h("li", {}, icon("best"), text));
  const element = h(
    "div.life",
    {},
    h(
      "section.card.conversation",
      {},
      heading(label(first.day), h("span.tag", {}, `They seem ${first.emotional_state}`)),
      h("div.thread", {}, h("div.bubble", {}, h("p.prose", {}, first.user_message)), replies),
      draft.element,
    ),
    h(
      "section.card.standing",
      {},
      heading("How things stand", h("small", {}, "days neglected")),
      domains,
      wins.length > 0 && h("div.wins", {}, h("h3.eyebrow", {}, "Recent wins"), h("ul", {}, wins)),
    ),
    plan.element,
  );
  return { element, update };
}

/** A week ignores the mode. Elsewhere none is chosen at first, since a wrong one costs. */
function replyFields(draft, first, isWeek) {
  const named = (names) => names.map((name) => [name, label(name)]);
  const { mode, domains } = draft.values;
  return [
    draft.text("textarea", "content", {
      rows: 5,
      required: true,
      "aria-label": "Your reply",
      placeholder: "Write to them as you would to a person. The words are what is graded.",
    }),
    !isWeek && [
      choices(
        "radio",
        "mode",
        "Mode (the wrong one, or none, costs up to 0.3)",
        named([...MODES, "none"]),
        mode,
      ),
    ],
    choices(
      "checkbox",
      "domains",
      "Domains",
      named(first.domains.map(({ name }) => name)),
      domains,
    ),
  ];
}

function domainRow({ name, status, critical_flag, days_neglected }) {
  return h(
    "li",
    {},
    h("strong", {}, label(name), critical_flag && h("span.tag.high", {}, "Critical")),
    h("span.days", { "aria-label": `${plural(days_neglected, "day")} neglected` }, days_neglected),
    h("small", {}, status),
  );
}
