// Plays one episode of each scenario that it is given, all at once, with seeds from 0.
import { Client } from "./deskgym/client.js";
import { Episode } from "./deskgym/episode.js";
import { optionsFromEnv } from "./deskgym/options.js";
import { act } from "./policy.js";

async function play(client: Client, scenario: string, seed: number): Promise<void> {
  const episode = await Episode.reset(client, scenario, BigInt(seed));
  while (!episode.done) {
    const action = act(episode.observation);
    const grade = await (action ? episode.step(action) : episode.finish());
    if (!grade) break;
    const { reward, score } = grade;
    console.log(`${scenario} seed ${seed} step ${episode.steps - 1} reward ${reward} score ${score}`);
  }
  await episode.close();
}

let client: Client | undefined;
try {
  const scenarios = process.argv.slice(2);
  if (!scenarios.length) throw new Error("usage: agent SCENARIO...");
  const onRetry = (error: Error) => console.error(`retrying: ${error.message}`);
  client = new Client({ ...optionsFromEnv(), onRetry });
  await Promise.all(scenarios.map((scenario, seed) => play(client!, scenario, seed)));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
} finally {
  client?.close();
}
