/** Who is signed in in this browser. */
import { signal } from "@preact/signals";
import type { Account } from "../../../shared/protocol/accounts.ts";

/** Null for a guest. */
export const account = signal<Account | null>(null);
/** Whether the server has accounts, and with them ratings, slow games and notifications. */
export const hasAccounts = signal(false);
