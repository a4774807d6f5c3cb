// Links within a saved run.

import { forThisTab } from "../storage.js";

/** The table with some filters. Those that are empty are left out. */
export function linkToRows(asked) {
  const given = Object.entries(asked).filter(([, value]) => value !== "");
  return given.length > 0 ? `#/?${new URLSearchParams(given)}` : "#/";
}

export const linkToEpisode = (id) => `#/episode/${encodeURIComponent(id)}`;

export const rememberRows = (asked) => forThisTab.set("rows", linkToRows(asked));

/** The table as this tab last had it. */
export const linkToLastRows = () => forThisTab.get("rows") ?? "#/";
