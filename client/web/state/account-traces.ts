/** Clears what an account's games have left in this browser. */
import { openRecords } from "./storage.ts";

/** The device's settings and games, and the guests' own records. `account` may be the next account's. */
const KEPT =
  /^(preferences|computer|hints|profile|account|(seat|local)\..*|tournament\.\w+\.(?!account$).*)$/;

export function eraseAccountTraces(): void {
  const [records, tabRecords] = [
    openRecords(() => localStorage),
    openRecords(() => sessionStorage),
  ];
  const roomOf = (name: string): string | undefined => name.split(".")[1];
  const names = records.names();
  const guestRooms = names.filter((name) => /^(seat|local)\./.test(name)).map(roomOf);
  for (const name of names) {
    if (!KEPT.test(name) && !guestRooms.includes(roomOf(name))) records.remove(name);
  }
  for (const name of tabRecords.names()) tabRecords.remove(name);
  endPush().catch(() => undefined);
}

/** The server has already dropped the subscription along with the sign-in. */
async function endPush(): Promise<void> {
  const worker = await navigator.serviceWorker.getRegistration();
  for (const notification of (await worker?.getNotifications()) ?? []) notification.close();
  await (await worker?.pushManager.getSubscription())?.unsubscribe();
}
