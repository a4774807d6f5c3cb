// The reverse of fields.js: from a tool's arguments, the values with which its form shows them.
// Each function gives values by path, or null if its control can't hold what it was given.

import { isObject, isSame } from "../json.js";
import { inside, shapeAt, topOf } from "./schema.js";

export function formValues(schema, given) {
  const top = topOf(schema);
  const shape = shapeAt(schema, top);
  return Object.keys(given).length === 0 ? {} : valuesOf(shape, given, top);
}

const valuesOf = (shape, value, place) => KINDS[shape.kind](shape, value, place);

const KINDS = {
  string,
  integer: number,
  number,
  null: (_, value) => (value === null ? {} : null),
  choice,
  union,
  list,
  tuple,
  object,
  json: (_, value, { path }) => ({ [path]: JSON.stringify(value) }),
};

/** An empty text box means that the argument is left out. */
function string(_, value, { path }) {
  return typeof value === "string" && value !== "" ? { [path]: value } : null;
}

function number({ kind }, value, { path }) {
  const isNumber = kind === "integer" ? Number.isInteger(value) : typeof value === "number";
  return isNumber || JSON.isRawJSON?.(value) ? { [path]: JSON.stringify(value) } : null;
}

function choice(shape, value, { path }) {
  const index = shape.enum.findIndex((option) => isSame(option, value));
  return index < 0 ? null : { [path]: String(index) };
}

function union(shape, value, place) {
  for (const [index, arm] of shape.arms.entries()) {
    const values = valuesOf(arm, value, inside(place, `#${index}`, "", true));
    if (values) return { [place.path]: String(index), ...values };
  }
  return null;
}

function list(shape, value, place) {
  if (!Array.isArray(value)) return null;
  // An optional list with no items is left out, which means something else if its default has some.
  if (value.length === 0 && !place.required && shape.default?.length > 0) return null;
  const items = value.map((item, index) => listItem(shape.items, item, place, index));
  return merged({ [place.path]: value.map((_, index) => String(index)) }, items);
}

function tuple({ prefixItems }, value, place) {
  if (!Array.isArray(value) || value.length !== prefixItems.length) return null;
  const items = value.map((item, index) => listItem(prefixItems[index], item, place, index));
  return merged(wanted(place), items);
}

/** An item that was not filled in yet is null in the JSON, and blank again in the form. */
function listItem(schema, item, place, index) {
  const inner = inside(place, index, "", true);
  return valuesOf(shapeAt(schema, inner), item, inner) ?? (item === null ? {} : null);
}

function object({ properties, required = [] }, value, place) {
  if (!isObject(value)) return null;
  const parts = Object.entries(value).map(([name, given]) => {
    if (!Object.hasOwn(properties, name)) return null;
    const inner = inside(place, name, name, required.includes(name));
    const shape = shapeAt(properties[name], inner);
    if (given === null && shape.default === null) return {};
    return valuesOf(shape, given, inner);
  });
  return merged(wanted(place), parts);
}

/** An optional group has a select, whose first option shows the group's fields. */
const wanted = ({ path, required }) => (required ? {} : { [path]: "0" });

const merged = (own, parts) => (parts.includes(null) ? null : Object.assign(own, ...parts));
