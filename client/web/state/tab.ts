/** What this tab alone remembers, through reloads: its seat in each room, and a private link. */
import { signal } from "@preact/signals";
import { readRoomPath, secretInLink } from "../../../shared/protocol/room-link.ts";
import { isSecret } from "./profile.ts";
import type { SeatKey } from "./seats.ts";
import { openRecords } from "./storage.ts";

/** In place of a secret, for the account's seat. It is too short to be taken for one. */
export const AS_ACCOUNT = "account";

const records = openRecords(() => sessionStorage);

/** The seat of a private link that was opened here, until it is accepted or declined. */
export const offeredSeat = signal(readOffer());

export function offerSeat(key: SeatKey | null): void {
  if (key) records.write("offer", key);
  else records.remove("offer");
  offeredSeat.value = key;
}

/** Takes a secret out of the address at once, before it can be copied along with the invitation. */
export function takeSecretFromAddress(): void {
  const secret = secretInLink(location.hash);
  if (secret === null) return;
  const shown = readRoomPath(location.pathname);
  history.replaceState(null, "", location.pathname);
  if (shown?.isForSpectators === false) offerSeat({ room: shown.code, secret });
}

/** The secret under which this tab plays in a room as a guest. */
export function tabSecret(room: string): string | null {
  const { secret } = records.read(`tab.${room}`);
  return isSecret(secret) ? secret : null;
}

export function isAccountTab(room: string): boolean {
  return records.read(`tab.${room}`).secret === AS_ACCOUNT;
}

export function setTabSeat({ room, secret }: SeatKey): void {
  records.write(`tab.${room}`, { secret });
}

export function clearTabSeat(room: string): void {
  records.remove(`tab.${room}`);
}

function readOffer(): SeatKey | null {
  const { room, secret } = records.read("offer");
  return typeof room === "string" && typeof secret === "string" ? { room, secret } : null;
}
