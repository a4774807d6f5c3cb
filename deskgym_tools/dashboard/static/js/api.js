// Calls to the gateway. A failure has a `message` for people and a `reason` for code.

import { forThisTab } from "./storage.js";

export const get = (path) => call(path, { method: "GET" });

export const post = (path, body = {}) => call(path, { method: "POST", body: JSON.stringify(body) });

/** Whether the same call may work later. */
export const isPassing = (error) => /_unavailable$|^overloaded$/.test(error?.reason);

/** healthy, degraded or unhealthy, or offline if the gateway itself does not answer. */
export async function health() {
  try {
    return (await (await fetch("/health")).json()).status;
  } catch {
    return "offline";
  }
}

/** Calls `work` again and again while the tab shows, until the signal aborts. */
export async function poll(milliseconds, signal, work) {
  for (;;) {
    await pause(milliseconds);
    if (signal.aborted) return;
    if (!document.hidden) await work();
  }
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

async function call(path, options) {
  const token = forThisTab.get("token");
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  let response;
  try {
    response = await fetch(`/web/api/${path}`, { ...options, headers });
  } catch {
    throw failure("the gateway does not answer", "gateway_unavailable");
  }
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  throw failure(
    body?.detail ?? `the gateway answered ${response.status}`,
    body?.reason ?? "gateway_unavailable",
  );
}

function failure(message, reason) {
  return Object.assign(new Error(message), { reason });
}
