// A request, beside the task list that it is about.

import { button, choices, field, heading } from "../controls.js";
import { fill, focusOn, h } from "../dom.js";
import { Draft } from "../episode/draft.js";
import { label, score } from "../format.js";
import { icon } from "../icons.js";

const PRIORITIES = ["Low", "Normal", "High"];

// A quotation mark after a digit may be an inch mark, so a later one closes the title if there is one.
const QUOTED = /(“[^“”\n]+”|(?<!\w)"(?:[^"\n]|(?<=\d)")*?[^\d\s]"|(?<!\w)"[^"\n]+")/;

export const name = "tasks";

export const about = "Keep a task list true to what a colleague asked for, corrections and all.";

export function describe({ command, title, priority, deadline }) {
  const details = command === "add" ? [priority, deadline] : [];
  return [label(command), [title, ...details].filter(Boolean).join(" · ")];
}

export function explain(_, remainder) {
  const amount = score(Math.abs(remainder));
  if (remainder > 0) {
    const text = `That was not free. The score can't fall below 0, so ${amount} comes off later gains.`;
    return { name: "Owed for later", text };
  }
  if (remainder < 0) {
    const text = `${amount} was owed for mistakes that were made while the score stood at 0.`;
    return { name: "Owed from before", text };
  }
}

export function board(player) {
  const [list, tally] = [h("ul.task-list"), h("small")];
  const lister = button("tasks", "List tasks", { onclick: () => player.act({ command: "list" }) });
  const draft = new Draft(player, "task", "form.task-form", {
    fields: (draft) => [
      field("New task", draft.text("input", "title", { required: true })),
      choices(
        "radio",
        "priority",
        "Priority",
        PRIORITIES.map((name) => [name, name]),
        draft.values.priority ?? "Normal",
      ),
      field("Deadline", draft.text("input", "deadline", { placeholder: "None" })),
      h("div.row", {}, button("plus", "Add task", { type: "submit", class: "primary" }), lister),
    ],
    action: ({ title, priority = "Normal", deadline }) => ({
      command: "add",
      title,
      priority,
      deadline: deadline?.trim() || null,
    }),
  }).draw();
  draft.element.addEventListener("submit", () => focusOn(draft.element, "title"));

  function useAsTitle(title) {
    if (!player.isPlayable) return;
    draft.set({ title });
    focusOn(draft.element, "title");
  }

  function update() {
    const { tasks } = player.observations.at(-1);
    const touched = player.episode.steps[player.shown - 1]?.action.title?.trim().toLowerCase();
    const rows = tasks.map((task) => row(task, task.title.toLowerCase() === touched, player));
    fill(list, rows.length > 0 ? rows : h("li.none", {}, "The list is empty."));
    fill(tally, `${tasks.filter((task) => task.completed).length} of ${tasks.length} complete`);
    lister.disabled = !player.isPlayable;
    draft.update();
  }

  const text = quotesAsButtons(player.episode.first_observation.request, useAsTitle);
  const element = h(
    "div.tasks",
    {},
    h("section.card.request", {}, heading("Request"), h("p.prose", {}, text)),
    h("section.card", {}, heading("Task list", tally), list, draft.element),
  );
  return { element, update };
}

/** Whatever stands in quotation marks can be picked as a title, to save typing it. */
function quotesAsButtons(request, pick) {
  // Not a <button>, which could not break across lines.
  const quote = (text) =>
    h(
      "span.quote",
      {
        role: "button",
        tabindex: 0,
        title: "Use as the new task's title",
        onclick: () => pick(text.slice(1, -1)),
        onkeydown: (event) => {
          if (event.key !== "Enter" && event.key !== " ") return;
          event.preventDefault();
          event.target.click();
        },
      },
      text,
    );
  return request.split(QUOTED).map((text, place) => (place % 2 ? quote(text) : text));
}

function row({ title, priority, deadline, completed }, isTouched, player) {
  const isOpen = player.isPlayable && !completed;
  const tick = h(
    "button.tick",
    {
      "aria-label": `${completed ? "Completed" : "Complete"}: ${title}`,
      "aria-disabled": !isOpen,
      "data-key": title,
      onclick: () => isOpen && player.act({ command: "complete", title }),
    },
    icon("check"),
  );
  return h(
    "li",
    { class: [completed && "met", isTouched && "touched"] },
    tick,
    h("span.task-title", {}, title),
    deadline && h("small", {}, deadline),
    h("span.tag", { class: priority.toLowerCase() }, priority),
  );
}
