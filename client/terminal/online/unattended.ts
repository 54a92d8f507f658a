/** How a program's game, a tournament or a run of challenges prints, and how it is stopped. */
import type { Client } from "../../sdk/index.ts";
import { reportConnection } from "./indicators.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

export function printLines(...lines: string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.join("\n")}\n`);
}

/**
 * Runs `body` with a controller that aborts with null on Ctrl-C or SIGTERM, and with the error if
 * the client closes or a script's server stays away. That error is thrown when `body` has ended.
 * `isQuiet` leaves the reports of the connection to `body`.
 */
export async function untilStopped(
  client: Client,
  { isScript, isQuiet }: { isScript: boolean; isQuiet?: boolean },
  body: (stopping: AbortController) => Promise<void>,
): Promise<void> {
  const stopping = new AbortController();
  const quit = (): void => stopping.abort(null);
  const fail = (error: Error): void => stopping.abort(error);
  for (const signal of SIGNALS) process.on(signal, quit);
  const stops = [client.onClose(fail)];
  if (!isQuiet) stops.push(reportConnection({ print: printLines, isScript }, client, fail));
  try {
    await body(stopping);
  } catch (error) {
    if (!stopping.signal.aborted) throw error;
  } finally {
    for (const signal of SIGNALS) process.off(signal, quit);
    for (const stop of stops) stop();
  }
  const reason: unknown = stopping.signal.reason;
  if (reason instanceof Error) throw reason;
}
