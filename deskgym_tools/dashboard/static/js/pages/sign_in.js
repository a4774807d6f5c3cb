import { field, form } from "../controls.js";
import { h } from "../dom.js";
import { empty, problem } from "../states.js";
import { forThisTab } from "../storage.js";

export function signInPage(useToken) {
  const page = empty(
    "key",
    "This stack needs a token",
    "It is kept in this tab until you close it.",
  );
  const input = h("input", {
    name: "token",
    type: "password",
    required: true,
    autofocus: true,
    pattern: "\\s*(?:[Aa]uthorization:\\s*)?(?:(?:[Bb]earer|BEARER)\\s+)?[!-~]+\\s*",
    title: "Printable ASCII, with no spaces",
  });
  page.append(
    form(
      "form.sign-in",
      (data) => useToken(data.get("token").trim().split(/\s+/).at(-1)),
      field("Agent or operator token", input),
      forThisTab.get("token") && problem("The token is wrong, or has been changed."),
      h("button.button.primary", {}, "Sign in"),
    ),
  );
  return page;
}
