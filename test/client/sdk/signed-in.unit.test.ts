/** A client that is an account's, against a real node. */
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect, newSecret } from "../../../client/sdk/index.ts";
import { historyOf, signUp, startService } from "../../support/accounts.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { startSocketServer } from "../../support/socket-server.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";
import { newClient, ROOM, startScriptedServer, untilStatus, viewReply } from "./clients.ts";

const start = () => startService(`sqlite:${join(temporaryFolder(), "test.sqlite")}`);
const untilClosed = (closable) => new Promise((resolve) => closable.onClose(resolve));

async function signedIn(url, name, options = {}) {
  const person = await signUp(url, name);
  const { id, token } = await person.post("/tokens", { label: "test" });
  const client = newClient(url, { secret: undefined, token, ...options });
  return { person, id, token, client };
}

test.each(["websocket", "polling"])(
  "over %s, revoking a token closes its client, and the next one is refused",
  async (transport) => {
    const { url } = await start();
    const { person, id, token, client } = await signedIn(url, "Ada", { transports: [transport] });
    const room = await client.create({ seat: 0 });
    expect(room.view.seats[0]).toMatchObject({ name: "Ada", account: "person" });

    const reasons = Promise.all([untilClosed(client), untilClosed(room)]);
    await person.delete(`/tokens/${id}`);
    expect(await reasons).toMatchObject([{ code: "not-signed-in" }, { code: "not-signed-in" }]);
    expect(client.statuses).toEqual(["online", "closed"]);

    const next = newClient(url, { secret: undefined, token, transports: [transport] });
    await expect(next.create()).rejects.toMatchObject({ code: "not-signed-in" });
    expect(next.statuses).toEqual(["closed"]);
  },
);

test("a token fails at once on a server with no database, and beside a secret", async () => {
  const { url } = await startLocalNode();
  await expect(newClient(url, { secret: undefined, token: "a" }).create()).rejects.toMatchObject({
    code: "not-signed-in",
    details: { cause: "no-database" },
  });
  expect(() => connect(url, { secret: newSecret(), token: "a" })).toThrow("not both");
});

test("a handshake that the server closes is tried again, each time later", async () => {
  const { server, url } = await startSocketServer();
  const times = [];
  server.use((socket, next) => {
    if (times.push(performance.now()) <= 2) socket.conn.close();
    else next();
  });
  // The least jitter, with which the first delay would be 250 ms every time.
  vi.spyOn(Math, "random").mockReturnValue(0);
  onTestFinished(() => vi.restoreAllMocks());
  await untilStatus(newClient(url, { secret: undefined, token: "a" }), "online");
  expect(times[2] - times[1]).toBeGreaterThan(900);
});

test("a rated quick match is played, and its archived room is not fetched again", async () => {
  const { url, data, start: startNode } = await start();
  const [ada, bob] = await Promise.all([signedIn(url, "Ada"), signedIn(url, "Bob")]);
  const rooms = await Promise.all(
    [ada, bob].map(({ client }) => client.quickMatch({ preset: "classic", rated: true })),
  );
  expect(rooms[0].view.rated).toBe(true);
  for (const room of rooms) await room.place({ random: true });
  await rooms[0].resign();
  await historyOf(ada.person, 1);
  data.logs.delete(rooms[0].code);

  const client = newClient((await startNode()).url, { secret: undefined, token: ada.token });
  const room = await client.join(rooms[0].code);
  const { view } = room;
  expect(view.archived).toBe(true);
  client.refresh();
  await room.record();
  expect(room.view).toBe(view);
});

test("a challenge arrives as a notice, and a 42-day deadline is kept", async () => {
  const { url } = await start();
  const [ada, bob] = await Promise.all([signedIn(url, "Ada"), signedIn(url, "Bob")]);
  await bob.client.create();
  const notice = new Promise((resolve) => bob.client.onNotice(resolve));
  const rules = { preset: "classic", turnSeconds: 14 * 86_400 };
  const { code } = await ada.client.create({ rules, challenge: "bob" });
  expect(await notice).toEqual({ kind: "challenge", room: code, name: "Ada" });
  const room = await bob.client.join(code);
  expect(Math.round((room.view.deadline - room.now()) / 86_400_000)).toBe(42);
});

test("a slow game has no heartbeat", async () => {
  const { url } = await startScriptedServer((_name, _fields, reply) =>
    reply(viewReply({ turnSeconds: 7200 })),
  );
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  await newClient(url).join(ROOM);
  expect(vi.getTimerCount()).toBe(0);
});

test("a guest's room closes when its seat becomes an account's", async () => {
  const { url } = await start();
  const secret = newSecret();
  const room = await newClient(url, { secret }).create();
  const closed = untilClosed(room);
  await (await signUp(url)).post("/me/seats", { seats: [{ room: room.code, secret }] });
  expect(await closed).toMatchObject({ code: "not-allowed", details: { cause: "signed-up" } });
});
