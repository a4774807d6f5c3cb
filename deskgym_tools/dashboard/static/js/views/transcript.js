// An episode's calls and results, as the agent had them.

import { fill, h } from "../dom.js";
import { moreSteps } from "../episode/stretch.js";
import { count, shorten } from "../format.js";
import { parse } from "../json.js";
import { withPictures } from "../pictures.js";

export const FINISH = "<finish>";
const AT_A_TIME = 50;
const LONGEST_ARGUMENT = 20_000;

export function transcript(player) {
  const element = h("div.transcript", {
    tabindex: 0,
    role: "log",
    "aria-label": "Calls and results",
  });
  const [earlier, list, sending] = [h("div"), h("ol"), h("div.sending")];
  element.append(earlier, list, sending);
  // Kept, so that a new step leaves the others' scrolling and selection alone.
  const entries = new WeakMap();
  let listed = AT_A_TIME;
  let drawn;
  let staysPut = false;
  // A picture takes its room only once it has come.
  element.addEventListener("drawn", () => staysPut || (element.scrollTop = element.scrollHeight));

  function entry(step, index) {
    if (!entries.has(step)) {
      const number = h("span.step-number", {}, index + 1);
      entries.set(
        step,
        h(
          "li",
          {},
          number,
          call(step.action),
          result(step, () => player.readWhole(index)),
        ),
      );
    }
    return entries.get(step);
  }

  function update() {
    const { episode, shown } = player;
    // Someone who has scrolled up to read is left there while another player's steps come in.
    const isReading = element.scrollHeight - element.scrollTop - element.clientHeight > 40;
    staysPut = isReading && player.pinned === null && !player.isOurs && drawn <= shown;
    if (staysPut) listed += shown - drawn;
    const first = Math.max(0, shown - listed);
    const wanted = episode.steps.slice(first, shown).map((step, n) => entry(step, first + n));
    for (const child of [...list.children]) if (!wanted.includes(child)) child.remove();
    wanted.forEach(
      (child, n) => list.children[n] !== child && list.insertBefore(child, list.children[n]),
    );
    const showMore = () => {
      listed += AT_A_TIME;
      update();
    };
    const nothing = shown === 0 && !player.sending && h("p.none", {}, "No calls yet.");
    fill(earlier, moreSteps(first, "earlier", showMore), nothing);
    fill(sending, player.sending && call(player.sending));
    if (drawn === shown && !player.sending) return;
    drawn = shown;
    if (!staysPut) requestAnimationFrame(() => (element.scrollTop = element.scrollHeight));
  }
  return { element, update };
}

export function call({ tool, arguments: given }) {
  if (tool === FINISH) return h("div.call", {}, h("em", {}, "The agent stopped."));
  const rows = Object.entries(given).map(([name, value]) => {
    const text = shorten(
      typeof value === "string" ? value : JSON.stringify(value),
      LONGEST_ARGUMENT,
    );
    return h("span.given", {}, h("small", {}, name), h("span", { class: typeof value }, text));
  });
  return h("div.call", {}, h("strong", {}, tool), rows);
}

export function result({ observation: { message, images, is_error }, characters_cut }, readWhole) {
  const rest = `${count(characters_cut)} more characters`;
  const more = readWhole
    ? h("button.link", { onclick: readWhole }, `Show ${rest}`)
    : h("small", {}, rest);
  return h(
    "div.result",
    { class: is_error && "refused" },
    is_error && h("span.tag.high", {}, "Refused"),
    withPictures(message, images, paragraph),
    characters_cut > 0 && more,
  );
}

function paragraph(message) {
  const text = indented(message);
  return h(
    "p.prose",
    { class: text !== message && "json", tabindex: text.length > 500 && 0 },
    text,
  );
}

/** Long JSON is easier to read on several lines. That is done only if it changes nothing else. */
function indented(message) {
  try {
    const value = parse(message);
    const isSame = JSON.stringify(value) === message;
    return isSame && message.length > 80 ? JSON.stringify(value, null, 2) : message;
  } catch {
    return message;
  }
}
