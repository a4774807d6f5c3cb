// A conversation with one person, beside how their life stands.

import { button, choices, form, heading } from "../controls.js";
import { fill, h } from "../dom.js";
import { label, plural } from "../format.js";
import { icon } from "../icons.js";
import { week } from "./life_week.js";

const MODES = ["energizer", "strategist", "grounding", "firm_friend"];
const MAX_TEXT = 20_000;

export const about = "Be one person's chief of staff: brief them, plan their week, steady them.";

export const describe = ({ content }) => ["Reply", content];

export function detail(
  { content, emotional_mode, target_domains, scheduled_tasks },
  { pending_tasks },
) {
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
  const plan = week(player, showTally);
  const text = h("textarea", {
    name: "content",
    rows: 5,
    required: true,
    maxlength: MAX_TEXT,
    "aria-label": "Your reply",
    placeholder: "Write to them as you would to a person. The words are what is graded.",
    oninput: showTally,
    onkeydown: (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) composer.requestSubmit();
    },
  });
  const named = (names) => names.map((name) => [name, label(name)]);
  const composer = form(
    "form.composer",
    send,
    text,
    choices("radio", "mode", "Mode", [["", "None"], ...named(MODES)], ""),
    choices("checkbox", "domains", "Domains", named(first.domains.map(({ name }) => name))),
    h("div.row", {}, tally, button("send", "Send", { type: "submit", class: "primary" })),
  );

  function showTally() {
    const words = plural(text.value.split(/\s+/).filter(Boolean).length, "word");
    fill(tally, `${words} · ${plural(plan.entries().length, "task")} in the plan`);
  }

  async function send(data) {
    const action = {
      content: data.get("content"),
      emotional_mode: data.get("mode") || null,
      target_domains: data.getAll("domains"),
      scheduled_tasks: plan.entries(),
    };
    if (await player.act(action)) composer.reset();
    showTally();
  }

  function update() {
    const sent = player.episode.steps.slice(0, player.shown);
    fill(
      replies,
      sent.map(({ action }) => detail(action, first)),
    );
    fill(domains, player.observations.at(-1).domains.map(domainRow));
    composer.hidden = !player.isPlayable;
    plan.update();
    showTally();
  }

  const wins = first.recent_wins.map(({ text }) => h("li", {}, icon("best"), text));
  const element = h(
    "div.life",
    {},
    h(
      "section.card.conversation",
      {},
      heading(label(first.day), h("span.tag", {}, `They seem ${first.emotional_state}`)),
      h("div.thread", {}, h("div.bubble", {}, h("p.prose", {}, first.user_message)), replies),
      composer,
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

function domainRow({ name, status, critical_flag, days_neglected }) {
  return h(
    "li",
    {},
    h("strong", {}, label(name), critical_flag && h("span.tag.high", {}, "Critical")),
    h("span.days", { "aria-label": `${plural(days_neglected, "day")} neglected` }, days_neglected),
    h("small", {}, status),
  );
}
