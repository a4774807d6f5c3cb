// Starts an episode and goes to its page.

import { post } from "../api.js";
import { note } from "./notes.js";

// Kept out of the URL, so that no link can set an agent playing.
let toWatch = null;

export const linkTo = (id, step) => `#/episode/${id}${step == null ? "" : `?step=${step}`}`;

export const randomSeed = () => String(Math.floor(Math.random() * 100_000));

/** An episode may outlive its scenario, so this may be undefined. */
export const scenarioNamed = (name, session) => session.scenarios.find((s) => s.name === name);

export const isSeeded = (name, session) => scenarioNamed(name, session)?.seeded ?? true;

/** Why an episode can't be forked, or false if it can. */
export function whyNoFork({ episode, standing }, session) {
  if (scenarioNamed(episode.scenario, session)?.refuses_forks) {
    return "It can't be forked, since a fork would repeat calls that may act on the outside world.";
  }
  return standing !== "open" && "A closed episode can't be forked.";
}

/** The scripted agent has rules for the typed families alone. */
export const agentsFor = ({ family }, { agents }) =>
  agents.filter((agent) => family !== "tools" || agent !== "scripted");

export async function startEpisode({ scenario, seed, split }, { watch = null } = {}) {
  const { id } = await post("episodes", { scenario, seed, split });
  note(id, { played: 0 });
  toWatch = watch && { id, agent: watch };
  location.hash = linkTo(id);
}

/** The agent that an episode was started for, once. */
export function takeWatch(id) {
  const agent = toWatch?.id === id ? toWatch.agent : null;
  toWatch = null;
  return agent;
}
