// One episode's state on its page, and everything that can be done to it. It draws nothing.

import { get, isPassing, pause, post } from "../api.js";
import { isGenerated, linkTo, randomSeed, startEpisode } from "./start.js";

const AGENT_PACE = 1100;

export class Player {
  /** The step whose observation shows: 0 is the start. */
  shown;
  /** What stopped the last request, if anything. */
  error = null;
  busy = false;
  watching = null;
  comparing = false;
  best = null;
  onChange = () => {};
  /** A step failed, and may have been taken. Its index must stay, so that a repeat counts once. */
  #unsettled = false;

  constructor(episode, step, signal) {
    this.episode = episode;
    this.signal = signal;
    this.shown = Math.min(step ?? Infinity, this.length);
  }

  get length() {
    return this.episode.steps.length;
  }

  get isOver() {
    return this.episode.steps.at(-1)?.done ?? false;
  }

  get isLatest() {
    return this.shown === this.length;
  }

  get isPlayable() {
    return this.isLatest && !this.isOver && !this.watching;
  }

  /** The observation at the start, and after each step up to the one that shows. */
  get observations() {
    const { first_observation, steps } = this.episode;
    return [first_observation, ...steps.slice(0, this.shown).map((step) => step.observation)];
  }

  show(step) {
    this.#set({ shown: Math.max(0, Math.min(step, this.length)), watching: null });
  }

  /** Whether the step was taken. Its index makes it safe to send again after a failure. */
  async act(action) {
    return this.isPlayable && this.#step({ action });
  }

  async watch(agent) {
    const watching = { agent };
    this.#set({ watching, shown: this.length, comparing: false });
    await pause(AGENT_PACE / 2);
    while (this.watching === watching && !this.signal.aborted) {
      await this.#step({ agent });
      if (this.error || this.isOver) this.stopWatching();
      else await pause(AGENT_PACE);
    }
  }

  stopWatching() {
    this.#set({ watching: null });
  }

  fork() {
    return this.#request(async () => {
      const { id } = await post(`${this.#path}/forks`, { at_step: this.shown });
      if (!this.signal.aborted) location.hash = linkTo(id);
    });
  }

  playAgain() {
    const { scenario, seed, split } = this.episode;
    const next = { scenario, split, seed: isGenerated(scenario) ? randomSeed() : seed };
    return this.#request(() => startEpisode(next));
  }

  async compare(comparing) {
    if (comparing && !this.best) {
      await this.#request(async () => (this.best = await post(`${this.#path}/best`)));
    }
    this.#set({ comparing: comparing && this.best != null });
  }

  /** Picks up steps that someone else took. The top bar tells of outages, so those are quiet. */
  async catchUp() {
    if (this.isOver || this.error?.reason === "episode_not_found") return;
    const episode = await get(this.#path).catch((error) => {
      if (error.reason === "episode_not_found") this.#set({ error });
      return this.episode;
    });
    if (episode.steps.length > this.length && !this.busy && !this.#unsettled) {
      this.#set({ episode, shown: this.isLatest ? episode.steps.length : this.shown, error: null });
    }
  }

  get #path() {
    return `episodes/${this.episode.id}`;
  }

  async #step(move) {
    const isTaken = await this.#request(async () => {
      this.episode = await post(`${this.#path}/steps`, { ...move, index: this.length });
      this.shown = this.length;
    });
    this.#unsettled = isPassing(this.error);
    return isTaken;
  }

  async #request(work) {
    if (this.busy) return false;
    this.#set({ busy: true, error: null });
    try {
      await work();
    } catch (error) {
      this.error = error;
    }
    this.#set({ busy: false });
    return !this.error;
  }

  #set(changes) {
    Object.assign(this, changes);
    if (!this.signal.aborted) this.onChange();
  }
}
