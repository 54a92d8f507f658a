/** A connection for the length of one command, whose faults become one-line failures. */
import { BattleshipError, connect, type Client } from "../../sdk/index.ts";
import { Failure } from "../failure.ts";

const ENTRY_TIMEOUT_MS = 15_000;

/**
 * The SDK waits for a server for ever. That is right in mid-game, but at the start silence more
 * likely means a wrong address, so `enter` fails as soon as the server cannot be reached.
 */
export async function withClient<Entered>(
  { origin, secret }: { origin: string; secret?: string },
  enter: (client: Client) => Promise<Entered>,
  run: (client: Client, entered: Entered) => Promise<void>,
): Promise<void> {
  const client = connect(origin, { secret });
  let timer: NodeJS.Timeout | undefined;
  const unreachable = new Promise<never>((_, reject) => {
    const giveUp = (message: string): void => reject(new Failure(message));
    timer = setTimeout(giveUp, ENTRY_TIMEOUT_MS, `The server at ${origin} does not answer.`);
    const stopListening = client.onStatus((status) => {
      stopListening();
      if (status !== "offline") return;
      giveUp(`Cannot reach a Battleship server at ${origin}. "battleship serve" starts one.`);
    });
  });
  try {
    await run(client, await Promise.race([enter(client), unreachable]));
  } catch (error) {
    throw error instanceof BattleshipError ? new Failure(error.message) : error;
  } finally {
    clearTimeout(timer);
    client.close();
  }
}
