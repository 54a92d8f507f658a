/** `battleship admin`, beside a running node. */
import { expect, onTestFinished, test } from "vitest";
import { newUser } from "../client/terminal/online-shell.ts";
import { signUp, sqliteFile, visitor } from "../support/accounts.ts";
import { meet, refusalOf, startModerated } from "../support/moderation.ts";
import { runCommand, startNode } from "../support/node-process.ts";
import { startRedis } from "../support/redis.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

async function serve(env) {
  const node = await startNode({ redis: null, env });
  onTestFinished(() => node.kill("SIGTERM"));
  async function admin(...args) {
    const child = runCommand(["admin", ...args], env);
    return [await child.exited, child.output()];
  }
  return { url: node.url, admin };
}

const listed = async (url) => (await visitor(url).get("/rooms")).rooms;

test("with the default settings it grants, bans, finds, closes and resets a password", async () => {
  const { url, admin } = await serve({ DATA_DIR: temporaryFolder() });
  const [ada, eve] = [await signUp(url, "Ada"), await signUp(url, "Eve")];
  const [socket, { room, guest }] = [await eve.connect(), await meet([url], ["Eve \x1b[2J", "Bo"])];

  expect(await admin("grant", "ada")).toEqual([
    0,
    "Ada is a moderator. The console is at /admin.\n",
  ]);
  expect(await admin("ban", "Eve", "--hours", "1", "--reason", "Rude")).toEqual([
    0,
    expect.stringMatching(/^Eve is banned until /),
  ]);
  expect(await socket.next("banned")).toMatchObject({ details: { reason: "Rude" } });
  const [, found] = await admin("find", "eve");
  expect(found).toMatch(new RegExp(`^Room ${room}: placing, listed.*\nAccount Eve: .*ban until`));
  expect(found).not.toContain("\x1b");
  expect(await admin("close", `${url}/r/${room}`)).toEqual([0, `The room ${room} is closed.\n`]);
  expect(await listed(url)).toEqual([]);
  await guest.next("dropped");

  await admin("unban", "Eve");
  await expect.poll(() => refusalOf(eve.connect())).toBe("ok");
  const [, password] = /New password: (.+)/.exec((await admin("reset-password", "Eve"))[1]);
  expect((await eve.get("/me")).status).toBe(401);
  expect((await visitor(url).post("/sessions", { name: "Eve", password })).code).toBe("ok");
  expect(
    (await ada.get("/admin/audit")).entries.filter(({ isFromShell }) => isFromShell),
  ).toHaveLength(5);
  await admin("revoke", "Ada");
  expect((await ada.get("/admin/audit")).status).toBe(403);
  expect(await admin("ban", "Nobody")).toEqual([1, "No player has that name.\n"]);
  expect(await admin("ban", "Eve", "--hours", "2d")).toEqual([
    2,
    expect.stringContaining("--hours must be"),
  ]);
});

test("with no database it closes a room, clears it from the list at once, and reopens it", async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const { url, admin } = await serve({ REDIS_URL: redis.url });
  const { room, host } = await meet([url]);
  await expect.poll(() => listed(url)).toHaveLength(1);
  expect((await admin("close", room))[0]).toBe(0);
  expect(await listed(url)).toEqual([]);
  await host.next("dropped");
  expect(await host.codeOf("join", { room })).toBe("not-allowed");
  await admin("reopen", room);
  expect(await host.codeOf("join", { room })).toBe("ok");
  expect(await admin("grant", "Ada")).toEqual([1, expect.stringContaining("no database")]);
});

test("with no Redis it closes a room in SQLite, and it makes no database where there is none", async () => {
  const { url, admin } = await serve({ DATA_DIR: temporaryFolder(), PATH: temporaryFolder() });
  const { room, host } = await meet([url]);
  expect((await admin("close", room))[0]).toBe(0);
  await host.next("dropped");
  expect(await listed(url)).toEqual([]);
  expect(await admin("grant", "Ada", "--data-dir", temporaryFolder())).toEqual([
    1,
    expect.stringContaining("There is no database at"),
  ]);
});

test("a player in the terminal is shown a notice, and leaves with the reason for a ban", async () => {
  const { url, mona } = await startModerated(sqliteFile());
  const player = newUser().startTyping("play", url);
  const room = (await player.invitation()).split("/").at(-1);
  await mona.post("/admin/announcements", { text: "Back at noon", minutes: 5 });
  await player.waitFor(/Notice from the server: Back at noon/);
  await mona.act("bans", { room, seat: 0 });
  expect(await player.exited).toBe(1);
  expect(player.output()).toMatch(/You are banned from this server for good. The reason: Rude\n$/);
});
