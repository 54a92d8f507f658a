/** Who is signed in in this browser. The cookie decides, and storage only saves waiting for it. */
import { signal } from "@preact/signals";
import type { Account, GuestSeat } from "../../../shared/protocol/accounts.ts";
import { requestJson } from "../../sdk/http.ts";
import { eraseAccountTraces } from "./account-traces.ts";
import { ban } from "./notices.ts";
import { fieldsOf, openRecords } from "./storage.ts";

const records = openRecords(() => localStorage);
const tabRecords = openRecords(() => sessionStorage);
let otherTabs: BroadcastChannel | undefined;

/** Null for a guest. */
export const account = signal(storedAccount());
/** Whether the server has accounts, and with them ratings, slow games and notifications. */
export const hasAccounts = signal(account.value !== null);

/** Whether the server has quick match and public lists. */
export const hasLobby = signal(true);

interface Standing {
  isModerator?: boolean;
  /** The reason, if a moderator has removed the account's name. */
  nameRemoval?: string | null;
}

export const standing = signal<Standing>({});

/** Whether this page was loaded because its tab's account had signed out. */
export const wasSignedOut = !account.value && "name" in tabRecords.read("account");

export function followAccountInOtherTabs(): void {
  // This tab was closed, asleep or on another site when its account signed out.
  const { name } = tabRecords.read("account");
  if (name !== undefined && name !== account.value?.name) eraseAccountTraces();
  if (account.value) adopt(account.value);

  otherTabs = new BroadcastChannel("battleship.account");
  otherTabs.onmessage = ({ data }: MessageEvent<Account | null>) => adopt(data, "/");
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) adopt(storedAccount(), "/");
  });
}

/**
 * Tells every tab. One that had another account starts afresh, so that nothing of it stays in
 * memory: this one at `path`, or else where it is.
 */
export function setAccount(next: Account | null, path?: string): void {
  if (next?.name !== storedAccount()?.name) records.remove("account");
  if (next) records.write("account", { account: next });
  otherTabs?.postMessage(next);
  adopt(next, path);
}

/** Asks the server whose the cookie is. False if it could not say. */
export async function checkAccount(): Promise<boolean> {
  const asked = account.value;
  const me = await requestJson<Standing & { account: Account }>("/api/me");
  if (me.ok) standing.value = me.value;
  else if (me.error.code === "banned") {
    // It stays signed in, so that it can still export or erase its data.
    ban.value = me.error;
    return true;
  }
  if (!me.ok && me.error.code !== "not-signed-in") return false;
  if (account.value === asked) setAccount(me.ok ? me.value.account : null);
  return true;
}

/** The guest's seats that the account has asked for, and not yet been given. */
export function seatsToAdopt(): GuestSeat[] {
  const { adopting } = records.read("account");
  return Array.isArray(adopting) ? (adopting as GuestSeat[]) : [];
}

export function setSeatsToAdopt(adopting: GuestSeat[]): void {
  records.write("account", { adopting });
}

/** The address of a page of signing in that leads back to `next`. */
export function signInPath(
  page: "sign-in" | "sign-up" | "recover" = "sign-in",
  next = location.pathname + location.search,
): string {
  return next === "/" ? `/${page}` : `/${page}?next=${encodeURIComponent(next)}`;
}

function adopt(next: Account | null, path?: string): void {
  // A sign-out arrives by the socket, by its reply and from other tabs, and the page leaves once.
  if (document.body.hidden) return;
  if (account.value && account.value.name !== next?.name) {
    document.body.hidden = true;
    eraseAccountTraces();
    // So the next page clears whatever this one writes as it goes.
    tabRecords.write("account", { name: "" });
    if (path) location.replace(path);
    else location.reload();
  } else if (next) {
    tabRecords.write("account", { name: next.name });
    hasAccounts.value = true;
    account.value ??= next;
  }
}

function storedAccount(): Account | null {
  const { name, bot, createdAt } = fieldsOf(records.read("account").account);
  if (typeof name !== "string") return null;
  return { name, bot: bot === true, createdAt: Number(createdAt) };
}
