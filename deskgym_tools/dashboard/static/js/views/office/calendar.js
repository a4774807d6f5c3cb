// One day at a time: who is busy when, and the executive's events.

import { iconButton } from "../../controls.js";
import { fill, h } from "../../dom.js";
import { FormSlot, callButton, searchBox } from "./actions.js";
import { isDay, later, minuteOf, mondayOf, shortDay, timeOf } from "./dates.js";
import { entry, listingHead } from "./parts.js";
import { dayOf, spanOf } from "./results.js";

const [FIRST_HOUR, HOURS] = [7, 13];
const SPAN = /(\d\d:\d\d)-(\d\d:\d\d)/g;

export function calendarApp(desk) {
  const search = searchBox(desk, "list_events", "Search the events");
  const slot = new FormSlot(desk, "calendar", isShown);
  const [week, body] = [h("div.week-strip"), h("div.scrolls")];
  let day = desk.known.today;
  let showsResults = false;

  /** The form that moves an event names it, and stays while other days are searched for a slot. */
  function isShown(subject) {
    return !isDay(subject) || (subject === day && !showsResults);
  }

  function follow(latest) {
    showsResults = !isDay(latest.day);
    if (!showsResults) day = latest.day;
  }

  function turnTo(other) {
    follow({ day: other });
    desk.player.browse();
    update();
  }

  function strip() {
    const { known } = desk;
    const days = [0, 1, 2, 3, 4, 5, 6].map((n) => later(mondayOf(day), n));
    const turn = (symbol, name, by) =>
      iconButton(symbol, name, {
        class: "quiet",
        "data-repeats": true,
        onclick: () => turnTo(later(day, by)),
      });
    const tabs = days.map((each) => {
      const [weekday, ...date] = shortDay(each).split(" ");
      const attributes = {
        class: [each === known.today && "today", known.listedDays.has(each) && "listed"],
        "aria-pressed": each === day && !showsResults,
        "aria-label": shortDay(each),
        "data-key": each,
        onclick: () => turnTo(each),
      };
      return h("button.day", attributes, h("small", {}, weekday), date.join(" "));
    });
    return [turn("back", "The week before", -7), tabs, turn("forward", "The week after", 7)];
  }

  function event(record) {
    const { id, title, fields } = record;
    const [, start] = fields.at?.split(/[ ]/) ?? [];
    const usual = { day: dayOf(record), start: start?.slice(0, 5) };
    const named = { "aria-label": `Cancel: ${title}` };
    const buttons = [
      slot.button("clock", "Move", "move_event", { about: title, fixed: { event: id }, usual }),
      !fields.status && callButton(desk, "close", "Cancel", "cancel_event", { event: id }, named),
    ];
    return entry(record, desk.player.isPlayable && buttons, id === desk.known.latest.id);
  }

  function bookAt(minute) {
    if (!desk.player.isPlayable) return;
    const form = {
      tool: "book_event",
      title: "Book",
      verb: "Book",
      fixed: {},
      usual: { minutes: 30 },
      opener: { key: "Book" },
    };
    slot.open(form, { day, start: timeOf(minute) });
  }

  function oneDay() {
    const { known } = desk;
    const events = known.of("calendar").filter((record) => dayOf(record) === day);
    events.sort((a, b) => a.fields.at.localeCompare(b.fields.at));
    const isListed = known.listedDays.has(day);
    const busy = new Map(known.busy.get(day));
    const booked = events.filter(({ fields }) => !fields.status);
    const bookings = (name) =>
      booked.filter((each) => known.holders(each).includes(name)).map(spanOf);
    if (isListed) busy.set(known.boss, { fields: {} });
    const order = [...busy].sort(([a], [b]) => Number(b === known.boss) - Number(a === known.boss));
    const nothing = isListed ? "No events." : "You have not listed this day's events.";
    return [
      h(
        "div.row.buttons",
        {},
        callButton(
          desk,
          "schedule",
          "List events",
          "list_events",
          { day },
          { class: !isListed && "primary" },
        ),
        slot.button("delegate", "Busy times", "busy_times", {
          about: shortDay(day),
          fixed: { day },
        }),
        callButton(desk, "office", "Rooms", "list_rooms", { day }),
        slot.button("plus", "Book", "book_event", {
          usual: { minutes: 30 },
          chosen: { day, start: "" },
        }),
      ),
      busy.size > 0 &&
        h(
          "div.lanes",
          {},
          hours(),
          order.map(([name, asked]) => lane(name, asked, bookings(name), bookAt)),
        ),
      (!isListed || events.length === 0) && h("p.none.hint", {}, nothing),
      h("ul", {}, events.map(event)),
    ];
  }

  function update() {
    const { listings, records } = desk.known;
    const listing = showsResults && listings.calendar;
    search.update();
    slot.update();
    fill(week, strip());
    fill(
      body,
      listing
        ? [
            listingHead(desk, listing),
            h(
              "ul",
              {},
              listing.ids.map((id) => event(records.get(id))),
            ),
          ]
        : oneDay(),
    );
  }

  const element = h("div.app", {}, h("div.app-bar", {}, search.element), week, body, slot.element);
  return { element, follow, update };
}

const shareOf = (time) => Math.max(0, Math.min(1, (minuteOf(time) / 60 - FIRST_HOUR) / HOURS));

function hours() {
  const marks = Array.from({ length: HOURS }, (_, n) => h("small", {}, FIRST_HOUR + n));
  return [h("span"), h("div.hours", { "aria-hidden": true }, marks)];
}

/** Busy times as they were given, with the agent's changes since, and the known `bookings`. */
function lane(name, { fields, time, isChanged }, bookings, bookAt) {
  const { busy = "", seats, equipment } = fields;
  const all = [...new Set([...busy.split(", "), ...bookings])].join();
  const spans = [...all.matchAll(SPAN)].map(([span, start, end]) =>
    h("span", { title: span, "--from": shareOf(start), "--to": shareOf(end) }),
  );
  const isUnclear = !/^(never|\d.*)?$/.test(busy);
  const onclick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    bookAt(30 * Math.floor(2 * (FIRST_HOUR + (HOURS * (clientX - left)) / width)));
  };
  const words = time && [
    seats && `${seats} seats`,
    equipment,
    busy === "never" ? "free all day" : `busy: ${busy}`,
    isChanged ? `as of ${time}, with your changes` : `as of ${time}`,
  ];
  return [
    h("strong", {}, name),
    h(
      "div.lane",
      { class: isUnclear && "unclear", "aria-label": name, role: "img", "--hours": HOURS, onclick },
      spans,
    ),
    words && h("small", {}, words.filter(Boolean).join(" · ")),
  ];
}
