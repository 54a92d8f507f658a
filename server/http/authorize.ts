/** Finds who has sent a request, and whether they may have what it asks for. */
import type { Request } from "express";
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import type { SignIn } from "../accounts/context.ts";
import { readOwnCookie, SESSION_COOKIE } from "../accounts/session-cookie.ts";
import { isModerator } from "../moderation/roles.ts";
import type { ApiServices, Route } from "./route.ts";

export async function authorize(
  services: ApiServices,
  request: Request,
  { access, evenIfBanned }: Pick<Route, "access" | "evenIfBanned">,
): Promise<Result<SignIn | null>> {
  const { withDatabase } = services;
  const signIn = access === "anyone" ? accept(null) : await authenticate(services, request);
  if (!signIn.ok) return signIn;
  if (!signIn.value || !withDatabase) {
    return access === "anyone" || access === "optional" ? accept(null) : refuse("not-signed-in");
  }
  const { id } = signIn.value.account;
  const banned = evenIfBanned ? null : withDatabase.safeguards.sanctions.checkBan(id);
  if (banned) return banned;
  if (access !== "moderator" || (await isModerator(withDatabase.database, id))) return signIn;
  return refuse("not-allowed", "That is for this server's moderators.", { cause: "not-moderator" });
}

/** A token that is wrong is refused. A cookie that has been ended is merely nobody's. */
async function authenticate(
  { settings, withDatabase }: ApiServices,
  request: Request,
): Promise<Result<SignIn | null>> {
  if (!withDatabase) return accept(null);
  // Any other scheme is for a proxy in front.
  const token = /^Bearer +(.*)$/i.exec(request.get("authorization") ?? "")?.[1];
  if (token !== undefined) {
    const signIn = await withDatabase.signIns.find("token", token);
    if (signIn) return accept(signIn);
    return refuse("not-signed-in", "That token is unknown, or has been revoked.");
  }
  const session = readOwnCookie(request, settings, SESSION_COOKIE);
  return accept(session ? await withDatabase.signIns.find("session", session) : null);
}
