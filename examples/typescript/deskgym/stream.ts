import type { Client, ClientDuplexStream, Metadata } from "@grpc/grpc-js";
import { BatchRequest, BatchResponse, type Call, type Result } from "../gen/deskgym/v1/env_service.js";

// Far under the service's limits: a crowd then moves as several batches, and both ends stay busy.
const batchCalls = 64;
const batchBytes = 2 ** 20;
const longestWaitMs = 3_600_000; // The service works no longer on one call.

/** A result, the cause of the stream's end, or nothing if the deadline has passed. */
type Outcome = Result | Error | undefined;

/** One `Batch` call. It sends together the calls of one turn of the event loop. */
export class Stream {
  /** It has ended, or the service is draining it. */
  retired = false;
  #wire: ClientDuplexStream<BatchRequest, BatchResponse>;
  #waiting = new Map<bigint, (outcome: Outcome) => void>();
  #lastId = 0n;
  #unsent: Call[] = [];
  #unsentBytes = 0;

  constructor(channel: Client, headers: Metadata) {
    const encode = (batch: BatchRequest) => Buffer.from(BatchRequest.encode(batch).finish());
    const path = "/deskgym.v1.EnvService/Batch";
    this.#wire = channel.makeBidiStreamRequest(path, encode, BatchResponse.decode, headers);
    this.#wire.on("data", ({ results, draining }: BatchResponse) => {
      this.retired ||= draining;
      for (const result of results) this.#waiting.get(result.id)?.(result);
    });
    this.#wire.on("error", (error) => this.#end(error));
    this.#wire.on("end", () => this.#end(new Error("the service ended the stream")));
  }

  /** Makes one try at a call. */
  ask(call: Call, bytes: number, leftMs: number): Promise<Outcome> {
    const id = ++this.#lastId;
    const timeoutMs = Math.ceil(Math.min(leftMs, longestWaitMs));
    return new Promise((resolve) => {
      const settle = (outcome?: Outcome) => {
        clearTimeout(timer);
        this.#waiting.delete(id);
        resolve(outcome);
      };
      const timer = setTimeout(() => settle(), timeoutMs);
      this.#waiting.set(id, settle);
      const count = this.#unsent.push({ ...call, id, timeoutMs });
      this.#unsentBytes += bytes;
      if (count >= batchCalls || this.#unsentBytes >= batchBytes) this.#send();
      else if (count === 1) setImmediate(() => this.#send());
    });
  }

  cancel(): void {
    this.#wire.cancel();
  }

  #send(): void {
    const calls = this.#unsent.filter((call) => this.#waiting.has(call.id));
    [this.#unsent, this.#unsentBytes] = [[], 0];
    if (calls.length) this.#wire.write({ calls });
  }

  #end(cause: Error): void {
    this.retired = true;
    for (const settle of this.#waiting.values()) settle(cause);
  }
}
