/** A browser's pool of keep-alive connections, which a network fault leaves stuck all at once. */

/** Browsers keep up to this many HTTP/1.1 connections to a host. */
const POOL_SIZE = 6;
const ANSWER_MS = 1500;

/**
 * Sends a request on each idle connection. Aborting one makes the browser close its connection, on
 * which a long-polling handshake would otherwise wait for its whole time-out.
 */
export function closeStuckConnections(url: string): void {
  const signal = AbortSignal.timeout(ANSWER_MS);
  for (let count = 0; count < POOL_SIZE; count++) {
    // Requests with credentials have a pool of their own, and long polling uses that one.
    const options = { signal, mode: "no-cors", credentials: "include", cache: "no-store" } as const;
    fetch(new URL("/healthz", url), options).catch(() => undefined);
  }
}
