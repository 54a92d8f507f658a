/** What the page knows of notices before it loads the code that shows them. */
import { signal } from "@preact/signals";
import type { RefusalDetails } from "../../../shared/core/result.ts";
import type { Notice } from "../../../shared/protocol/notices.ts";
import { BattleshipError, type Client } from "../../sdk/index.ts";
import { openRecords } from "./storage.ts";

const records = openRecords(() => localStorage);

/** The latest from the server, about a room that this player is not in. */
export const latestNotice = signal<Notice | null>(null);

/** The refusal with which the server has said that this player is banned. */
export const ban = signal<{ code: string; details?: RefusalDetails | undefined } | null>(null);

/** Each new connection is sent it again, so the text that was dismissed is remembered. */
export const announcement = signal({ text: "", dismissed: "" });

/** Whether the player has asked for Web Push in this browser. */
export const wantsPush = signal(isPushStored());

addEventListener("storage", () => (wantsPush.value = isPushStored()));

export function hearModerators(client: Client): Client {
  client.onAnnouncement(({ text }) => (announcement.value = { ...announcement.value, text }));
  client.onStatus((status) => {
    if (status === "online") ban.value = null;
  });
  client.onClose((reason) => {
    if (reason instanceof BattleshipError && reason.code === "banned") ban.value = reason;
  });
  return client;
}

export function setWantsPush(isOn: boolean): void {
  records.write("push", { isOn });
  wantsPush.value = isOn;
}

function isPushStored(): boolean {
  return records.read("push").isOn === true;
}
