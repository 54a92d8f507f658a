/** The account routes through the SDK, against a real node. */
import { join } from "node:path";
import { expect, test } from "vitest";
import { accountApi } from "../../../client/sdk/index.ts";
import { PASSWORD as password, signUp, startService } from "../../support/accounts.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

test("a program signs up, uses its account by a token, and erases it", async () => {
  const { url } = await startService(`sqlite:${join(temporaryFolder(), "test.sqlite")}`);
  const [anyone, name] = [accountApi(url), "Zoë B"];
  await signUp(url, "Bob");
  expect(await anyone.signUp({ name, password, bot: true })).toMatchObject({
    account: { name, bot: true },
    recoveryCode: expect.any(String),
  });
  const { id, token } = await anyone.signIn({ name, password, label: "mine" });
  await expect(anyone.me()).rejects.toMatchObject({ code: "not-signed-in" });

  const api = accountApi(url, { token });
  expect(await api.exportData()).toMatchObject({ account: { name }, sessions: [] });
  await api.revokeToken((await api.createToken("other")).id);
  expect(await api.tokens()).toMatchObject([{ id, label: "mine", current: true }]);
  await api.follow("bob");
  expect(await api.following()).toMatchObject([{ name: "Bob" }]);
  await api.unfollow("Bob");
  expect(await api.profile("Bob")).toMatchObject({ name: "Bob", followed: false });
  expect(await api.history(name, { limit: 1, after: undefined })).toEqual({
    games: [],
    next: null,
  });
  expect(await api.ratingHistory(name, "classic")).toEqual([]);
  expect(await api.leaderboard("salvo", { bots: true })).toEqual([]);
  await expect(api.unfollow("..")).rejects.toThrow("names nothing");

  await expect(api.erase("not the password")).rejects.toMatchObject({ code: "wrong-password" });
  await api.erase(password);
  await expect(api.me()).rejects.toMatchObject({ code: "not-signed-in" });
});
