import { setTimeout as sleep } from "node:timers/promises";
import { Client as Channel, credentials, Metadata, status, type ServiceError } from "@grpc/grpc-js";
import { Call, type DeepPartial, type Result } from "../gen/deskgym/v1/env_service.js";
import { ErrorReason, errorReasonToJSON, type Error as Failure } from "../gen/deskgym/v1/error.js";
import type { Options } from "./options.js";
import { Stream } from "./stream.js";

type Method = Exclude<keyof Call & keyof Result, "id">;

const maxCallBytes = 2 ** 20; // A far larger call would end the stream for all the others.
const passingReasons = [
  ErrorReason.ERROR_REASON_SERVICE_UNAVAILABLE,
  ErrorReason.ERROR_REASON_GRADER_UNAVAILABLE,
  ErrorReason.ERROR_REASON_GRADER_MISMATCH,
  ErrorReason.ERROR_REASON_STORE_UNAVAILABLE,
  ErrorReason.ERROR_REASON_JUDGE_UNAVAILABLE,
  ErrorReason.ERROR_REASON_ENVIRONMENT_UNAVAILABLE,
  ErrorReason.ERROR_REASON_OVERLOADED,
];
const lastingStatuses = [status.UNAUTHENTICATED, status.PERMISSION_DENIED, status.UNIMPLEMENTED];

/** The service's answer to a call that failed. */
export class DeskgymError extends Error {
  readonly reason: ErrorReason;

  constructor({ reason, message }: Failure) {
    super(`${errorReasonToJSON(reason)}: ${message}`);
    this.reason = reason;
  }
}

/** Joins concurrent calls into batches, and retries them safely. One serves a whole process. */
export class Client {
  #options: Options;
  #channel: Channel;
  #headers = new Metadata();
  #stream?: Stream;
  #closed = false;

  constructor(options: Options) {
    this.#options = options;
    this.#channel = new Channel(options.address, options.tls ?? credentials.createInsecure(), {
      "grpc.initial_reconnect_backoff_ms": 100,
      "grpc.max_reconnect_backoff_ms": 1000,
      "grpc.keepalive_time_ms": 10_000,
      "grpc.keepalive_timeout_ms": 10_000,
      "grpc.max_receive_message_length": 128 * 2 ** 20,
      "grpc.service_config_disable_resolution": 1,
    });
    if (options.token) this.#headers.set("authorization", `Bearer ${options.token}`);
  }

  /** Sends any request of the protocol, again and again while its failure may pass. */
  async call<M extends Method>(method: M, request: DeepPartial<NonNullable<Call[M]>>) {
    const call = Call.create({ [method]: request });
    const bytes = Call.encode(call).finish().length;
    if (bytes > maxCallBytes) {
      throw new Error(`a call may have ${maxCallBytes} bytes, and this has ${bytes}`);
    }
    const deadline = performance.now() + (this.#options.timeoutMs ?? 60_000);
    const leftMs = () => Math.max(0, deadline - performance.now());
    let last: Error | undefined;
    for (let pause = 25; leftMs() > 0; pause = Math.min(2 * pause, 1000)) {
      const outcome = await this.#liveStream().ask(call, bytes, leftMs());
      let hint = 0;
      if (!outcome) break;
      if (outcome instanceof Error) {
        last = outcome;
        if (this.#closed || lastingStatuses.includes((last as ServiceError).code)) throw last;
      } else if (outcome.error) {
        last = new DeskgymError(outcome.error);
        if (!passingReasons.includes(outcome.error.reason)) throw last;
        hint = outcome.error.retryAfterMs ?? 0;
      } else {
        return outcome[method]!;
      }
      this.#options.onRetry?.(last);
      await sleep(Math.min(Math.max(pause, hint) * (1 + Math.random() / 2), leftMs()));
    }
    throw new Error(`no answer in time${last ? `: ${last.message}` : ""}`, { cause: last });
  }

  /** Fails the calls that still wait. It closes no episode. */
  close(): void {
    this.#closed = true;
    this.#stream?.cancel();
    this.#channel.close();
  }

  #liveStream(): Stream {
    if (this.#closed) throw new Error("the client is closed");
    if (!this.#stream || this.#stream.retired) this.#stream = new Stream(this.#channel, this.#headers);
    return this.#stream;
  }
}
