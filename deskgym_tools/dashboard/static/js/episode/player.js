// One episode's state on its page, and everything that can be done to it. It draws nothing.

import { failure, get, health, isPassing, pause, post } from "../api.js";
import { isPartOf } from "../json.js";
import { FormStore } from "./form_store.js";
import { note, notesOn } from "./notes.js";
import { linkTo, randomSeed, startEpisode } from "./start.js";

const AGENT_PACE = 1100;
const SEEN_BY_HEALTH = /^(gateway|service|grader|store)_unavailable$/;

export class Player {
  /** The step that was asked for, where 0 is the start. With none, the page follows the latest. */
  pinned = null;
  /** What stopped the last request, if anything. If that was a step, `attempt` is what was sent. */
  error = null;
  busy = false;
  /** open; closed, with every step known; or gone, perhaps with steps that the page never saw. */
  standing = "open";
  /** Whether its process is known to be gone for good, as that of a live environment can be. */
  isLost = false;
  watching = null;
  comparing = false;
  /** Whether the person is reading something that they picked, while someone else plays on. */
  isBrowsing = false;
  /** The steps of the best play. */
  best = null;
  onChange = () => {};
  /** The episode is ours while it has this many steps: as many as when we last played. */
  #played;
  /** Attempts at the next step that got no answer. One of them may have taken it. */
  #unanswered;

  static async open(id, step, signal) {
    const player = new Player({ ...(await get(`episodes/${id}`)), steps: [] }, signal);
    await player.#readOn();
    player.pinned = step == null ? null : Math.min(step, player.length);
    const attempt = player.#unanswered.at(-1);
    if (attempt?.move.action) player.error = Object.assign(failure("unanswered"), { attempt });
    return player;
  }

  constructor(episode, signal) {
    const { played, unanswered, formOnItsWay } = notesOn(episode.id);
    this.episode = episode;
    this.signal = signal;
    this.#played = played;
    this.#unanswered = unanswered;
    this.forms = new FormStore(episode.id);
    if (formOnItsWay) {
      // The page was left before the step's answer came. If the step was taken, `#add` finds out.
      this.forms.giveBack(formOnItsWay);
      note(episode.id, { formOnItsWay: null });
    }
  }

  get length() {
    return this.episode.steps.length;
  }

  get shown() {
    return this.pinned ?? this.length;
  }

  get isOver() {
    return this.episode.steps.at(-1)?.done ?? false;
  }

  get isLatest() {
    return this.shown === this.length;
  }

  /** Whether this tab may add steps: it started, forked or took over the episode, and no other
   * has played since. */
  get isOurs() {
    const canGoOn = this.standing === "open" && !this.isOver && !this.isLost;
    return this.#played === this.length && canGoOn;
  }

  /** Only the dashboard's own episodes are played here. Any other may be part of a training run. */
  get isFromDashboard() {
    return "dashboard" in this.episode.labels;
  }

  get isPlayable() {
    return this.isOurs && this.isLatest && !this.watching;
  }

  /** The action that is on its way. */
  get sending() {
    return this.busy ? this.#unanswered.at(-1)?.move.action : undefined;
  }

  /** The observation at the start, and after each step up to the one that shows. */
  get observations() {
    const { first_observation, steps } = this.episode;
    return [first_observation, ...steps.slice(0, this.shown).map((step) => step.observation)];
  }

  pin(step) {
    this.#set({ pinned: step, watching: null, isBrowsing: false });
  }

  /** Like `pin`, but at the end it follows again. */
  show(step) {
    this.pin(step >= this.length ? null : Math.max(0, step));
  }

  /** The person picked something to read. Others' steps now leave it open. */
  browse() {
    const isMoving = this.isLatest && !this.isOver && this.standing === "open";
    if (isMoving && !this.isPlayable) this.#set({ isBrowsing: true });
  }

  stopBrowsing() {
    this.#set({ isBrowsing: false });
  }

  takeOver() {
    this.#remember(this.length, []);
    this.#set({ pinned: null, error: null, isBrowsing: false });
  }

  /** Whether the step is known to be taken. `form` is the form that it was sent from, if any. */
  async act(action, form) {
    if (!this.isPlayable) return false;
    this.isBrowsing = false;
    return this.#step({ move: { action }, form });
  }

  async watch(agent) {
    if (!this.isOurs) return;
    const watching = { agent };
    this.#set({ watching, pinned: null, comparing: false, isBrowsing: false });
    await pause(AGENT_PACE / 2);
    while (this.watching === watching && !this.signal.aborted) {
      if (this.isOurs) await this.#step({ move: { agent } });
      if (this.error || !this.isOurs) this.stopWatching();
      else await pause(AGENT_PACE);
    }
  }

  stopWatching() {
    this.#set({ watching: null });
  }

  dismissError() {
    this.#set({ error: null });
  }

  fork() {
    const { shown, episode } = this;
    return this.#request(async () => {
      const { id } = await post(`${this.#path}/forks`, { at_step: shown });
      note(id, { ...notesOn(episode.id), played: shown, unanswered: [], forkedFrom: episode.id });
      if (!this.signal.aborted) location.hash = linkTo(id);
    });
  }

  playAgain(withNewSeed) {
    const { scenario, seed, split } = this.episode;
    const next = { scenario, split, seed: withNewSeed ? randomSeed() : seed };
    return this.#request(() => startEpisode(next));
  }

  async loadBest() {
    if (this.best) return;
    await this.#request(async () => (this.best = (await post(`${this.#path}/best`)).steps));
  }

  async compare(comparing) {
    if (comparing) await this.loadBest();
    this.#set({ comparing: comparing && this.best != null });
  }

  /** Fetches the rest of a long result. */
  readWhole(index) {
    return this.#request(async () => {
      const step = this.episode.steps[index];
      const { message } = await get(`${this.#path}/results/${index}`);
      const observation = { ...step.observation, message };
      this.episode.steps[index] = { ...step, observation, characters_cut: 0 };
    });
  }

  /** Picks up steps that the page has not seen. The top bar tells of outages, so those are quiet. */
  async catchUp() {
    if (this.isOver || this.standing !== "open" || this.busy) return;
    const { error } = this;
    try {
      await this.#readOn();
    } catch (fault) {
      if (fault.reason === "episode_not_found") this.#set({ standing: "gone" });
      else if (!isPassing(fault) && fault.reason !== error?.reason) this.#set({ error: fault });
      return;
    }
    const isMended = SEEN_BY_HEALTH.test(error?.reason) && (await health()) === "healthy";
    if (isMended && this.error === error) {
      const { attempt } = error;
      this.#set({ error: attempt ? Object.assign(failure("not_taken"), { attempt }) : null });
    }
  }

  get #path() {
    return `episodes/${this.episode.id}`;
  }

  async #readOn() {
    for (let page = { has_more: true }; page.has_more && !this.signal.aborted;) {
      const start = this.length;
      page = await get(`${this.#path}/steps?start=${start}`);
      if (this.busy || start !== this.length) return; // A step of ours has overtaken the answer.
      if (page.steps.length > 0) this.#add(page.steps);
      if (page.is_closed && !page.has_more) {
        this.#set({ standing: "closed", isLost: this.isLost || page.is_lost });
      }
    }
  }

  /** `answered` is the attempt that these steps are the answer to, if they are one. */
  #add(steps, answered) {
    this.episode.steps.push(...steps);
    const next = this.episode.steps[this.#played ?? Infinity];
    if (next) {
      const ours = answered
        ? [answered]
        : this.#unanswered.filter(({ move }) => move.agent || isPartOf(move.action, next.action));
      this.#remember(ours.length > 0 ? this.#played + 1 : null, []);
      for (const { form } of ours) if (form) this.#settle(form, next, Boolean(answered));
      const attempt = this.error?.attempt;
      const conflict = Object.assign(failure("step_conflict"), { attempt });
      if (attempt) this.error = ours.includes(attempt) ? null : conflict;
    }
    this.#set({});
  }

  /** Tells a form that its step was taken. Unless the step was answered, the form was given back. */
  #settle(form, step, wasAnswered) {
    // A tool that refuses uses a step, but its form will be wanted again.
    if (step.observation.is_error) return this.forms.giveBack(form);
    if (!wasAnswered) this.forms.withdraw(form);
    this.forms.markTaken(form);
  }

  /** Its index makes a step safe to send again after a failure. */
  async #step(attempt) {
    if (this.busy) return false;
    const earlier = this.#unanswered;
    this.#remember(this.#played, [...earlier, attempt]);
    this.pinned = null;
    const { form = null } = attempt;
    if (form) this.forms.withdraw(form);
    note(this.episode.id, { formOnItsWay: form });
    return this.#request(async () => {
      try {
        const { steps } = await post(`${this.#path}/steps`, {
          ...attempt.move,
          index: this.length,
        });
        this.#add(steps, attempt);
      } catch (error) {
        if (!isPassing(error)) this.#remember(this.#played, earlier);
        if (error.reason === "episode_lost") this.isLost = true;
        if (form) this.forms.giveBack(form);
        throw Object.assign(error, { attempt });
      } finally {
        note(this.episode.id, { formOnItsWay: null });
      }
    });
  }

  #remember(played, unanswered) {
    [this.#played, this.#unanswered] = [played, unanswered];
    note(this.episode.id, { played, unanswered });
  }

  async #request(work) {
    if (this.busy) return false;
    try {
      this.#set({ busy: true, error: null });
      await work();
    } catch (error) {
      this.error = error;
      if (error.reason === "episode_not_found" && this.standing === "open" && this.isOver) {
        this.standing = "closed";
      }
    }
    this.#set({ busy: false });
    return !this.error;
  }

  #set(changes) {
    Object.assign(this, changes);
    if (!this.signal.aborted) this.onChange();
  }
}
