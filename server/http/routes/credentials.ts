/** The routes for signing in and out, and for tokens. */
import { z } from "zod";
import { LIMITS } from "../../../shared/core/limits.ts";
import { accept } from "../../../shared/core/result.ts";
import { createToken, listCredentials, revokeCredential } from "../../accounts/credentials.ts";
import { signInWithPassword } from "../../accounts/passwords.ts";
import { line } from "../../limits/fields.ts";
import { setSessionCookie, withSessionCookie } from "../cookies.ts";
import { databaseRoute, type Route } from "../route.ts";
import { ID, name, password } from "./inputs.ts";
import { account, credentials, DONE } from "./replies.ts";

const label = line(LIMITS.labelCharacters);

export const CREDENTIAL_ROUTES: Route[] = [
  databaseRoute(
    {
      method: "post",
      path: "/sessions",
      summary: "Signs in, and sets the cookie.",
      ...{ access: "anyone", ownOriginOnly: true },
      body: z.strictObject({ name, password }),
      reply: z.object({ account }),
    },
    async (call, services) =>
      withSessionCookie(
        call,
        "password",
        await signInWithPassword(services, call.visitor, call.body),
      ),
  ),
  databaseRoute(
    {
      method: "delete",
      path: "/sessions/current",
      summary: "Signs out. Sent with a token, it revokes that token.",
      ...{ access: "account", evenIfBanned: true },
      reply: DONE,
    },
    async (call, services) => {
      const revoked = await revokeCredential(services, call.signIn, call.signIn.credential);
      setSessionCookie(call, "");
      return revoked;
    },
  ),
  databaseRoute(
    {
      method: "post",
      path: "/tokens",
      summary: "Makes a token for a program. It is shown only here.",
      ...{ access: "account", status: 201 },
      body: z.strictObject({ label }),
      reply: z.object({ id: z.string(), token: z.string() }),
    },
    ({ signIn, body }, services) => createToken(services, signIn, body.label),
  ),
  ...(["session", "token"] as const).flatMap((kind) => [
    databaseRoute(
      {
        method: "get",
        path: `/${kind}s`,
        summary: `Your ${kind}s, the latest to be used first.`,
        access: "account",
        reply: z.object({ [`${kind}s`]: credentials }),
      },
      async ({ signIn }, { database }) =>
        accept({ [`${kind}s`]: await listCredentials(database, signIn, kind) }),
    ),
    databaseRoute(
      {
        method: "delete",
        path: `/${kind}s/:id`,
        summary: `Ends one of your ${kind}s, and closes its sockets.`,
        access: "account",
        params: ID,
        reply: DONE,
      },
      ({ signIn, params }, services) => revokeCredential(services, signIn, params.id),
    ),
  ]),
];
