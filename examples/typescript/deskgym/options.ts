import { readFileSync } from "node:fs";
import { credentials, type ChannelCredentials } from "@grpc/grpc-js";

/** How to reach a stack. */
export interface Options {
  address: string;
  token?: string;
  /** Without it, all travels as plain text. */
  tls?: ChannelCredentials;
  /** For a call with all its retries. The default is a minute. */
  timeoutMs?: number;
  onRetry?: (error: Error) => void;
}

/** Reads DESKGYM_ADDRESS, _TOKEN, _TIMEOUT, _TLS, _CA, _CERT and _KEY. */
export function optionsFromEnv(env = process.env): Options {
  const seconds = Number(env.DESKGYM_TIMEOUT || 60);
  if (!(seconds > 0)) {
    throw new Error(`DESKGYM_TIMEOUT is "${env.DESKGYM_TIMEOUT}": give a number of seconds`);
  }
  const wanted = env.DESKGYM_TLS || "0";
  if (!/^(1|true|0|false)$/i.test(wanted)) throw new Error(`DESKGYM_TLS is "${wanted}": use 1 or 0`);
  const paths = [env.DESKGYM_CA, env.DESKGYM_CERT, env.DESKGYM_KEY];
  const [ca, cert, key] = paths.map((path) => (path ? readFileSync(path) : null));
  const useTls = /^(1|true)$/i.test(wanted) || paths.some(Boolean);
  return {
    address: env.DESKGYM_ADDRESS || "127.0.0.1:50051",
    token: env.DESKGYM_TOKEN,
    tls: useTls ? credentials.createSsl(ca, key, cert) : undefined,
    timeoutMs: 1000 * seconds,
  };
}
