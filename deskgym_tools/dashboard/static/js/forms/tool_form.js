// The form that calls one tool.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { Draft } from "../episode/draft.js";
import { argumentFields, json } from "./fields.js";

/** Gives a draft. With "Write JSON", anything that the controls can't say can still be sent. */
export function toolForm(player, tool) {
  let fields;
  const toJson = (draft) => {
    const filled = draft.element.checkValidity() ? fields.read() : {};
    draft.set({ mode: "json", json: draft.values.json || JSON.stringify(filled, null, 2) });
  };
  return new Draft(player, `tool ${tool.name}`, "form.tool-form", {
    fields(draft) {
      const isJson = draft.values.mode === "json";
      fields = isJson
        ? json({}, { draft, path: "json", name: "Arguments", required: true })
        : argumentFields(tool.parameters, draft);
      const switcher = h(
        "button.link",
        {
          type: "button",
          "data-key": "mode",
          onclick: () => (isJson ? draft.set({ mode: "" }) : toJson(draft)),
        },
        isJson ? "Use the form" : "Write JSON",
      );
      const call = button("send", "Call", {
        type: "submit",
        class: "primary",
        "aria-label": `Call ${tool.name}`,
      });
      return [fields.element, h("div.row", {}, call, fields.element && switcher)];
    },
    action: () => ({ tool: tool.name, arguments: fields.read() }),
  }).draw();
}
