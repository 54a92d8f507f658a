/** Waits for a stranger, until the player cancels and the server has confirmed it. */
import { createInterface } from "node:readline";
import { PUBLIC_TURN_SECONDS, type Preset } from "../../../shared/game/rules.ts";
import type { Client, Room } from "../../sdk/index.ts";
import { Failure } from "../failure.ts";
import { describeClock } from "./clock.ts";
import { reportConnection } from "./indicators.ts";

const UNCONFIRMED =
  "The server did not confirm the cancellation. If it had found a match, the placing clock calls that game off.";

/** Null if the player cancelled. */
export async function findOpponent(
  client: Client,
  { preset = "classic", name, rated }: { preset?: Preset; name?: string; rated?: boolean },
): Promise<Room | null> {
  const print = (...lines: string[]): void => void process.stdout.write(`${lines.join("\n")}\n`);
  const isScript = !process.stdin.isTTY;
  const cancelling = new AbortController();
  let fail: (failure: Failure) => void = () => undefined;
  const failed = new Promise<never>((_, reject) => (fail = reject));

  function cancel(): void {
    if (cancelling.signal.aborted) {
      fail(new Failure(UNCONFIRMED));
      return;
    }
    print("Cancelling... Ctrl-C leaves without waiting for the server.");
    cancelling.abort();
  }

  process.on("SIGINT", cancel);
  const stopReporting = reportConnection({ print, isScript }, client, fail);
  // A script's lines are for the game. A person's are read here, so that none acts in it unawares.
  const typed = isScript ? null : createInterface({ input: process.stdin, terminal: false });
  typed?.on("close", cancel).on("line", (line) => {
    if (line.trim().toLowerCase() === "quit") cancel();
    else print('Still looking. Type "quit" to cancel.');
  });
  print(
    ...describeClock({ turnSeconds: PUBLIC_TURN_SECONDS }),
    `Looking for an opponent (${rated ? "rated " : ""}${preset}). Ctrl-C cancels.`,
  );

  async function search(): Promise<Room | null> {
    const room = await client.quickMatch({ preset, name, rated, signal: cancelling.signal });
    if (!cancelling.signal.aborted) return room;
    // Before the first turn, resigning calls the game off, and frees the stranger at once.
    if (room?.view.phase === "placing") await room.resign();
    print(room ? "A match had just been made, and is called off." : "The search is cancelled.");
    return null;
  }

  try {
    return await Promise.race([search(), failed]);
  } finally {
    process.off("SIGINT", cancel);
    stopReporting();
    typed?.off("close", cancel).close();
  }
}
