/** Looks into a room without taking a seat, and without showing anyone as online. */
import { accept, refuse, type Result } from "../../../shared/core/result.ts";
import { BattleshipError, connect, type Client, type View } from "../../sdk/index.ts";
import type { SeatKey } from "./seats.ts";

const TIMEOUT_MS = 10_000;

export async function previewOn(client: Client, room: string): Promise<Result<View>> {
  try {
    return accept(await client.preview(room));
  } catch (error) {
    if (!(error instanceof BattleshipError)) throw error;
    const { code, details } = error;
    if (code === "closed" || code === "timeout")
      return refuse("unavailable", undefined, { cause: "unreachable" });
    const refused = refuse(code);
    return { ...refused, error: { ...refused.error, details } };
  }
}

/** On a connection of its own, since the page's has another secret. */
export async function previewAs({ room, secret }: SeatKey): Promise<Result<View>> {
  const client = connect(location.origin, {
    secret,
    waitOnRateLimit: true,
    giveUpAfterMs: TIMEOUT_MS,
  });
  try {
    return await previewOn(client, room);
  } finally {
    client.close();
  }
}

/** Whether a preview proves that its secret has no seat in a room that exists. */
export function isStrangerIn(seen: Result<View>): boolean {
  return seen.ok ? seen.value.you === null : seen.error.code === "no-spectators";
}
