/** `giveUpAfterMs`, and the `signal` of a call that opens a room. */
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../../client/sdk/index.ts";
import { refuse } from "../../../shared/core/result.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { startSlowLink } from "../../support/slow-link.ts";
import { newClient, ROOM, startScriptedServer, untilStatus, viewReply } from "./clients.ts";

const codesOf = async (calls) =>
  (await Promise.allSettled(calls)).map(({ reason }) => reason?.code);

/** A client in a room, which gives up after 5 s of simulated time. */
async function joinWithFakeTimers(answer, options = {}) {
  const server = await startScriptedServer((name, _, reply) =>
    name === "join" ? reply(viewReply()) : answer(reply),
  );
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  onTestFinished(() => vi.useRealTimers());
  const client = newClient(server.url, { giveUpAfterMs: 5000, ...options });
  return { ...server, client, room: await client.join(ROOM) };
}

test("with a server that never answers, every first call fails with `timeout`", async () => {
  const link = await startSlowLink((await startLocalNode()).port);
  link.freeze();
  const client = newClient(link.url, { giveUpAfterMs: 50 });
  const calls = [client.create(), client.join(ROOM), client.watch(ROOM), client.preview(ROOM)];
  calls.push(client.quickMatch({ preset: "classic" }));

  expect(await codesOf(calls)).toEqual(Array(5).fill("timeout"));
  expect(client.status).toBe("closed");
  await expect(client.create()).rejects.toMatchObject({ code: "timeout" });
});

test("closing ends a handshake that is never answered, which would keep the process alive", async () => {
  const silent = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void silent.close());
  await once(silent, "listening");
  const client = newClient(`http://127.0.0.1:${silent.address().port}`);
  const [socket] = await once(silent, "connection");
  await once(socket, "data");
  client.close();
  await expect.poll(() => socket.destroyed).toBe(true);
});

test.each([
  ["ignores a command", () => undefined],
  ["is unavailable", (reply) => reply(refuse("unavailable"))],
])("a server that %s is given up, with all that waits", async (_, answer) => {
  const { client, room } = await joinWithFakeTimers(answer);
  const codes = codesOf([room.chat("a"), room.chat("b"), room.untilTurnOrEnd()]);
  await vi.advanceTimersByTimeAsync(4999);
  expect(client.status).not.toBe("closed");
  await vi.advanceTimersByTimeAsync(1);
  expect(await codes).toEqual(["timeout", "timeout", "timeout"]);
});

test("a wait for a turn outlasts the limit, until the server goes away", async () => {
  const { client, room, server } = await joinWithFakeTimers(() => undefined);
  const codes = codesOf([room.untilTurnOrEnd()]);
  await vi.advanceTimersByTimeAsync(20_000);
  expect(client.status).toBe("online");
  await Promise.all([untilStatus(client, "offline"), server.close()]);
  await vi.advanceTimersByTimeAsync(5000);
  expect(await codes).toEqual(["timeout"]);
});

test("a wait that the server asks for does not count", async () => {
  const replies = [refuse("rate-limited", undefined, { retryAfterMs: 9000 }), { ok: true }];
  const answer = (reply) => reply(replies.shift());
  const { client, room } = await joinWithFakeTimers(answer, { waitOnRateLimit: true });
  const codes = codesOf([room.chat("a")]);
  await untilStatus(client, "waiting");
  await vi.advanceTimersByTimeAsync(8000);
  expect(client.status).toBe("waiting");
  await vi.advanceTimersByTimeAsync(1000);
  expect(await codes).toEqual([undefined]);
});

test.each([0, -1, NaN, Infinity, 2 ** 31, "5"])("giveUpAfterMs: %j is refused", (giveUpAfterMs) => {
  expect(() => connect("http://127.0.0.1", { giveUpAfterMs })).toThrow(/giveUpAfterMs must be/);
});

test.each(["create", "join", "watch", "preview"])(
  "a signal ends an unanswered %s at once, and its late reply follows no room",
  async (name) => {
    const held = [];
    const { url, commands } = await startScriptedServer((_, __, reply) => held.push(reply));
    const [client, controller] = [newClient(url), new AbortController()];
    const options = { signal: controller.signal };
    const call = name === "create" ? client.create(options) : client[name](ROOM, options);
    await expect.poll(() => held).toHaveLength(1);
    controller.abort(new Error("Enough."));
    await expect(call).rejects.toThrow("Enough.");

    held[0](viewReply());
    const expected = name === "preview" ? [name] : [name, "leave"];
    await expect.poll(() => commands.map((command) => command.name)).toEqual(expected);
  },
);

test("the late reply to a join that was given up does not undo the next join", async () => {
  const node = await startLocalNode();
  const hosted = await newClient(node.url).create();
  const [client, controller] = [newClient(node.url), new AbortController()];
  await untilStatus(client, "online");
  const first = client.join(hosted.code, { signal: controller.signal }).catch(() => null);
  await new Promise(process.nextTick);
  controller.abort();
  const room = await client.join(hosted.code);
  await room.chat("ready");
  await hosted.chat("hello");

  expect(await first).toBeNull();
  expect((await room.until(({ chat }) => chat.length === 2)).you).toBe(1);
});
