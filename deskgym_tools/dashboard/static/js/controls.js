// The pieces that several views are made of.

import { h } from "./dom.js";
import { label, shorten, sign, signed } from "./format.js";
import { icon } from "./icons.js";

export function button(symbol, text, attributes) {
  return h(
    "button.button",
    { type: "button", "data-key": text, ...attributes },
    icon(symbol),
    text,
  );
}

/** A button that shows only its icon. */
export function iconButton(symbol, name, attributes) {
  const named = { type: "button", title: name, "aria-label": name, "data-key": name };
  return h("button.button.square", { ...named, ...attributes }, icon(symbol));
}

/** Radio buttons or checkboxes that look like a row of pills. `options` is [value, text] pairs. */
export function choices(type, name, legend, options, chosen) {
  const isChosen = (value) => [chosen].flat().includes(value);
  const required = type === "radio";
  const pills = options.map(([value, text]) =>
    h(
      "label",
      {},
      h("input", {
        type,
        name,
        value,
        required,
        checked: isChosen(value),
        "data-key": `${name} ${value}`,
      }),
      h("span", {}, text),
    ),
  );
  return h("fieldset.choices", {}, h("legend", {}, legend), h("div", { class: type }, pills));
}

export function field(name, input) {
  return h("label.field", {}, h("span", {}, name), input);
}

export function form(selector, onsubmit, ...children) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit(new FormData(event.target));
  };
  return h(selector, { onsubmit: submit, autocomplete: "off" }, children);
}

/** The buttons of a tab list. */
export function tabButtons(names, open, onPick) {
  return names.map((name) => {
    const onclick = () => onPick(name);
    return h(
      "button",
      { role: "tab", "aria-selected": name === open, "data-key": name, onclick },
      label(name),
    );
  });
}

export function heading(title, ...aside) {
  return h("header.card-head", {}, h("h2", {}, title), aside);
}

export function reward(value) {
  return h("span.reward", { class: sign(value) }, signed(value));
}

export function meter(share) {
  return h("span.meter", { "--share": share, "aria-hidden": true });
}

/** The tags that an episode was reset with. */
export function labelTags(labels) {
  return Object.entries(labels)
    .filter(([key]) => key !== "dashboard")
    .map(([key, value]) => h("span.tag.label", {}, `${key}=${value}`));
}

/** What an author attached to an instance. A tag has the start of each, and its title the whole. */
export function fieldTags(fields) {
  return Object.entries(fields).map(([name, text]) =>
    h("span.tag.label", { title: text }, shorten(`${name}: ${text}`, 60)),
  );
}

export function avatar(name) {
  const initials = name.split(/\s+/, 2).map((word) => [...word][0]);
  const hue = [...name].reduce((sum, letter) => (31 * sum + letter.codePointAt(0)) % 360, 0);
  return h("span.avatar", { "--hue": hue, "aria-hidden": true }, initials);
}
