/** A connection for the length of one command, whose faults become one-line failures. */
import { BattleshipError, connect, type Client } from "../../sdk/index.ts";
import { Failure } from "../failure.ts";
import { RETRY_NOTICE } from "./indicators.ts";

const ENTRY_TIMEOUT_MS = 15_000;
const BUSY_ENTRY_TIMEOUT_MS = 60_000;

/**
 * The SDK waits for a server for ever. That is right in mid-game, but at the start silence more
 * likely means a wrong address, so `enter` fails as soon as the server cannot be reached.
 */
export async function withClient<Entered>(
  { origin, secret }: { origin: string; secret?: string },
  enter: (client: Client) => Promise<Entered>,
  run: (client: Client, entered: Entered) => Promise<void>,
): Promise<void> {
  const client = connect(origin, { secret, waitOnRateLimit: true });
  const entering = watchEntry(client, origin);
  try {
    const entered = await Promise.race([enter(client), entering.failed]);
    entering.stop();
    await run(client, entered);
  } catch (error) {
    throw error instanceof BattleshipError ? new Failure(error.message) : error;
  } finally {
    entering.stop();
    client.close();
  }
}

function watchEntry(client: Client, origin: string): { failed: Promise<never>; stop(): void } {
  let timer: NodeJS.Timeout | undefined;
  let stopListening: (() => void) | undefined;
  let [hasConnected, hasWaited] = [false, false];
  const failed = new Promise<never>((_, reject) => {
    const giveUp = (message: string): void => reject(new Failure(message));
    timer = setTimeout(giveUp, ENTRY_TIMEOUT_MS, `The server at ${origin} does not answer.`);
    stopListening = client.onStatus((status) => {
      if (status === "offline" && !hasConnected) {
        giveUp(`Cannot reach a Battleship server at ${origin}. "battleship serve" starts one.`);
      }
      hasConnected = true;
      if (status !== "waiting" || hasWaited) return;
      hasWaited = true;
      process.stderr.write(`${RETRY_NOTICE}\n`);
      clearTimeout(timer);
      timer = setTimeout(giveUp, BUSY_ENTRY_TIMEOUT_MS, `The server at ${origin} stays too busy.`);
    });
  });
  return {
    failed,
    stop() {
      clearTimeout(timer);
      stopListening?.();
    },
  };
}

/** Whether a refusal may mean only that the server is of release 1, and lacks a command or field. */
export function isUnknownToServer(error: unknown): boolean {
  return error instanceof BattleshipError && error.code === "bad-request";
}

/** Sends a command so that its room's clock waits for both players, where the server can do that. */
export async function waitingForBoth<Reply>(
  send: (option: { waitForBoth?: true }) => Promise<Reply>,
): Promise<Reply> {
  try {
    return await send({ waitForBoth: true });
  } catch (error) {
    if (!isUnknownToServer(error)) throw error;
    return send({});
  }
}
