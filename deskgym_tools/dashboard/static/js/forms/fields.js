// The controls for a schema. Each part has an `element`, and a `read` that gives its value, or
// undefined if it is left out. All that is entered lives in a draft, under the part's path.

import { button, iconButton } from "../controls.js";
import { fill, focusOn, h } from "../dom.js";
import { isObject, parse } from "../json.js";
import { inside, nameOf, shapeAt, topOf } from "./schema.js";

export function argumentFields(schema, draft) {
  const top = { ...topOf(schema), draft };
  const shape = shapeAt(schema, top);
  const isEmpty = Object.keys(shape.properties ?? {}).length === 0 && !shape.additionalProperties;
  if (isEmpty) return { element: null, read: () => ({}) };
  return shape.kind === "object" ? properties(shape, top) : labelled(shape, top);
}

/** A text box whose text must be JSON. At depth 0 it holds all the arguments, so an object. */
export function json(shape, { draft, path, name, required, depth }) {
  const attributes = { required, "aria-label": name, placeholder: hint(shape) ?? "JSON" };
  const element = draft.text("textarea.json", path, { ...attributes, spellcheck: "false" });
  const read = () => (element.value.trim() ? parse(element.value) : undefined);
  const advice =
    depth === 0
      ? 'Write a JSON object of the arguments, such as {"name": "text"}.'
      : 'Write JSON, such as 3, "text", [1, 2] or {"a": null}.';
  const isRight = () => {
    try {
      const value = read();
      return depth === 0 ? isObject(value) : value !== undefined || !required;
    } catch {
      return false;
    }
  };
  const check = () => element.setCustomValidity(isRight() ? "" : advice);
  element.dataset.ownCheck = "";
  element.addEventListener("input", check);
  check();
  return { element, read };
}

const PARTS = {
  string,
  integer: number,
  number,
  null: nothing,
  choice,
  union,
  list,
  tuple,
  object,
  json,
};

const part = (shape, place) => PARTS[shape.kind](shape, place);

const hint = (shape) => (shape.default == null ? undefined : show(shape.default));

const show = (value) => (typeof value === "string" ? value : JSON.stringify(value));

function labelled(shape, place) {
  const { element, read } = part(shape, place);
  const title = h(
    "span",
    {},
    place.title ?? place.name,
    !place.required && h("small", {}, "optional"),
  );
  const about = shape.description && h("small", {}, shape.description);
  return { element: h("div.field.argument", {}, title, element, about), read };
}

function properties(shape, place) {
  const parts = Object.entries(shape.properties).map(([name, schema]) => {
    const inner = inside(place, name, name, shape.required?.includes(name) ?? false);
    return { name, ...labelled(shapeAt(schema, inner), inner) };
  });
  const given = () => parts.map(({ name, read }) => [name, read()]);
  return {
    element: h(
      "div.arguments",
      {},
      parts.map(({ element }) => element),
    ),
    read: () => Object.fromEntries(given().filter(([, value]) => value !== undefined)),
  };
}

const FORMAT_HINTS = { date: "YYYY-MM-DD", time: "HH:MM", "date-time": "YYYY-MM-DDTHH:MM" };

// A textarea, since an input would drop the line breaks of pasted text.
function string(shape, { draft, path, name, required }) {
  const placeholder = hint(shape) ?? FORMAT_HINTS[shape.format] ?? shape.format;
  const element = draft.text("textarea.line", path, {
    rows: 1,
    required,
    placeholder,
    "aria-label": name,
    onkeydown: sendOnEnter,
  });
  const unseen = h("small.unseen-text", { role: "status" });
  const pointOutBreak = () => {
    const endsWithBreak = /\n\s*$/.test(element.value);
    fill(unseen, endsWithBreak && "It ends with a line break, which is sent too.");
  };
  element.addEventListener("input", pointOutBreak);
  pointOutBreak();
  return { element: h("div.text", {}, element, unseen), read: () => element.value || undefined };
}

/** In one line of text Enter sends the form, as in any input. Shift+Enter starts a second line. */
function sendOnEnter(event) {
  const { key, shiftKey, ctrlKey, metaKey, isComposing, repeat, target } = event;
  if (key !== "Enter" || shiftKey || ctrlKey || metaKey || isComposing) return;
  if (target.value.includes("\n")) return;
  event.preventDefault();
  if (!repeat) target.form.requestSubmit();
}

function number(shape, { draft, path, name, required }) {
  const element = draft.text("input", path, {
    type: "number",
    step: shape.kind === "integer" ? 1 : "any",
    min: shape.minimum,
    max: shape.maximum,
    required,
    placeholder: hint(shape),
    "aria-label": name,
  });
  const read = () => {
    if (element.value === "") return undefined;
    return /^-?\d+$/.test(element.value)
      ? parse(`${BigInt(element.value)}`)
      : element.valueAsNumber;
  };
  return { element, read };
}

function nothing() {
  return { element: null, read: () => null };
}

/** A select whose values are indexes. */
function select(texts, { draft, path, name, required }, { blank, redraws }) {
  const options = texts.map((text, index) => h("option", { value: index }, text));
  const attributes = {
    name: path,
    required,
    "data-key": path,
    "data-redraws": redraws,
    "aria-label": name,
  };
  const element = h("select", attributes, blank && h("option", { value: "" }, blank), options);
  element.value = draft.values[path] ?? element.value;
  return element;
}

function leftOut(shape, { required }) {
  if (required) return "Choose";
  return hint(shape) === undefined ? "Leave out" : `Default (${hint(shape)})`;
}

function choice(shape, place) {
  const isFixed = place.required && shape.enum.length === 1;
  const element = select(shape.enum.map(show), place, { blank: !isFixed && leftOut(shape, place) });
  return { element, read: () => shape.enum[element.value] };
}

function union(shape, place) {
  const chooser = select(
    shape.arms.map(nameOf),
    { ...place, name: `${place.name}: kind` },
    { blank: !place.required && leftOut(shape, place), redraws: true },
  );
  const arm = shape.arms[chooser.value];
  const inner = { ...inside(place, `#${chooser.value}`, "", true), name: place.name };
  const { element, read } = arm ? part(arm, inner) : { read: () => undefined };
  return { element: h("div.union", {}, chooser, element), read };
}

/** The draft keeps a key for each item, so that removing one leaves the others as they are. */
function list(shape, place) {
  const { draft, path, name, required } = place;
  const keys = draft.values[path] ?? [];
  const items = keys.map((key, index) => {
    const inner = inside(place, key, index + 1, true);
    const { element, read } = part(shapeAt(shape.items, inner), inner);
    const onclick = () => {
      draft.set({ [path]: keys.filter((other) => other !== key) });
      focusOn(draft.element, `${path}+`);
    };
    const remove = iconButton("close", `Remove ${inner.name}`, { class: "quiet", onclick });
    return { element: h("li", {}, element, remove), read };
  });
  const add = button("plus", "Add", {
    "aria-label": `Add to ${name}`,
    "data-key": `${path}+`,
    disabled: keys.length >= shape.maxItems,
    onclick: () => draft.set({ [path]: [...keys, Math.random().toString(36).slice(2)] }),
  });
  return {
    element: h(
      "div.items",
      {},
      h(
        "ol",
        {},
        items.map(({ element }) => element),
      ),
      add,
    ),
    read: () => (required || keys.length > 0 ? items.map(({ read }) => read()) : undefined),
  };
}

function tuple(shape, place) {
  return unlessLeftOut(place, () => {
    const items = shape.prefixItems.map((schema, index) => {
      const inner = inside(place, index, index + 1, true);
      return part(shapeAt(schema, inner), inner);
    });
    return {
      element: h(
        "div.arguments",
        {},
        items.map(({ element }) => element),
      ),
      read: () => items.map(({ read }) => read()),
    };
  });
}

function object(shape, place) {
  return unlessLeftOut(place, () => properties(shape, place));
}

/** An optional group shows its fields only once it is wanted, since they may be required. */
function unlessLeftOut(place, group) {
  if (place.required) return group();
  const chooser = select(["Give it"], place, { blank: "Leave out", redraws: true });
  const { element, read } = chooser.value ? group() : { read: () => undefined };
  return { element: h("div.union", {}, chooser, element), read };
}
