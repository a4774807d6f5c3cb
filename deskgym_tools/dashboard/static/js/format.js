// Numbers and names, as people read them.

/** Rounded twice, so that a sum and the score that it should equal fall on the same side. */
export const score = (value) => Number(value.toFixed(9)).toFixed(3);

export const count = (value) => Math.round(value).toLocaleString("en");

export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export function signed(value) {
  const size = score(Math.abs(value));
  return { gain: `+${size}`, loss: `−${size}`, nil: size }[sign(value)];
}

/** The class that colours a reward. */
export function sign(value) {
  if (Math.abs(value) < 0.0005) return "nil";
  return value > 0 ? "gain" : "loss";
}

/** `early_morning` becomes `Early morning`. */
export function label(name) {
  const words = name.replaceAll("_", " ").replace(/^ai\b/, "AI");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const shorten = (text, most) => (text.length > most ? `${text.slice(0, most)}…` : text);
