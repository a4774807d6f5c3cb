import { randomUUID } from "node:crypto";
import { Split, type Action, type Grade, type Observation } from "../gen/deskgym/v1/episode.js";
import type { Client } from "./client.js";

/** An episode takes one step at a time. */
export class Episode {
  steps = 0;
  done = false;

  private constructor(
    private readonly client: Client,
    readonly id: string,
    public observation: Observation,
  ) {}

  /** Starts an episode. Our own id makes that safe to repeat, as the index does for a step. */
  static async reset(client: Client, scenario: string, seed = 0n, split = Split.SPLIT_TRAIN) {
    const episodeId = Date.now().toString(16) + randomUUID(); // Ids in order are cheaper to store.
    const { episode } = await client.call("reset", { scenario, seed, split, episodeId });
    return new Episode(client, episodeId, episode!.observation!);
  }

  /** Takes an action. If no answer came in time, it may have been taken: send the same one again. */
  async step(action: Action): Promise<Grade> {
    const step = await this.client.call("step", { episodeId: this.id, index: this.steps, action });
    const before = this.observation.tools;
    this.observation = step.observation!;
    if (before) {
      const { instructions, tools } = before; // They are sent once.
      Object.assign(this.observation.tools!, { instructions, tools });
    }
    this.steps++;
    this.done = step.grade!.terminated || step.truncated;
    return step.grade!;
  }

  /**
   * Says that the agent stops, which in a tool environment is a last step.
   * It gives nothing for the other families, and if the episode has ended.
   */
  async finish(): Promise<Grade | undefined> {
    if (this.done || !this.observation.tools) return undefined;
    return this.step({ tools: { tool: "<finish>", arguments: "" } });
  }

  /** Frees the episode. */
  async close(): Promise<void> {
    await this.client.call("closeEpisode", { episodeId: this.id });
  }
}
