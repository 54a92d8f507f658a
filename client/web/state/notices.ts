/** What the page knows of notices before it loads the code that shows them. */
import { signal } from "@preact/signals";
import type { Notice } from "../../../shared/protocol/notices.ts";
import { openRecords } from "./storage.ts";

const records = openRecords(() => localStorage);

/** The latest from the server, about a room that this player is not in. */
export const latestNotice = signal<Notice | null>(null);

/** Whether the player has asked for Web Push in this browser. */
export const wantsPush = signal(isPushStored());

addEventListener("storage", () => (wantsPush.value = isPushStored()));

export function setWantsPush(isOn: boolean): void {
  records.write("push", { isOn });
  wantsPush.value = isOn;
}

function isPushStored(): boolean {
  return records.read("push").isOn === true;
}
