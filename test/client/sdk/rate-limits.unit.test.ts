/** `waitOnRateLimit`, against a node with the default limits. */
import { expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../../shared/core/limits.ts";
import { refuse } from "../../../shared/core/result.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { newClient, ROOM, startScriptedServer, untilStatus, viewReply } from "./clients.ts";

const WAITS = { waitOnRateLimit: true };
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, n) => make(n)));

test("without the option, a rate limit is thrown, and says when to retry", async () => {
  const client = newClient((await startLocalNode()).url);
  const { code } = await client.create();
  await expect(times(600, () => client.preview(code))).rejects.toMatchObject({
    code: "rate-limited",
    details: { retryAfterMs: expect.any(Number) },
  });
});

test("a bot in 50 rooms has every command accepted once, in each room's order", async () => {
  const client = newClient((await startLocalNode()).url, WAITS);
  const rooms = await times(LIMITS.roomsPerConnection, () => client.create());
  const lines = ["a", "b", "c", "d", "e"];
  await Promise.all(rooms.flatMap((room) => lines.map((line) => room.chat(line))));

  for (const { view } of rooms) expect(view.chat.map(({ text }) => text)).toEqual(lines);
  expect(client.statuses).not.toContain("offline");
  expect(client.status).toBe("online");
});

test("more commands at once than would close a connection leave it open", async () => {
  const client = newClient((await startLocalNode()).url, WAITS);
  const { code } = await client.create();
  const previews = Array.from({ length: 3000 }, () => client.preview(code).catch(() => null));

  expect(await previews[LIMITS.commandBurst + 150]).toMatchObject({ room: code });
  expect(client.statuses).toEqual(["online", "waiting"]);
});

test("large commands are spaced by their size", async () => {
  const arrivals = [];
  const { url } = await startScriptedServer((name, _, reply) => {
    if (name === "place") arrivals.push(performance.now());
    reply(viewReply());
  });
  const room = await newClient(url, WAITS).join(ROOM);
  const startedAt = performance.now();
  await times(2, () => room.place({ file: "é".repeat(25 * 1024) }));
  // The server allows 250 KiB a second.
  expect(arrivals[1] - startedAt).toBeGreaterThan(200);
});

test("a room that is left at the limit is left on the server too", async () => {
  const limited = [refuse("rate-limited", undefined, { cause: "commands", retryAfterMs: 5 })];
  const { url, count } = await startScriptedServer((name, _, reply) =>
    reply((name === "leave" && limited.pop()) || viewReply()),
  );
  const client = newClient(url, WAITS);
  await (await client.join(ROOM)).leave();
  expect(count("leave")).toBe(2);

  limited.push(refuse("rate-limited", undefined, { cause: "commands", retryAfterMs: 5 }));
  const room = await client.join(ROOM);
  await Promise.all([room.leave(), client.join(ROOM.toLowerCase())]);
  expect(count("leave")).toBe(3);
});

test.each([
  ["when the server says", { retryAfterMs: 4000 }, 3999, 1],
  ["after a backoff, for release 1", undefined, 49, 101],
])("a command is sent again with its id %s", async (_, details, tooEarlyMs, restMs) => {
  const replies = [refuse("rate-limited", undefined, details), viewReply()];
  const { url, commands } = await startScriptedServer((name, _, reply) =>
    reply(name === "join" ? replies.shift() : viewReply()),
  );
  const client = newClient(url, WAITS);
  await untilStatus(client, "online");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  onTestFinished(() => vi.useRealTimers());
  await vi.advanceTimersByTimeAsync(1);
  const joining = client.join(ROOM);
  await untilStatus(client, "waiting");
  await vi.advanceTimersByTimeAsync(tooEarlyMs);
  await client.preview(ROOM);
  await vi.advanceTimersByTimeAsync(restMs + 20);
  await joining;

  expect(commands.map(({ name }) => name)).toEqual(["join", "preview", "join"]);
  expect(commands[2].id).toBe(commands[0].id);
  expect(client.status).toBe("online");
});
