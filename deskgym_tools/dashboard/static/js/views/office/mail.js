// The list of mail, and the one that is open. They stay in sight beside the other apps.

import { iconButton } from "../../controls.js";
import { fill, h, reveal } from "../../dom.js";
import { label } from "../../format.js";
import { FormSlot, callButton, searchBox } from "./actions.js";
import { shortDay } from "./dates.js";
import { letter, listingHead, sender } from "./parts.js";

export function mailApp(desk) {
  const hasMail = desk.tools.has("list_mail");
  const [head, list, page, buttons] = [
    h("div"),
    h("div.scrolls"),
    h("article.letter.scrolls"),
    h("div.row.buttons"),
  ];
  const search = hasMail && searchBox(desk, "search_mail", "Search the mail");
  const slot = new FormSlot(desk, "mail");
  const reader = h(
    "section.mail-reader",
    { "aria-label": "The open mail" },
    page,
    buttons,
    slot.element,
  );
  let openId = null;
  let showsResults = false;
  let drawnPage;

  function follow({ id, isList, hasNews }) {
    if (hasNews) showsResults = false;
    if (id) openId = id;
    if (isList) showsResults = !isOfUnread(desk.known.listings.mail);
  }

  async function open(record) {
    if (desk.player.busy) return;
    openId = record.id;
    update();
    if (record.body === undefined && record.id[0] === "m")
      await desk.call("read_mail", { mail: record.id });
    reader.scrollIntoView({ block: "nearest" });
  }

  function row(record) {
    const { id, title, fields } = record;
    const done = desk.known.handled.get(id)?.at(-1);
    const [day, time] = when(record, desk.known.today);
    return h(
      "li",
      {},
      h(
        "button.mail-row",
        {
          class: fields.in === "unread" ? "unread" : "handled",
          "data-key": id,
          "aria-current": id === openId,
          onclick: () => open(record),
        },
        h("span.from", {}, sender(record).name),
        h("small", {}, day === desk.known.today ? time : shortDay(day)),
        h("span.subject", {}, done && h("span.tag.accent", {}, done), title),
        showsResults && fields.text && h("small.preview", {}, fields.text),
      ),
    );
  }

  function lists() {
    const { known } = desk;
    const listing = known.listings.mail;
    if (showsResults && listing) {
      const onclick = () => {
        showsResults = false;
        update();
      };
      const close = iconButton("close", "Close the results", { class: "quiet", onclick });
      return [
        listingHead(desk, listing, close),
        h(
          "ul",
          {},
          listing.ids.map((id) => row(known.records.get(id))),
        ),
      ];
    }
    const stamp = (record) => when(record, known.today).join();
    const seen = known.of("mail").sort((a, b) => stamp(b).localeCompare(stamp(a)));
    const groups = Map.groupBy(seen, (record) => {
      if (record.id[0] === "s") return "Sent";
      return stamp(record).startsWith(known.today) ? "Today" : "Earlier, as far as you have seen";
    });
    const unlisted =
      known.unread === null ||
      known.unread > seen.filter(({ fields }) => fields.in === "unread").length;
    const more = listing?.page < listing?.pages && isOfUnread(listing);
    const given = more ? { page: listing.page + 1 } : {};
    return [
      unlisted &&
        h(
          "div.listing",
          {},
          callButton(
            desk,
            "inbox",
            more ? "List more unread mail" : "List the unread mail",
            "list_mail",
            given,
            { class: "primary" },
          ),
        ),
      [...groups]
        .sort(([a], [b]) => Number(b === "Today") - Number(a === "Today"))
        .map(([title, records]) => [h("h3.eyebrow", {}, title), h("ul", {}, records.map(row))]),
    ];
  }

  function folders() {
    const names = desk.tools.get("list_mail").parameters.properties.folder.enum;
    const select = h(
      "select",
      { "aria-label": "Folder" },
      names.map((name) => h("option", { value: name }, label(name))),
    );
    const show = h(
      "button.button",
      { onclick: () => desk.call("list_mail", { folder: select.value }) },
      "List",
    );
    return { element: h("span.joined", {}, select, show), show };
  }

  function actionsOn(record) {
    const on = { about: record.title, fixed: { mail: record.id } };
    return [
      slot.button("reply", "Reply", "reply", on),
      slot.button("send", "Forward", "forward", on),
      slot.button("ignore", "File", "file_mail", on),
      slot.button("delegate", "Ask", "ask", { ...on, usual: { person: sender(record).name } }),
      slot.button("close", "Decline", "decline", on),
    ];
  }

  function update() {
    const { known, player } = desk;
    const record = known.records.get(openId);
    const drawn = JSON.stringify(record ?? null);
    if (drawn !== drawnPage) {
      fill(
        page,
        record
          ? letter(record)
          : [h("h2", {}, "Your briefing"), known.rules.split("\n").map((line) => h("p", {}, line))],
      );
      page.scrollTop = 0;
      drawnPage = drawn;
    }
    fill(buttons, record?.id[0] === "m" && !player.isOver && actionsOn(record));
    slot.update();
    if (!hasMail) return;
    search.update();
    picker.show.disabled = !player.isPlayable;
    fill(head, slot.button("plus", "Write", "send_mail"));
    fill(list, lists());
    reveal(list, list.querySelector("[aria-current=true]"));
  }

  const picker = hasMail && folders();
  const box =
    hasMail &&
    h(
      "section.mailbox",
      { "aria-label": "Mail" },
      h("div.app-bar", {}, search.element, picker.element, head),
      list,
    );
  return { elements: [box, reader], follow, update };
}

/** The day and the time. A list gives one of them, and an opened mail both. */
function when({ fields: { at = "" } }, today) {
  return [at.match(/\d{4}-\d\d-\d\d/)?.[0] ?? today, at.match(/\d\d:\d\d/)?.[0] ?? ""];
}

const isOfUnread = ({ action }) =>
  action.tool === "list_mail" && (action.arguments.folder ?? "unread") === "unread";
