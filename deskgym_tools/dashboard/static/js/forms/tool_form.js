// The form that calls one tool.

import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { Draft } from "../episode/draft.js";
import { problem } from "../states.js";
import { argumentFields, json } from "./fields.js";
import { formValues } from "./values.js";

/**
 * Gives a draft. With "Write JSON", anything that the controls can't say can still be sent. The
 * arguments are carried over at each switch, so the form and the JSON never disagree.
 */
export function toolForm(player, tool) {
  const trouble = h("div.trouble");
  let fields;

  /** Whether every JSON box that has text can be read. If one can't, the browser points it out. */
  const isReadable = (draft) =>
    [...draft.element.querySelectorAll("textarea.json")].every(
      (box) => box.value.trim() === "" || box.reportValidity(),
    );

  function toJson(draft) {
    if (!isReadable(draft)) return;
    draft.replace({ mode: "json", json: JSON.stringify(fields.read() ?? {}, null, 2) });
  }

  function toForm(draft) {
    if (!isReadable(draft)) return;
    const values = formValues(tool.parameters, fields.read() ?? {});
    if (values) return draft.replace(values);
    fill(
      trouble,
      problem("The form can't hold these arguments. Send them as JSON, or empty the box."),
    );
  }

  return new Draft(player, `tool ${tool.name}`, "form.tool-form", {
    fields(draft) {
      const isJson = draft.values.mode === "json";
      fields = isJson
        ? json({}, { draft, path: "json", name: "Arguments", required: true, depth: 0 })
        : argumentFields(tool.parameters, draft);
      const switcher = h(
        "button.link",
        {
          type: "button",
          "data-key": "mode",
          onclick: () => (isJson ? toForm(draft) : toJson(draft)),
        },
        isJson ? "Use the form" : "Write JSON",
      );
      const call = button("send", "Call", {
        type: "submit",
        class: "primary",
        "aria-label": `Call ${tool.name}`,
      });
      return [fields.element, trouble, h("div.row", {}, call, fields.element && switcher)];
    },
    action: () => ({ tool: tool.name, arguments: fields.read() }),
    onChange: () => fill(trouble),
  }).draw();
}
