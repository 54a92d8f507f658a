/** Finds out which of the browser's secrets have a seat in a room, without taking one. */
import type { Result } from "../../../../shared/core/result.ts";
import type { View } from "../../../sdk/index.ts";
import { account } from "../../state/account.ts";
import { isStrangerIn, previewAs, previewOn } from "../../state/preview.ts";
import { api, client, connectAsAccount, identified, seats } from "../../state/session.ts";
import { AS_ACCOUNT, isAccountTab, tabSecret } from "../../state/tab.ts";
import { planEntry, secretsToTry, type EntryPlan } from "./entry-plan.ts";

export async function loadEntryPlan(code: string): Promise<EntryPlan> {
  await identified;
  connectAsAccount();
  const seen = await lookInto(code);
  if (account.value && seen.ok && seen.value.you !== null) {
    return { offer: "return", seat: { room: code, secret: AS_ACCOUNT } };
  }
  if (!seen.ok && seen.error.code === "no-such-room") {
    // A seat from the cookie may be a tournament's, and is checked as one.
    for (const seat of seats.inRoom(code)) if (seat.game ?? !seat.isRestored) seats.forget(seat);
    return planEntry([], seen);
  }

  const own = tabSecret(code);
  const secrets = secretsToTry(code, seen, seats.all(), own);
  const answers = await Promise.all(secrets.map((secret) => confirmSeat(code, secret)));
  const held = seats.inRoom(code).filter(({ game }) => game !== null);
  const seat = held.find(({ secret }) => secret === own);
  if (seat) return { offer: "return", seat };

  const unseated = seats.unseatedFrom(code);
  if (
    (isAccountTab(code) && (seen.ok || isStrangerIn(seen))) ||
    unseated.some(({ secret }) => secret === own || held.length === 0)
  ) {
    return { offer: "unseated", mayWatch: seen.ok && seen.value.watchable };
  }
  // Without an answer, a player would be told that the room is full, or be offered a second seat.
  const unanswered = answers.find((answer) => !answer.ok && !isStrangerIn(answer));
  return planEntry(held, held.length === 0 && unanswered ? unanswered : seen);
}

async function lookInto(code: string): Promise<Result<View>> {
  const seen = await previewOn(client, code);
  // During an upgrade, the node may be one that has no `preview`.
  return !seen.ok && seen.error.code === "bad-request" ? api.view(code) : seen;
}

async function confirmSeat(room: string, secret: string): Promise<Result<View>> {
  const seen = await previewAs({ room, secret });
  if (seen.ok && seen.value.you !== null) seats.note(secret, seen.value, seen.value.you);
  return seen;
}
