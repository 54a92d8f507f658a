/** Decides whether a command acts as the identity's guest or as its account. */
import type { View } from "../../sdk/index.ts";
import { serverName } from "./address.ts";
import { openIdentity, type Identity } from "./identity.ts";
import { findOwnGame } from "./own-games.ts";
import { withClient } from "./with-client.ts";

export const TOKEN_VARIABLE = "BATTLESHIP_TOKEN";

export interface SignIn {
  /** Null with a token from the environment, for which no file is read or written. */
  guest: Identity | null;
  token: string | undefined;
}

export function tokenFromEnvironment(): string | undefined {
  const token = process.env[TOKEN_VARIABLE]?.trim();
  return token === "" ? undefined : token;
}

export async function openSignIn(identity: string, origin: string): Promise<SignIn> {
  const token = tokenFromEnvironment();
  if (token) return { guest: null, token };
  const guest = await openIdentity(identity, serverName(origin));
  return { guest, token: guest.token ?? undefined };
}

/**
 * For `play`, which is one or the other: the account, unless the guest has a seat in the room, or
 * `resumes` says so of the guest's latest game.
 */
export async function choosePlayer(
  signIn: SignIn,
  { origin, code }: { origin: string; code: string | null },
  resumes: ((view: View) => boolean) | null,
): Promise<SignIn> {
  const { guest, token } = signIn;
  if (!guest || token === undefined) return signIn;
  const room = guest.latestRoom && (code ?? (resumes && guest.latestRoom));
  if (!room) return { guest: null, token };
  const view = await withClient(
    { origin, secret: guest.secret },
    (client) => findOwnGame(client, room),
    (_client, found) => Promise.resolve(found),
  );
  const isGuests = view !== null && (code !== null || resumes?.(view) === true);
  return isGuests ? { guest, token: undefined } : { guest: null, token };
}
