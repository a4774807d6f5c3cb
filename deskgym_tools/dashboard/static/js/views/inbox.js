// A mail client, with the policy or the goals at hand.

import { avatar, button, meter } from "../controls.js";
import { fill, focusOn, h, reveal } from "../dom.js";
import { label } from "../format.js";
import { icon } from "../icons.js";
import { calendar, guidance } from "./inbox_desk.js";

const DONE = { reply: "Replied", schedule: "Scheduled", delegate: "Delegated", ignore: "Ignored" };
const MOVES = { ArrowDown: 1, ArrowUp: -1 };

export const name = "inbox";

export const about = "Run a company from its chief's inbox, with more mail than hours.";

export function describe({ type, email_id }, { first_observation: { inbox } }) {
  return [label(type), inbox.find(({ id }) => id === email_id)?.subject ?? email_id];
}

export const scoreRule =
  "Under the classic rules, rewards guide each step, and the score is 60% for the goals, 25% for " +
  "the mail handled and 15% for the steps left over.";

export function explain({ components }, remainder) {
  if (remainder) return { name: "Limit", text: "One step's reward stays between −0.3 and +0.5." };
  if (components.wrong_action === 0) {
    const text =
      "That was not free. The score is the share of the inbox done times the accuracy, so it " +
      "shrinks every later reward.";
    return { text };
  }
}

export function board(player) {
  const [top, slots] = [h("header.mail-top"), h("div.calendar")];
  const list = h("ul.mail-list", { "aria-label": "Inbox" });
  const reader = h("article.reader");
  const guide = h("section.guide", { tabindex: 0, "aria-label": "Policy and goals" });
  const emails = () => player.observations.at(-1).inbox;
  let openId = emails()[0].id;
  let drawnStep = null;
  let revealed = null;

  function open(id) {
    openId = id;
    player.browse();
    update();
  }

  /** On a narrow screen the email opens below the list. */
  function pick(id) {
    open(id);
    reader.scrollIntoView({ block: "nearest" });
  }

  async function handle(type) {
    const place = emails().findIndex(({ id }) => id === openId);
    if (emails()[place].handled || !(await player.act({ type, email_id: openId }))) return;
    const next = [...emails().slice(place), ...emails()].find(({ handled }) => !handled);
    if (next && !player.isOver) open(next.id);
    focusOn(list, openId, { preventScroll: true });
  }

  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || player.comparing) return;
    if (event.target.closest("input:not([type=range]), select, dialog")) return;
    const type = Object.keys(DONE).find((name) => name[0] === event.key.toLowerCase());
    if (type && !event.repeat) handle(type);
    if (event.key in MOVES && !event.target.closest("input, .guide, .step-list")) {
      event.preventDefault();
      const place = emails().findIndex(({ id }) => id === openId) + MOVES[event.key];
      open(emails()[place]?.id ?? openId);
      focusOn(list, openId);
    }
  }

  function update() {
    const seen = player.observations.at(-1);
    if (drawnStep !== player.shown && !player.isBrowsing) {
      const touched = player.episode.steps[player.shown - 1]?.action.email_id;
      if (seen.inbox.some(({ id }) => id === touched)) openId = touched;
      drawnStep = player.shown;
    }
    const email = seen.inbox.find(({ id }) => id === openId);
    fill(top, h("p", {}, seen.company), h("span.tag.clock", {}, icon("clock"), seen.time));
    fill(
      list,
      seen.inbox.map((each) => row(each, each === email, pick)),
    );
    if (revealed !== openId) reveal(list, list.querySelector("[aria-current=true]"));
    revealed = openId;
    fill(reader, letter(email), email.handled ? outcome(email) : actions(player, email, handle));
    fill(guide, guidance(seen));
    fill(slots, calendar(seen));
  }

  addEventListener("keydown", onkeydown, { signal: player.signal });
  return { element: h("section.card.mail", {}, top, list, reader, guide, slots), update };
}

function row(email, isOpen, open) {
  const { id, subject, priority, urgency, handled } = email;
  const heat = urgency > 0.75 ? "hot" : urgency > 0.5 && "warm";
  return h(
    "li",
    {},
    h(
      "button.mail-row",
      {
        class: handled && "handled",
        "data-key": id,
        "aria-current": isOpen,
        tabindex: isOpen ? 0 : -1,
        onclick: () => open(id),
      },
      h("span.from", {}, priority && h("span.tag", {}, `P${priority}`), person(email).name),
      handled
        ? outcomeTag(email)
        : h("span.urgency", { class: heat, title: "Urgency" }, meter(urgency), urgency.toFixed(2)),
      h("span.subject", {}, h("small", {}, id), subject),
    ),
  );
}

function letter(email) {
  const { name, address } = person(email);
  const facts = [
    email.id,
    email.priority && `priority ${email.priority}`,
    `urgency ${email.urgency.toFixed(2)}`,
  ];
  return [
    h("h2", {}, email.subject),
    h(
      "div.sender",
      {},
      avatar(name),
      h("span", {}, h("strong", {}, name), h("small", {}, address)),
      h("small.facts", {}, facts.filter(Boolean).join(" · ")),
    ),
    h("p.prose", {}, email.body),
  ];
}

function actions(player, email, handle) {
  const buttons = Object.keys(DONE).map((type) => {
    const each = button(type, label(type), {
      disabled: !player.isPlayable,
      "aria-keyshortcuts": type[0],
      onclick: () => handle(type),
    });
    each.append(h("kbd", { "aria-hidden": true }, type[0].toUpperCase()));
    return each;
  });
  return h("footer.row", { "data-record": email.id }, buttons);
}

const outcome = (email) => h("footer.row", {}, outcomeTag(email));

const outcomeTag = ({ action_taken }) =>
  h("span.tag.accent", {}, icon(action_taken), DONE[action_taken]);

function person({ sender }) {
  const [, name, address] = sender.match(/^(.+?)\s*<([^<>]*)>$/) ?? [null, sender, ""];
  return { name, address };
}
