/** Requests that overlap each other, a revocation or an outage. */
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { createToken } from "../../../server/accounts/credentials.ts";
import { setFollowing } from "../../../server/accounts/follows.ts";
import { SignIns } from "../../../server/accounts/sign-ins.ts";
import { LIMITS } from "../../../shared/core/limits.ts";
import { onEachEngine, PASSWORD, signUp, startService, visitor } from "../../support/accounts.ts";

onEachEngine((newDatabase) => {
  /** `signIns` are those of a node that hears no hints. */
  async function withToken() {
    const { url, database } = await startService(newDatabase());
    const ada = await signUp(url);
    const { id, token } = await ada.post("/tokens", { label: "bot" });
    const signIns = new SignIns(database, { subscribe() {}, publish() {} });
    onTestFinished(() => signIns.close());
    const signIn = await signIns.findForSocket("token", token);
    return { url, database, ada, id, token, signIns, signIn };
  }

  test("a request that was let in just before a recovery makes no token", async () => {
    const { url, database, ada, signIn } = await withToken();
    const recovery = { name: ada.name, recoveryCode: ada.recoveryCode, password: `${PASSWORD}!` };
    expect((await visitor(url).post("/recoveries", recovery)).status).toBe(200);
    expect((await createToken({ database }, signIn, "thief")).error?.code).toBe("not-signed-in");
  });

  test("a token that a node has found revoked is not let in during an outage", async () => {
    const { database, ada, id, token, signIns, signIn } = await withToken();
    const revoked = new Promise((resolve) => signIns.watch(signIn, resolve));
    await ada.delete(`/tokens/${id}`);
    await revoked;
    await sql`alter table battleship_credentials rename to away`.execute(database);
    await expect(signIns.findForSocket("token", token)).rejects.toThrow(/credentials/);
  });

  test("follows that are sent together keep to the limit", async () => {
    const { database, signIn } = await withToken();
    const [follower, limit] = [signIn.account.id, LIMITS.followsPerAccount];
    const names = Array.from({ length: limit + 9 }, (_, n) => `player${n}`);
    const rest = { bot: 0, passwordHash: "", recoveryHash: "", createdAt: 0 };
    const accounts = names.map((name) => ({ id: name, name, nameKey: name, ...rest }));
    await database.insertInto("accounts").values(accounts).execute();
    const follows = names.slice(10).map((followed) => ({ follower, followed, createdAt: 0 }));
    await database.insertInto("follows").values(follows).execute();

    const together = (follows) =>
      Promise.all(
        names.slice(0, 10).map((name) => setFollowing(database, follower, { name, follows })),
      );
    // This opens the connections, or the first request would be done before the second began.
    await together(false);
    const replies = await together(true);
    expect(replies.filter(({ ok }) => ok)).toHaveLength(1);
  });
});
