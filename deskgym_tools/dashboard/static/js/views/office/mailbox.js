// The list of mail: all that has been seen, or the results of a search or of a folder.

import { iconButton } from "../../controls.js";
import { fill, h, reveal } from "../../dom.js";
import { label } from "../../format.js";
import { callButton, searchBox } from "./actions.js";
import { shortDay } from "./dates.js";
import { handlingTags, listingHead, sender } from "./parts.js";

const MAILS_IN_A_PAGE = 20;
const GROUPS = ["Today", "Earlier, as far as you have seen", "Sent"];

/** `reader` has the `openId`, an `open(record)`, and the `slot` for forms. */
export function mailbox(desk, reader) {
  const [writer, list] = [h("div"), h("div.scrolls")];
  const search = searchBox(desk, "search_mail", "Search the mail");
  const folders = desk.tools.get("list_mail").parameters.properties.folder.enum;
  const options = folders.map((name) => h("option", { value: name }, label(name)));
  const folder = h("select", { "aria-label": "Folder" }, options);
  const onclick = () => desk.call("list_mail", { folder: folder.value });
  const lister = h("button.button", { onclick }, "List");
  let showsResults = false;
  let revealed;

  function follow({ isList, hasNews }) {
    if (isList || hasNews) list.scrollTop = 0;
    if (isList) showsResults = !isOfUnread(desk.known.listings.mail);
    else if (hasNews) showsResults = false;
  }

  function row(record) {
    const { id, title, fields, folder } = record;
    const { handled, today } = desk.known;
    const [day, time] = when(record, today);
    const place = folder && fields.in !== "unread" && h("span.tag", { title: "Folder" }, folder);
    const attributes = {
      class: fields.in === "unread" && "unread",
      "data-key": id,
      "aria-current": id === reader.openId,
      onclick: () => reader.open(record),
    };
    return h(
      "button.mail-row",
      attributes,
      h("span.from", {}, sender(record).name),
      h("small", {}, day === today ? time : shortDay(day)),
      h("span.subject", {}, place, handlingTags(handled.get(id)), title),
      showsResults && fields.text && h("small.preview", {}, fields.text),
    );
  }

  function rows(records) {
    const items = records.map((record) => h("li", {}, row(record)));
    return h("ul", {}, items);
  }

  function results(listing) {
    const onclick = () => {
      showsResults = false;
      update();
    };
    const close = iconButton("close", "Close the results", { class: "quiet", onclick });
    const found = listing.ids.map((id) => desk.known.records.get(id));
    return [listingHead(desk, listing, close), rows(found)];
  }

  function allSeen() {
    const { known } = desk;
    const stamp = (record) => when(record, known.today).join();
    const seen = known.of("mail").sort((a, b) => stamp(b).localeCompare(stamp(a)));
    const groups = Map.groupBy(seen, (record) =>
      record.id[0] === "s" ? "Sent" : GROUPS[stamp(record).startsWith(known.today) ? 0 : 1],
    );
    const shown = GROUPS.filter((title) => groups.has(title));
    return [
      unlisted(seen),
      shown.map((title) => [h("h3.eyebrow", {}, title), rows(groups.get(title))]),
    ];
  }

  /** A way to the unread mail that the clock counts, and no result has named. */
  function unlisted(seen) {
    const { unread } = desk.known;
    const named = seen.filter(({ fields }) => fields.in === "unread").length;
    if (unread !== null && unread <= named) return null;
    // Mail that was opened has left that list, so its pages have moved up.
    const given = { page: Math.floor(named / MAILS_IN_A_PAGE) + 1 };
    const list = callButton(desk, "inbox", "List the unread mail", "list_mail", given, {
      class: "primary",
    });
    return h("div.listing", {}, list);
  }

  function update() {
    const listing = showsResults && desk.known.listings.mail;
    search.update();
    lister.disabled = !desk.player.isPlayable;
    fill(writer, reader.slot.button("plus", "Write", "send_mail"));
    fill(list, listing ? results(listing) : allSeen());
    if (revealed !== reader.openId) reveal(list, list.querySelector("[aria-current=true]"));
    revealed = reader.openId;
  }

  const bar = h("div.app-bar", {}, search.element, h("span.joined", {}, folder, lister), writer);
  return { element: h("section.mailbox", { "aria-label": "Mail" }, bar, list), follow, update };
}

/** The day and the time. A list gives one of them, and an opened mail both. */
function when({ fields: { at = "" } }, today) {
  return [at.match(/\d{4}-\d\d-\d\d/)?.[0] ?? today, at.match(/\d\d:\d\d/)?.[0] ?? ""];
}

const isOfUnread = ({ action }) =>
  action.tool === "list_mail" && (action.arguments.folder ?? "unread") === "unread";
