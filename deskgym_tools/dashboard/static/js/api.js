// Calls to the gateway. A failure has a `message` for people and a `reason` for code.

import { parse } from "./json.js";
import { forThisTab } from "./storage.js";

// The gateway itself waits four seconds for the service.
const HEALTH_PATIENCE = 10_000;

// A step may rightly take minutes, so calls are given up only when the gateway is found hanging.
let patience = new AbortController();

export const get = (path) => call(path, { method: "GET" });

export const post = (path, body = {}) => call(path, { method: "POST", body: JSON.stringify(body) });

/** Whether the same call may work later. */
export const isPassing = (error) => /_unavailable$|^overloaded$/.test(error?.reason);

/** healthy, degraded or unhealthy, or offline if the gateway itself does not answer. */
export async function health() {
  try {
    const response = await fetch("/health", { signal: AbortSignal.timeout(HEALTH_PATIENCE) });
    return (await response.json()).status ?? "offline";
  } catch {
    patience.abort();
    patience = new AbortController();
    return "offline";
  }
}

/** Calls `work` again and again, until the signal aborts. */
export async function poll(milliseconds, signal, work) {
  for (;;) {
    await pause(milliseconds);
    if (signal?.aborted) return;
    await work();
  }
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** The bytes at a path, as a Blob. */
export const getFile = async (path) => (await send(path, { method: "GET" })).blob();

function send(path, options) {
  const token = forThisTab.get("token");
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  return fetch(`/web/api/${path}`, { ...options, headers, signal: patience.signal });
}

async function call(path, options) {
  let response, body;
  try {
    response = await send(path, options);
    body = parse(await response.text());
  } catch {
    throw failure("gateway_unavailable");
  }
  if (response.ok) return body;
  throw body.reason ? failure(body.reason, body.detail) : failure("gateway_unavailable");
}

export function failure(reason, message = reason) {
  return Object.assign(new Error(message), { reason });
}
