/** A connection for the length of one command, whose faults become one-line failures. */
import { BattleshipError, connect, type Client } from "../../sdk/index.ts";
import { Failure } from "../failure.ts";
import { loginCommand, lookUp } from "./address.ts";
import { printAnnouncements } from "./announcements.ts";
import { RETRY_NOTICE } from "./indicators.ts";

const ENTRY_TIMEOUT_MS = 15_000;
const BUSY_ENTRY_TIMEOUT_MS = 60_000;

/**
 * The SDK waits for a server for ever. That is right in mid-game, but at the start silence more
 * likely means a wrong address, so `enter` fails as soon as the server cannot be reached.
 */
export async function withClient<Entered, Value>(
  { origin, secret, token }: { origin: string; secret?: string; token?: string },
  enter: (client: Client) => Promise<Entered>,
  run: (client: Client, entered: Entered) => Promise<Value>,
): Promise<Value> {
  const client = connect(origin, { secret, token, waitOnRateLimit: true });
  printAnnouncements(client);
  const entering = watchEntry(client, origin, token !== undefined);
  try {
    const entered = await Promise.race([enter(client), entering.failed]);
    entering.stop();
    return await run(client, entered);
  } catch (error) {
    throw failureOf(error, origin);
  } finally {
    entering.stop();
    client.close();
  }
}

/** Makes a refusal a one-line failure, and leaves any other error as it is. */
export function failureOf(error: unknown, origin: string): unknown {
  if (!(error instanceof BattleshipError)) return error;
  const { code, message, details } = error;
  if (details?.cause === "unreachable") return new Failure(`${origin}: ${message}`);
  const needsLogin = code === "not-signed-in" && details?.cause !== "no-database";
  return new Failure(needsLogin ? `${message} To sign in: ${loginCommand(origin)}` : message);
}

function watchEntry(
  client: Client,
  origin: string,
  hasToken: boolean,
): { failed: Promise<never>; stop(): void } {
  let timer: NodeJS.Timeout | undefined;
  let stopListening: (() => void) | undefined;
  let [hasConnected, hasWaited] = [false, false];
  const failed = new Promise<never>((_, reject) => {
    const giveUp = (message: string): void => reject(new Failure(message));
    timer = setTimeout(giveUp, ENTRY_TIMEOUT_MS, `The server at ${origin} does not answer.`);
    stopListening = client.onStatus((status) => {
      if (status === "offline" && !hasConnected) {
        const message = `Cannot reach a Battleship server at ${origin}. "battleship serve" starts one.`;
        // A server that cannot check a token just now closes the connection, but is there.
        if (hasToken)
          void lookUp(origin)
            .serverInfo()
            .then(({ ok }) => ok || giveUp(message));
        else giveUp(message);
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
