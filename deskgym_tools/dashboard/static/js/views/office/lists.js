// The apps that are a search and its results: tasks, approvals, documents and people.

import { button } from "../../controls.js";
import { fill, h, reveal } from "../../dom.js";
import { FormSlot, callButton, searchBox } from "./actions.js";
import { entry, letter, listingHead } from "./parts.js";

export function tasksApp(desk) {
  const slot = new FormSlot(desk, "tasks");
  const row = (task, isTouched) => {
    const on = { about: task.title, fixed: { task: task.id } };
    const named = { "aria-label": `Complete: ${task.title}` };
    const buttons = [
      task.fields.status === "open" &&
        callButton(desk, "check", "Complete", "complete_task", on.fixed, named),
      slot.button("delegate", "Assign", "assign_task", on),
      slot.button("clock", "Change", "change_task", on),
    ];
    return entry(task, desk.player.isPlayable && buttons, isTouched);
  };
  const extra = () => slot.button("plus", "Add a task", "add_task");
  return listApp(desk, "tasks", "list_tasks", { row, slot, extra });
}

export function approvalsApp(desk) {
  const slot = new FormSlot(desk, "approvals");
  const row = (item, isTouched) => {
    const on = { about: item.title, fixed: { item: item.id } };
    const buttons = [
      slot.button("check", "Approve", "approve", on),
      slot.button("close", "Reject", "reject", on),
    ];
    return entry(item, desk.player.isPlayable && buttons, isTouched);
  };
  return listApp(desk, "approvals", "list_approvals", { row, slot });
}

export const peopleApp = (desk) =>
  listApp(desk, "people", "find_people", { row: (person) => entry(person) });

export function documentsApp(desk) {
  let openId = null;
  const show = (id) => {
    openId = id;
    desk.player.browse();
    app.update();
  };
  const open = ({ id, body }) => {
    if (desk.player.busy) return;
    show(id);
    if (body === undefined) desk.call("read_document", { document: id });
  };
  const row = (record) =>
    h(
      "li",
      {},
      h(
        "button.entry",
        { "data-key": record.id, onclick: () => open(record) },
        h("header", {}, h("strong", {}, record.title), h("small", {}, record.id)),
        h("small.preview", {}, record.fields.text ?? record.body),
      ),
    );
  const instead = () => {
    const record = desk.known.records.get(openId);
    const back = button("back", "All documents", { onclick: () => show(null) });
    return record && [h("div.listing", {}, back), h("article.letter", {}, letter(record))];
  };
  const app = listApp(desk, "documents", "search_documents", { row, instead });
  return { ...app, follow: ({ id }) => (openId = id ?? null) };
}

/** The latest results, and below them the rest of what was seen. */
function listApp(desk, name, tool, { row, slot, extra, instead }) {
  const search = searchBox(desk, tool, `Search the ${name}`);
  const [beside, list] = [h("div"), h("div.scrolls")];
  let drawn;

  function update() {
    const { known } = desk;
    const listing = known.listings[name];
    const found = listing?.ids.map((id) => known.records.get(id)) ?? [];
    const others = known.of(name).filter((record) => !found.includes(record));
    const rows = (records) =>
      h(
        "ul",
        {},
        records.map((record) => row(record, record.id === known.latest.id)),
      );
    const nothing = h(
      "p.none.hint",
      {},
      `You have not looked at the ${name} yet. A search with no words lists them all.`,
    );
    search.update();
    slot?.update();
    fill(beside, extra?.());
    fill(
      list,
      instead?.() ?? [
        listing ? [listingHead(desk, listing), rows(found)] : others.length === 0 && nothing,
        others.length > 0 && [h("h3.eyebrow", {}, "Also seen"), rows(others)],
      ],
    );
    if (drawn !== known && known.latest.app === name && !desk.player.isBrowsing) {
      if (list.querySelector(".touched")) reveal(list, list.querySelector(".touched"));
      else list.scrollTop = 0;
    }
    drawn = known;
  }
  const element = h(
    "div.app",
    {},
    h("div.app-bar", {}, search.element, beside),
    list,
    slot?.element,
  );
  return { element, update };
}
