// JSON whose whole numbers stay exact, however long: an id such as 9007199254740993 is an argument.

export function parse(text) {
  return JSON.parse(text, (_, value, context) => {
    const isRounded = !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source);
    return isRounded ? JSON.rawJSON(context.source) : value;
  });
}

/** Whether `whole` has all that `part` has. The services fill in what an action leaves out. */
export function isPartOf(part, whole) {
  if (part === null || typeof part !== "object") return part === whole;
  if (Array.isArray(part) && part.length !== whole?.length) return false;
  return Object.entries(part).every(([name, value]) => isPartOf(value, whole?.[name]));
}

export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Whether a value that `parse` gave is a JSON object. */
export const isObject = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !JSON.isRawJSON?.(value);
