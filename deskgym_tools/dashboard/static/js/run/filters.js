// The form that selects a run's episodes.

import { button, field, form } from "../controls.js";
import { h } from "../dom.js";
import { rangeName } from "./curve.js";

const OUTCOMES = [
  ["success", "Success"],
  ["failure", "No success"],
  ["unscored", "Unscored"],
];
const NO_POINT = { start: "", end: "" };

/** `ask(changes)` loads the table again. */
export function filterForm({ run, scenarios }, asked, ask) {
  const input = (name, attributes) =>
    h("input", { name, value: asked[name], "data-key": name, ...attributes });
  const score = (name) => input(name, { type: "number", step: "any" });

  function select(name, options) {
    const onchange = () => element.requestSubmit();
    const control = h(
      "select",
      { name, "data-key": name, onchange },
      h("option", { value: "" }, "Any"),
      options.map(([value, text]) => h("option", { value }, text)),
    );
    control.value = asked[name] ?? "";
    return control;
  }

  function clear() {
    const names = [...new FormData(element).keys()];
    ask({ ...Object.fromEntries(names.map((name) => [name, ""])), ...NO_POINT });
  }

  const point =
    asked.start && asked.end && rangeName(asked.by, Number(asked.start), Number(asked.end));
  const element = form(
    "form.filters",
    (data) => ask(Object.fromEntries(data)),
    field("Text", input("text", { type: "search", placeholder: "Anything said, done or shown" })),
    scenarios.length > 1 &&
      field(
        "Scenario",
        select(
          "scenario",
          scenarios.map(({ name }) => [name, name]),
        ),
      ),
    field("Outcome", select("outcome", OUTCOMES)),
    field("Score from", score("lowest")),
    field("Score to", score("highest")),
    field(
      "Seed",
      input("seed", {
        inputmode: "numeric",
        pattern: "\\s*[0-9]{1,20}\\s*",
        title: "A whole number",
      }),
    ),
    field("Id", input("id")),
    run.labels.length > 0 && [
      field(
        "Label",
        select(
          "label",
          run.labels.map((key) => [key, key]),
        ),
      ),
      field("Its value", input("value", { disabled: !asked.label })),
    ],
    run.fields.length > 0 && [
      field(
        "Field",
        select(
          "field",
          run.fields.map((name) => [name, name]),
        ),
      ),
      field("The field's value", input("field_value", { disabled: !asked.field })),
    ],
    h(
      "div.row",
      {},
      button("search", "Find", { type: "submit", class: "primary" }),
      button("close", "Clear", { onclick: clear }),
      point &&
        button("close", point, {
          "aria-pressed": true,
          title: "Show the episodes of every point",
          onclick: () => ask(NO_POINT),
        }),
    ),
  );
  return element;
}
