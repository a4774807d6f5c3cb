import { setTimeout as sleep } from "node:timers/promises";
import { Client, credentials, Metadata, status, type ServiceError } from "@grpc/grpc-js";
import type { DeepPartial, MessageFns } from "./gen/deskgym/v1/env_service.js";

type Method<In, Out> = { name: string; requestType: MessageFns<In>; responseType: MessageFns<Out> };

const passing = [status.UNAVAILABLE, status.RESOURCE_EXHAUSTED, status.CANCELLED];

/** Gives a function that makes a call with the token, and retries it for a minute. */
export function connect(address: string, token = "") {
  const client = new Client(address, credentials.createInsecure(), {
    "grpc.max_reconnect_backoff_ms": 1000, // It would grow to two minutes.
    "grpc.keepalive_time_ms": 10_000,
  });
  const headers = new Metadata();
  headers.set("authorization", `Bearer ${token}`);

  // The loop stands in for gRPC's own retries, which stop at five attempts: too few for a restart.
  return async <In, Out>(method: Method<In, Out>, fields: DeepPartial<NoInfer<In>>) => {
    const path = `/deskgym.v1.EnvService/${method.name}`;
    const request = method.requestType.encode(method.requestType.create(fields)).finish();
    const decode = method.responseType.decode;
    const deadline = Date.now() + 60_000;
    for (let pause = 50; ; pause = Math.min(2 * pause, 1000)) {
      try {
        return await new Promise<Out>((resolve, reject) => {
          const done = (error: unknown, out?: Out) => (error ? reject(error) : resolve(out!));
          client.makeUnaryRequest(path, Buffer.from, decode, request, headers, { deadline }, done);
        });
      } catch (error) {
        if (!passing.includes((error as ServiceError).code) || Date.now() > deadline) throw error;
        console.error(`retrying: ${error}`);
        await sleep((pause * (1 + Math.random())) / 2);
      }
    }
  };
}
