/** The routes for passkeys. `options` and `response` are WebAuthn's, in its JSON form. */
import type { AuthenticationResponseJSON, RegistrationResponseJSON } from "@simplewebauthn/server";
import type { Request } from "express";
import { z } from "zod";
import { accept, refuse, type Result } from "../../../shared/core/result.ts";
import type { Visitor } from "../../accounts/context.ts";
import * as passkeys from "../../accounts/passkeys.ts";
import { withSessionCookie } from "../cookies.ts";
import { databaseRoute, type Route } from "../route.ts";
import { id, ID, PASSWORD } from "./inputs.ts";
import { account, credentials, DONE } from "./replies.ts";

/** The library checks the rest. */
const RESPONSE = z.strictObject({ response: z.looseObject({ id }) });
const OPTIONS = z.object({ options: z.looseObject({ challenge: z.string() }) });

export const PASSKEY_ROUTES: Route[] = [
  databaseRoute(
    {
      method: "post",
      path: "/passkeys/options",
      summary: "Begins adding a passkey.",
      ...{ access: "account", ownOriginOnly: true, body: PASSWORD, reply: OPTIONS },
    },
    (call, services) =>
      fromPage(call, (visitor) =>
        passkeys.beginAddingPasskey(services, visitor, call.signIn, call.body.password),
      ),
  ),
  databaseRoute(
    {
      method: "post",
      path: "/passkeys",
      summary: "Adds a passkey.",
      ...{ access: "account", ownOriginOnly: true, status: 201, body: RESPONSE, reply: ID },
    },
    (call, services) => {
      const response = call.body.response as unknown as RegistrationResponseJSON;
      return fromPage(call, (visitor) =>
        passkeys.addPasskey(services, visitor, call.signIn, response),
      );
    },
  ),
  databaseRoute(
    {
      method: "get",
      path: "/passkeys",
      summary: "Your passkeys.",
      access: "account",
      reply: z.object({ passkeys: credentials }),
    },
    async ({ signIn }, { database }) =>
      accept({ passkeys: await passkeys.listPasskeys(database, signIn) }),
  ),
  databaseRoute(
    {
      method: "delete",
      path: "/passkeys/:id",
      summary: "Removes one of your passkeys.",
      ...{ access: "account", params: ID, reply: DONE },
    },
    ({ signIn, params }, { database }) => passkeys.removePasskey(database, signIn, params.id),
  ),
  databaseRoute(
    {
      method: "post",
      path: "/sessions/passkey-options",
      summary: "Begins signing in with a passkey.",
      ...{ access: "anyone", ownOriginOnly: true, reply: OPTIONS },
    },
    (call, services) => fromPage(call, (visitor) => passkeys.beginPasskeySignIn(services, visitor)),
  ),
  databaseRoute(
    {
      method: "post",
      path: "/sessions/passkey",
      summary: "Signs in with a passkey, and sets the cookie.",
      ...{ access: "anyone", ownOriginOnly: true, body: RESPONSE, reply: z.object({ account }) },
    },
    (call, services) => {
      const response = call.body.response as unknown as AuthenticationResponseJSON;
      return fromPage(call, async (visitor) =>
        withSessionCookie(
          call,
          "passkey",
          await passkeys.signInWithPasskey(services, visitor, response),
        ),
      );
    },
  ),
];

/** A passkey belongs to the host name of the page that made it. */
function fromPage(
  { request, visitor }: { request: Request; visitor: Visitor },
  operation: (visitor: passkeys.PageVisitor) => Promise<Result<object>>,
): Promise<Result<object>> | Result<object> {
  const page = URL.parse(request.get("origin") ?? "");
  if (page?.protocol === "https:" || page?.hostname === "localhost") {
    return operation({ ...visitor, page });
  }
  const message = "Passkeys need a page that is served over HTTPS, or from localhost.";
  return refuse("not-allowed", message, { cause: "needs-https" });
}
