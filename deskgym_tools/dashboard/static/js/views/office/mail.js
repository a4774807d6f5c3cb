// The open mail, and the list that it is picked from. They stay in sight beside the other apps.

import { fill, h } from "../../dom.js";
import { FormSlot } from "./actions.js";
import { mailbox } from "./mailbox.js";
import { letter, sender } from "./parts.js";

export function mailApp(desk) {
  const [page, buttons] = [h("article.letter.scrolls"), h("div")];
  const slot = new FormSlot(desk, "mail", (id) => id === reader.openId);
  const reader = { openId: null, open, slot };
  const list = desk.tools.has("list_mail") ? mailbox(desk, reader) : null;
  const element = h(
    "section.mail-reader",
    { "aria-label": "The open mail" },
    page,
    buttons,
    slot.element,
  );
  const briefing = h(
    "details.briefing",
    {},
    h("summary", {}, "Your briefing"),
    desk.known.rules.split("\n").map((line) => h("p", {}, line)),
  );
  let drawn;

  function follow(latest) {
    reader.openId = latest.id ?? reader.openId;
    list?.follow(latest);
  }

  async function open({ id, body }) {
    if (desk.player.busy) return;
    reader.openId = id;
    desk.player.browse();
    update();
    if (body === undefined && id[0] === "m") await desk.call("read_mail", { mail: id });
    element.scrollIntoView({ block: "nearest" });
  }

  function actionsOn(record) {
    const on = { about: record.title, fixed: { mail: record.id } };
    const all = [
      slot.button("reply", "Reply", "reply", on),
      slot.button("send", "Forward", "forward", on),
      slot.button("ignore", "File", "file_mail", on),
      slot.button("delegate", "Ask", "ask", { ...on, usual: { person: sender(record).name } }),
      slot.button("close", "Decline", "decline", on),
    ];
    return h("div.row.buttons", { "data-record": record.id }, all);
  }

  function update() {
    const { known, player } = desk;
    const record = known.records.get(reader.openId);
    const handlings = [...(known.handled.get(reader.openId) ?? [])];
    // Drawn only when it changes, so that it keeps its place while other apps are used.
    const state = JSON.stringify([record, handlings]);
    if (drawn !== state) {
      drawn = state;
      briefing.open = !record || known.hasRequestInBriefing;
      fill(page, record && letter(record, handlings), briefing);
      page.scrollTop = 0;
    }
    fill(buttons, record?.id[0] === "m" && !player.isOver && actionsOn(record));
    slot.update();
    list?.update();
  }
  return { elements: [list?.element, element], follow, update, slot };
}
