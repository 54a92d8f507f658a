/** Who a socket is: the guest of its secret, else the account of its token, else that of its cookie. */
import type { Socket } from "socket.io";
import { LIMITS } from "../../shared/core/limits.ts";
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import type { SignIn } from "../accounts/context.ts";
import { readOwnCookie, SESSION_COOKIE } from "../accounts/session-cookie.ts";
import type { SignIns } from "../accounts/sign-ins.ts";
import { noDatabase } from "../database/no-database.ts";
import type { Settings } from "../ops/settings.ts";
import { playerOf } from "../rooms/log/digests.ts";

export interface Identity {
  /** Null for somebody who can only watch. */
  player: string | null;
  signIn: SignIn | null;
}

/** Throws if the database is needed and away. A guest never needs it. */
export async function identify(
  { handshake, request }: Socket,
  settings: Settings,
  signIns: SignIns | undefined,
): Promise<Result<Identity>> {
  const { secret = null, token = null } = handshake.auth as Record<string, unknown>;
  if (secret !== null) {
    return accept({ player: isSecret(secret) ? playerOf(secret) : null, signIn: null });
  }
  if (token !== null) {
    if (!signIns) return noDatabase();
    const signIn = typeof token === "string" ? await signIns.findForSocket("token", token) : null;
    if (signIn) return accept({ player: signIn.account.id, signIn });
    return refuse("not-signed-in", "That token is unknown, or has been revoked.");
  }
  const session = readOwnCookie(request, settings, SESSION_COOKIE);
  const signIn = session && signIns ? await signIns.findForSocket("session", session) : null;
  return accept({ player: signIn?.account.id ?? null, signIn });
}

function isSecret(secret: unknown): secret is string {
  return (
    typeof secret === "string" &&
    secret.length >= LIMITS.minSecretCharacters &&
    secret.length <= LIMITS.maxSecretCharacters
  );
}
