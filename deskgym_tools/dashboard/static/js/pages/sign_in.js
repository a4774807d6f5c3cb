import { field, form } from "../controls.js";
import { fill, h } from "../dom.js";
import { count } from "../format.js";
import { empty, problem } from "../states.js";
import { forThisTab } from "../storage.js";

// The gateway's limit. A web server drops a much longer header without saying why.
const LONGEST_TOKEN = 4096;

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
  const trouble = h(
    "div",
    {},
    forThisTab.get("token") && problem("The token is wrong, or has been changed."),
  );
  function signIn() {
    const token = input.value.trim().split(/\s+/).at(-1);
    if (token.length <= LONGEST_TOKEN) return useToken(token);
    const limit = `A token has at most ${count(LONGEST_TOKEN)} characters`;
    fill(trouble, problem(`${limit}, and this has ${count(token.length)}.`));
    input.select();
  }
  page.append(
    form(
      "form.sign-in",
      signIn,
      field("Agent or operator token", input),
      trouble,
      h("button.button.primary", {}, "Sign in"),
    ),
  );
  return page;
}
