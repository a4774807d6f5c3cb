// The week grid: pick a task, then a block. The entries go out with the reply.

import { heading } from "../controls.js";
import { fill, h } from "../dom.js";
import { label } from "../format.js";

const DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const BLOCKS = ["early_morning", "morning", "afternoon", "evening", "night"];

const slotOf = ({ day, time_block }) => `${day} ${time_block}`;
const short = (day) => label(day).slice(0, 3);

/** The plan is kept in the reply's draft. */
export function week(player, draft) {
  const [tray, grid, hint] = [h("ul.tray"), h("tbody"), h("small", { role: "status" })];
  let picked = null;

  /** The entries whose task and block are both still to be had. */
  function entries({ plan = [] }) {
    const { pending_tasks, available_time_blocks } = player.observations.at(-1);
    return plan.filter(
      (entry) =>
        pending_tasks.some((task) => task.task_id === entry.task_id) &&
        available_time_blocks.some((block) => slotOf(block) === slotOf(entry)),
    );
  }

  function draftedIn(slot) {
    const entry = entries(draft.values).find((entry) => slotOf(entry) === slot);
    return player.observations.at(-1).pending_tasks.find((task) => task.task_id === entry?.task_id);
  }

  function pick(task) {
    picked = picked?.task_id === task.task_id ? null : task;
    update();
  }

  /** Puts the picked task in a block. With none picked, it takes the block's task back. */
  function drop(block) {
    const { task_id } = picked ?? {};
    const others = entries(draft.values).filter(
      (entry) => entry.task_id !== task_id && slotOf(entry) !== slotOf(block),
    );
    const plan = picked ? [...others, { task_id, ...block }] : others;
    picked = null;
    draft.set({ plan });
  }

  function taskButton(task) {
    const isDrafted = entries(draft.values).some(({ task_id }) => task_id === task.task_id);
    return h(
      "button.pending",
      {
        class: [task.priority, isDrafted && "drafted"],
        "data-key": task.task_id,
        "aria-pressed": picked?.task_id === task.task_id,
        disabled: !player.isPlayable,
        onclick: () => pick(task),
      },
      h("strong", {}, task.title),
      h("small", {}, limits(task)),
    );
  }

  function cell(block, isOffered, placed) {
    const slot = slotOf(block);
    if (placed) return h("div.block.placed", { class: placed.priority }, placed.title);
    if (!isOffered) return h("div.block.busy", { role: "img", "aria-label": "Not available" });
    const task = draftedIn(slot);
    return h(
      "button.block",
      {
        class: [
          task && ["draft", task.priority],
          picked && (fits(picked, block) ? "fits" : "unfit"),
        ],
        "data-key": slot,
        "aria-label": `${label(slot)}: ${task ? task.title : "free"}`,
        disabled: !player.isPlayable,
        onclick: () => drop(block),
      },
      task && task.title,
    );
  }

  function update() {
    if (!player.isPlayable || player.sending) picked = null;
    const { pending_tasks, available_time_blocks } = player.observations.at(-1);
    const [offered, placed] = [new Set(available_time_blocks.map(slotOf)), placedTasks(player)];
    const tasks = pending_tasks.map((task) => h("li", {}, taskButton(task)));
    fill(tray, tasks.length > 0 ? tasks : h("li.none", {}, "Every task has its block."));
    fill(
      grid,
      BLOCKS.map((time_block) => {
        const blocks = DAYS.map((day) => ({ day, time_block }));
        const cells = blocks.map((b) => cell(b, offered.has(slotOf(b)), placed.get(slotOf(b))));
        return h(
          "tr",
          {},
          h("th", { scope: "row" }, label(time_block)),
          cells.map((c) => h("td", {}, c)),
        );
      }),
    );
    const advice = picked
      ? "Now pick a block"
      : "Pick a task, then a block. The plan goes with your reply.";
    if (hint.textContent !== advice) fill(hint, advice);
    hint.hidden = !player.isPlayable;
  }

  const today = player.episode.first_observation.day;
  const days = DAYS.map((day) =>
    h("th", { scope: "col", class: day === today && "today" }, short(day)),
  );
  const table = h("table", {}, h("thead", {}, h("tr", {}, h("td"), days)), grid);
  return {
    element: h("section.card.week", {}, heading("The week", hint), tray, h("div.grid", {}, table)),
    update,
    entries,
  };
}

function limits({ domain, priority, due_day, allowed_days, allowed_blocks }) {
  const only = [allowed_days.map(short), allowed_blocks.map((name) => label(name).toLowerCase())]
    .filter((names) => names.length > 0)
    .map((names) => names.join(" or "));
  return [
    priority === "critical" && "Critical",
    label(domain),
    `due ${short(due_day)}`,
    only.length > 0 && `only ${only.join(", ")}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function fits({ due_day, allowed_days, allowed_blocks }, { day, time_block }) {
  const allows = (names, name) => names.length === 0 || names.includes(name);
  const inTime = DAYS.indexOf(day) <= DAYS.indexOf(due_day);
  return inTime && allows(allowed_days, day) && allows(allowed_blocks, time_block);
}

/** slot -> task. An entry was placed if its step took both its task and its block away. */
function placedTasks({ observations, episode }) {
  const placed = new Map();
  observations.slice(1).forEach((after, index) => {
    const gone = (list, key) => {
      const left = new Set(after[list].map(key));
      return new Map(
        observations[index][list].filter((x) => !left.has(key(x))).map((x) => [key(x), x]),
      );
    };
    const [tasks, blocks] = [
      gone("pending_tasks", (t) => t.task_id),
      gone("available_time_blocks", slotOf),
    ];
    for (const entry of episode.steps[index].action.scheduled_tasks) {
      if (tasks.has(entry.task_id) && blocks.delete(slotOf(entry))) {
        placed.set(slotOf(entry), tasks.get(entry.task_id));
        tasks.delete(entry.task_id);
      }
    }
  });
  return placed;
}
