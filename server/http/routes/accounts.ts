/** The routes that make, read, change, export and erase an account. */
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { accept } from "../../../shared/core/result.ts";
import { describeAccount } from "../../accounts/names.ts";
import { changePassword, recoverAccount, replaceRecoveryCode } from "../../accounts/passwords.ts";
import { signUp } from "../../accounts/sign-up.ts";
import { eraseAccount } from "../../archive/erase-account.ts";
import { exportAccount } from "../../archive/export-account.ts";
import { text } from "../../limits/fields.ts";
import { isModerator } from "../../moderation/roles.ts";
import { setSessionCookie, withSessionCookie } from "../cookies.ts";
import { databaseRoute, type Route } from "../route.ts";
import { name, password, PASSWORD } from "./inputs.ts";
import { account, DONE, PROFILE } from "./replies.ts";

const recoveryCode = text(100);

export const ACCOUNT_ROUTES: Route[] = [
  databaseRoute(
    {
      method: "post",
      path: "/accounts",
      summary: "Makes an account and signs in. The recovery code is shown only here.",
      ...{ access: "anyone", ownOriginOnly: true, status: 201 },
      body: z.strictObject({ name, password, bot: z.boolean().optional() }),
      reply: z.object({ account, recoveryCode }),
    },
    async (call, services) =>
      withSessionCookie(call, "sign-up", await signUp(services, call.visitor, call.body)),
  ),
  databaseRoute(
    {
      method: "post",
      path: "/recoveries",
      summary: "Sets a new password by the recovery code, ends every credential, and signs in.",
      ...{ access: "anyone", ownOriginOnly: true },
      body: z.strictObject({ name, recoveryCode, password }),
      reply: z.object({ account, recoveryCode }),
    },
    async (call, services) =>
      withSessionCookie(call, "recovery", await recoverAccount(services, call.visitor, call.body)),
  ),
  databaseRoute(
    {
      method: "get",
      path: "/me",
      summary: "Your account, its role, and the reason if a moderator has removed its name.",
      access: "account",
      reply: z.object({ account, isModerator: z.boolean(), nameRemoval: z.string().nullable() }),
    },
    async ({ signIn, principal: { player } }, { database, safeguards }) =>
      accept({
        account: describeAccount(signIn.account),
        isModerator: await isModerator(database, player),
        nameRemoval: safeguards.sanctions.find("name-removal", player)?.reason ?? null,
      }),
  ),
  databaseRoute(
    {
      method: "put",
      path: "/me/password",
      summary: "Changes your password, and signs your other browsers out.",
      access: "account",
      body: z.strictObject({ password, newPassword: password }),
      reply: DONE,
    },
    ({ visitor, signIn, body }, services) => changePassword(services, visitor, signIn, body),
  ),
  databaseRoute(
    {
      method: "post",
      path: "/me/recovery-code",
      summary: "Replaces your recovery code.",
      access: "account",
      body: PASSWORD,
      reply: z.object({ recoveryCode }),
    },
    ({ visitor, signIn, body }, services) =>
      replaceRecoveryCode(services, visitor, { name: signIn.account.name, ...body }),
  ),
  databaseRoute(
    {
      method: "get",
      path: "/me/export",
      summary: "Everything that is stored about you, with the record of each of your games.",
      ...{ access: "account", evenIfBanned: true },
      reply: z.looseObject({ account, profile: PROFILE, games: z.array(z.looseObject({})) }),
    },
    async ({ signIn, principal, response }, services) => {
      const refused = services.accountLimits.chargeExport(signIn.account.id);
      if (refused) return refused;
      const parts = exportAccount(services, signIn, principal);
      // A failure before the first part is still a refusal. A later one breaks off the download.
      const first = await parts.next();
      response.attachment("battleship-export.json").write(first.value);
      await pipeline(parts, response).catch(() => undefined);
      return accept({});
    },
  ),
  databaseRoute(
    {
      method: "delete",
      path: "/me",
      summary: "Erases your account for good, and resigns your unfinished games.",
      ...{ access: "account", evenIfBanned: true },
      body: PASSWORD,
      reply: DONE,
    },
    async (call, services) => {
      const erased = await eraseAccount(services, call.visitor, call.signIn, call.body.password);
      if (erased.ok) setSessionCookie(call, "");
      return erased;
    },
  ),
];
