import { once } from "node:events";
import { describe, expect, onTestFinished, test } from "vitest";
import { dialBare } from "../../../client/load/bare-line.ts";
import { connectSocketIo } from "../../../client/sdk/transport.ts";
import { startSocketServer } from "../../support/socket-server.ts";

const OPTIONS = { secret: "secret", loadToken: "token", transports: ["websocket"] };

function open(dial, url) {
  const heard = [];
  const line = dial(url, OPTIONS, {
    onConnect: () => heard.push("connect"),
    onLoss: (cause) => heard.push(cause ?? "loss"),
    onEvent: (name, body) => heard.push([name, body]),
  });
  onTestFinished(() => line.close());
  const ask = (name, body = {}) => new Promise((settle) => line.request(name, body, settle));
  return { line, ask, hears: (...all) => expect.poll(() => heard).toEqual(all) };
}

async function connected(dial, options) {
  const { server, url } = await startSocketServer(options);
  const client = open(dial, url);
  const [socket] = await once(server, "connection");
  await client.hears("connect");
  return { ...client, server, socket };
}

describe.each([
  ["the SDK's line", connectSocketIo],
  ["the load tester's line", dialBare],
])("%s", (_, dial) => {
  test("gives its secret, hears events, and matches replies in any order", async () => {
    const { socket, ask, hears } = await connected(dial);
    expect(socket.handshake.auth).toEqual({ secret: "secret", loadToken: "token" });
    const slow = ask("slow");
    const [, answerSlow] = await once(socket, "slow");
    socket.on("echo", (body, answer) => answer(body));

    expect(await ask("echo", { text: "[{🚢" })).toEqual({ text: "[{🚢" });
    socket.emit("hit", { row: 1 });
    answerSlow({ late: true });
    expect(await slow).toEqual({ late: true });
    await hears("connect", ["hit", { row: 1 }]);
  });

  test("answers each ping", async () => {
    const { socket } = await connected(dial, { pingInterval: 20 });
    for (let beat = 0; beat < 3; beat++) await once(socket.conn, "heartbeat");
    expect(socket.connected).toBe(true);
  });

  test("comes back after a loss, which leaves a command's outcome unknown", async () => {
    const { line, ask, hears } = await connected(dial);
    const outcome = ask("unanswered");
    line.drop();
    expect(await outcome).toBeNull();
    await hears("connect", "loss", "connect");
  });

  test("names a refusal, and tries again when it is hurried", async () => {
    const { server, url } = await startSocketServer();
    const refusals = [Object.assign(new Error("Wait."), { data: { code: "rate-limited" } })];
    server.use((_, next) => next(refusals.pop()));
    const { line, hears } = open(dial, url);
    await hears("rate-limited");
    line.reconnectNow();
    await hears("rate-limited", "connect");
  });
});

test.each(["", "2null", "2[", "9", '2/other,["hit",{}]'])(
  "the load tester's line takes the packet %j for a lost connection",
  async (packet) => {
    const { socket, hears } = await connected(dialBare);
    socket.conn.write(packet);
    await hears("connect", "loss", "connect");
  },
);
