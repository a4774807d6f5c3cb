// Starts an episode and goes to its page.

import { post } from "../api.js";

// Kept out of the URL, so that no link can set an agent playing.
let toWatch = null;

export const linkTo = (id) => `#/episode/${id}`;

export const randomSeed = () => String(Math.floor(Math.random() * 100_000));

export const isGenerated = (scenario) => scenario.startsWith("gen/");

export async function startEpisode({ scenario, seed, split }, { watch = false } = {}) {
  const { id } = await post("episodes", { scenario, seed, split });
  toWatch = watch ? id : null;
  location.hash = linkTo(id);
}

/** True once, for an episode that was started to be watched. */
export function takeWatch(id) {
  const wanted = toWatch === id;
  toWatch = null;
  return wanted;
}
