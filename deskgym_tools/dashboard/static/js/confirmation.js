// Asks before something that can't be taken back.

import { h } from "./dom.js";

/** Resolves to whether the person agreed. The focus starts on the button that does nothing. */
export function confirmed({ question, consequence, verb }) {
  const dialog = h(
    "dialog.card.confirmation",
    { role: "alertdialog", "aria-label": question },
    h("h2", {}, question),
    h("p", {}, consequence),
    h(
      "div.row",
      {},
      h("button.button", { autofocus: true, onclick: () => dialog.close() }, "Keep playing"),
      h("button.button.primary", { onclick: () => dialog.close("agreed") }, verb),
    ),
  );
  document.querySelector("main").append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "agreed");
    });
  });
}
