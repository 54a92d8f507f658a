import { once } from "node:events";
import { describe, expect, onTestFinished, test } from "vitest";
import { connectWebSocket } from "../../../client/load/clients/websocket-transport.ts";
import { connectSocketIo } from "../../../client/sdk/transport.ts";
import { startSocketServer } from "../../support/socket-server.ts";

const OPTIONS = { secret: "secret", loadToken: "token", transports: ["websocket"] };

function open(connect, url) {
  const calls = [];
  const transport = connect(url, OPTIONS, {
    onConnect: () => calls.push("connect"),
    onLoss: (cause) => calls.push(cause ?? "loss"),
    onEvent: (name, body) => calls.push([name, body]),
  });
  onTestFinished(() => transport.close());
  const request = (name, body = {}) =>
    new Promise((settle) => transport.request(name, body, settle));
  return { transport, request, expectCalls: (...all) => expect.poll(() => calls).toEqual(all) };
}

async function connected(connect, options) {
  const { server, url } = await startSocketServer(options);
  const client = open(connect, url);
  const [socket] = await once(server, "connection");
  await client.expectCalls("connect");
  return { ...client, server, socket };
}

describe.each([
  ["the SDK's transport", connectSocketIo],
  ["the load tester's transport", connectWebSocket],
])("%s", (_, connect) => {
  test("gives its secret, receives events, and matches replies in any order", async () => {
    const { socket, request, expectCalls } = await connected(connect);
    expect(socket.handshake.auth).toMatchObject({ secret: "secret", loadToken: "token" });
    const slow = request("slow");
    const [, answerSlow] = await once(socket, "slow");
    socket.on("echo", (body, answer) => answer(body));

    expect(await request("echo", { text: "[{🚢" })).toEqual({ text: "[{🚢" });
    socket.emit("hit", { row: 1 });
    answerSlow({ late: true });
    expect(await slow).toEqual({ late: true });
    await expectCalls("connect", ["hit", { row: 1 }]);
  });

  test("answers each ping", async () => {
    const { socket } = await connected(connect, { pingInterval: 20 });
    for (let beat = 0; beat < 3; beat++) await once(socket.conn, "heartbeat");
    expect(socket.connected).toBe(true);
  });

  test("reconnects after a loss, which leaves a command's outcome unknown", async () => {
    const { transport, request, expectCalls } = await connected(connect);
    const outcome = request("unanswered");
    transport.drop();
    expect(await outcome).toBeNull();
    await expectCalls("connect", "loss", "connect");
  });

  test("names a refusal, and tries again at once on reconnectNow", async () => {
    const { server, url } = await startSocketServer();
    const refusals = [Object.assign(new Error("Wait."), { data: { code: "rate-limited" } })];
    server.use((_, next) => next(refusals.pop()));
    const { transport, expectCalls } = open(connect, url);
    await expectCalls("rate-limited");
    transport.reconnectNow();
    await expectCalls("rate-limited", "connect");
  });
});

test.each(["", "2null", "2[", "9", '2/other,["hit",{}]'])(
  "the load tester's transport takes the packet %j for a lost connection",
  async (packet) => {
    const { socket, expectCalls } = await connected(connectWebSocket);
    socket.conn.write(packet);
    await expectCalls("connect", "loss", "connect");
  },
);
