// The office's days are ISO dates and its times are HH:MM, whatever the browser's time zone.

const dateOf = (day) => new Date(`${day}T12:00Z`);

const inWords = (day, parts) =>
  dateOf(day)
    .toLocaleDateString("en-GB", { timeZone: "UTC", ...parts })
    .replace(",", "");

export const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && !isNaN(dateOf(text));

export const longDay = (day) =>
  inWords(day, { weekday: "long", day: "numeric", month: "long", year: "numeric" });

export const shortDay = (day) => inWords(day, { weekday: "short", day: "numeric", month: "short" });

/** Puts the weekday to every date in a text, since requests name days in that way. */
export const withWeekdays = (text) =>
  text.replace(/\b\d{4}-\d\d-\d\d\b/g, (day) => (isDay(day) ? shortDay(day) : day));

export function later(day, days) {
  const date = dateOf(day);
  date.setUTCDate(date.getUTCDate() + days);
  return date.toISOString().slice(0, 10);
}

export const mondayOf = (day) => later(day, -((dateOf(day).getUTCDay() + 6) % 7));

export function minuteOf(time) {
  const [hours, minutes] = time.split(":").map(Number);
  return 60 * hours + minutes;
}

export const timeOf = (minute) =>
  [Math.floor(minute / 60), minute % 60].map((n) => String(n).padStart(2, "0")).join(":");
