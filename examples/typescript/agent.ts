// Plays one episode of each scenario that it is given.
import { randomUUID } from "node:crypto";
import { connect } from "./connect.js";
import { EnvServiceDefinition } from "./gen/deskgym/v1/env_service.js";
import { act } from "./policy.js";

const seed = 7n;
const env = EnvServiceDefinition.methods;
const call = connect(process.env.DESKGYM_ADDRESS || "127.0.0.1:50051", process.env.DESKGYM_TOKEN);

async function play(scenario: string): Promise<void> {
  // Our own id makes a repeated reset safe, as the index does for a repeated step.
  const episodeId = randomUUID();
  const start = await call(env.reset, { scenario, seed, episodeId });
  let observation = start.episode!.observation!;
  for (let index = 0; ; index++) {
    const step = await call(env.step, { episodeId, index, action: act(observation) });
    const { reward, score, terminated } = step.grade!;
    console.log(`${scenario} step ${index} reward ${reward} score ${score}`);
    if (terminated || step.truncated) break;
    observation = step.observation!;
  }
  await call(env.closeEpisode, { episodeId });
}

try {
  const scenarios = process.argv.slice(2);
  if (!scenarios.length) throw new Error("usage: agent SCENARIO...");
  for (const scenario of scenarios) await play(scenario);
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
