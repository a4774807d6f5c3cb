// Reads a JSON Schema as one of the few shapes that a form can show. The rest is typed as JSON.

// A schema may refer to itself.
const DEEPEST = 8;

/** The schema with its reference followed, and its `kind`. A union gets `arms`. */
export function shapeOf(given, root, depth) {
  const schema = resolved(given, root);
  const { anyOf, oneOf, type, ...rest } = schema;
  const arms = anyOf ?? oneOf ?? (Array.isArray(type) && type.map((type) => ({ ...rest, type })));
  if (depth > DEEPEST) return { ...schema, kind: "json" };
  if ("const" in schema) return { ...schema, kind: "choice", enum: [schema.const] };
  if (schema.enum) return { ...schema, kind: "choice" };
  if (type === "boolean") return { ...schema, kind: "choice", enum: [true, false] };
  if (arms && !schema.properties) {
    const shapes = arms.map((arm) => shapeOf(arm, root, depth + 1));
    // Leaving such an argument out gives null, so the choice would add nothing.
    const needed = schema.default === null ? shapes.filter(({ kind }) => kind !== "null") : shapes;
    if (needed.length === 1) return { ...needed[0], ...rest };
    return { ...rest, kind: "union", arms: needed };
  }
  return { ...schema, kind: plainKind(schema) };
}

function plainKind({ type, properties, additionalProperties, items, prefixItems }) {
  if (["string", "integer", "number", "null"].includes(type)) return type;
  if (type === "array" && prefixItems) return "tuple";
  if (type === "array" && items && !Array.isArray(items)) return "list";
  return properties && !additionalProperties ? "object" : "json";
}

function resolved(schema, root, hops = 0) {
  if (typeof schema !== "object" || schema === null || hops > DEEPEST) return {};
  const { $ref, allOf, ...own } = schema;
  if (allOf?.length === 1) return { ...resolved(allOf[0], root, hops + 1), ...own };
  if (!$ref?.startsWith("#")) return allOf ? { description: own.description } : own;
  const names = $ref.split("/").slice(1);
  const target = names.reduce((at, name) => at?.[name], root);
  return { title: names.at(-1), ...resolved(target, root, hops + 1), ...own };
}

/** What an arm of a union is called. */
export function nameOf(shape) {
  const names = { string: "text", integer: "whole number", choice: "choice", json: "JSON" };
  if (shape.type === "boolean") return "true or false";
  return shape.title ?? names[shape.kind] ?? shape.kind;
}

/** The place of a part within another. A place has the `path` under which a draft keeps it. */
export const inside = (place, key, name, required) => ({
  ...place,
  path: `${place.path}/${encodeURIComponent(key)}`,
  depth: place.depth + 1,
  name: place.depth ? `${place.name} ${name}` : name,
  title: name,
  required,
});

/** The place of a tool's arguments as a whole. */
export const topOf = (root) => ({ root, path: "", depth: 0, name: "Arguments", required: true });

export const shapeAt = (schema, { root, depth }) => shapeOf(schema, root, depth);
