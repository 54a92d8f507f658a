/** The SDK against a mock of a later release: new events, new messages and a new stored format. */
import { expect, onTestFinished, test, vi } from "vitest";
import { connect, newSecret } from "../../../client/sdk/index.ts";
import { refuse } from "../../../shared/core/result.ts";
import { startSocketServer } from "../../support/socket-server.ts";
import { untilStatus } from "./clients.ts";

const [NEW, OLD] = ["NEWROOM2", "OLDROOM2"];
const NEWER_FORMAT = refuse("unavailable", undefined, { cause: "newer-format" });

/**
 * Each connection stands for a node, numbered from 0. `mock.isOutdated(node)` says whether it turns
 * down the room NEW, and `mock.commands` holds what every node was sent.
 */
async function startMock() {
  const { server, url } = await startSocketServer();
  const mock = { state: { seq: 1 }, sockets: [], commands: [], isOutdated: () => false };
  server.on("connection", (socket) => {
    const node = mock.sockets.push(socket) - 1;
    socket.onAny((name, { room, id }, answer) => {
      mock.commands.push({ node, name, room, id });
      if (room === NEW && mock.isOutdated(node)) answer(NEWER_FORMAT);
      else if (name !== "join" && name !== "watch") answer({ ok: true });
      else {
        const you = name === "join" ? 0 : null;
        answer({
          ok: true,
          view: { room, you, now: 0, rules: {}, chat: [], seats: [], ...mock.state },
        });
      }
    });
  });
  const client = connect(url, { secret: newSecret() });
  onTestFinished(() => client.close());
  return Object.assign(mock, {
    server,
    client,
    emit: (name, body) => mock.sockets.at(-1).emit(name, body),
    sent: (name, room?) => mock.commands.filter((c) => c.name === name && c.room === room),
  });
}

const nodesOf = (commands) => commands.map(({ node }) => node);

test.each(["join", "watch"])(
  "after an unknown event, listeners get it and a second %s gives a true view",
  async (role) => {
    const mock = await startMock();
    const room = await mock.client[role](NEW);
    const events = [];
    room.onEvent((event) => events.push(event));
    mock.state = { seq: 2, turn: 1 };
    mock.emit("passed", { room: NEW, seq: 2, seat: 0 });

    expect(await room.until((view) => view.turn === 1)).toMatchObject({ seq: 2 });
    expect(events).toEqual([{ type: "passed", room: NEW, seq: 2, seat: 0 }]);
    expect(mock.sent(role, NEW)).toHaveLength(2);
  },
);

test("a burst of unknown events reaches listeners whole, and shares its fresh views", async () => {
  const mock = await startMock();
  const room = await mock.client.watch(NEW);
  const seen = [];
  room.onEvent(({ seq }) => seen.push(seq));
  const numbers = Array.from({ length: 200 }, (_, index) => index + 2);
  mock.state = { seq: numbers.at(-1), turn: 1 };
  for (const seq of numbers) mock.emit("constructor", { room: NEW, seq });

  await room.until((view) => view.turn === 1);
  expect(seen).toEqual(numbers);
  expect(mock.sent("watch", NEW)).toHaveLength(2);
});

test("messages that the SDK has no use for reach onMessage, and no others do", async () => {
  const mock = await startMock();
  const room = await mock.client.join(NEW);
  const messages = [];
  mock.client.onMessage((...message) => messages.push(message));
  const passedOn = [
    ["tournament", { tournament: { code: "T" }, seq: 7 }],
    ["notice", null],
    ["paired", { tournament: "T", room: OLD }],
    ["typing", { room: NEW, seat: 1 }],
  ];
  for (const message of passedOn) mock.emit(...message);
  mock.emit("matched", { room: OLD });
  mock.emit("presence", { room: NEW, online: [true, true], spectators: 3 });
  mock.emit("chat", { room: OLD, seq: 9, seat: 0, text: "late" });
  mock.emit("chat", { room: NEW, seq: 2, seat: 0, text: "last" });

  await room.until((view) => view.seq === 2);
  expect(messages).toEqual(passedOn);
});

test("a room dropped for its format is rejoined on later connections until a node serves it", async () => {
  const mock = await startMock();
  const room = await mock.client.watch(NEW);
  mock.isOutdated = (node) => node < 2;
  mock.state = { seq: 5 };
  mock.emit("dropped", { room: NEW, cause: "newer-format" });

  await room.until((view) => view.seq === 5);
  expect(nodesOf(mock.sent("watch", NEW))).toEqual([0, 1, 2]);
  await expect.poll(() => mock.client.status).toBe("online");
});

test("a room dropped for another cause is rejoined on the same connection", async () => {
  const mock = await startMock();
  const room = await mock.client.watch(NEW);
  mock.state = { seq: 5 };
  mock.emit("dropped", { room: NEW });

  await room.until((view) => view.seq === 5);
  expect(nodesOf(mock.sent("watch", NEW))).toEqual([0, 0]);
});

test("a command refused for its room's format is resent with its id, after the rejoin", async () => {
  const mock = await startMock();
  const room = await mock.client.join(NEW);
  mock.isOutdated = (node) => node < 2;
  await room.chat("hello");

  const order = mock.commands.map(({ name, node }) => `${name} ${node}`);
  expect(order).toEqual(["join 0", "chat 0", "join 1", "join 2", "chat 2"]);
  const [first, second] = mock.sent("chat", NEW);
  expect(second.id).toBe(first.id);
});

test("other rooms and a quick match go on while no node serves one room", async () => {
  const mock = await startMock();
  const [, other] = [await mock.client.join(NEW), await mock.client.join(OLD)];
  const match = mock.client.quickMatch({ preset: "classic" });
  await expect.poll(() => mock.sent("queue")).toHaveLength(1);
  mock.isOutdated = () => true;
  mock.emit("dropped", { room: NEW, cause: "newer-format" });

  for (const node of [1, 2]) {
    await expect.poll(() => mock.sockets.length).toBeGreaterThan(node);
    await other.chat("still here");
  }
  const tickets = mock.sent("queue");
  expect(nodesOf(tickets).slice(0, 3)).toEqual([0, 1, 2]);
  expect(new Set(tickets.map(({ id }) => id)).size).toBe(1);
  // The next node announces the match too, in case this connection is just ending.
  mock.server.on("connection", (socket) => socket.emit("matched", { room: "MATCHED2" }));
  mock.emit("matched", { room: "MATCHED2" });
  expect((await match).code).toBe("MATCHED2");
});

test("leaving the room that no node serves fails its commands and ends the reconnecting", async () => {
  const mock = await startMock();
  const [room, other] = [await mock.client.join(NEW), await mock.client.join(OLD)];
  mock.isOutdated = () => true;
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const chat = room.chat("hello").catch(({ code }) => code);
  await untilStatus(mock.client, "waiting");
  await room.leave();

  expect([await chat, mock.client.status]).toEqual(["closed", "online"]);
  vi.advanceTimersByTime(1000);
  vi.useRealTimers();
  await other.chat("still here");
  expect(mock.sockets).toHaveLength(1);
});

test("closing the client ends a join that waits for a newer node", async () => {
  const mock = await startMock();
  mock.isOutdated = () => true;
  const joining = mock.client.join(NEW);
  await untilStatus(mock.client, "waiting");
  mock.client.close();
  await expect(joining).rejects.toMatchObject({ code: "closed" });
});
