import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { io } from "socket.io-client";
import { expect, onTestFinished, test } from "vitest";
import { FrameWriter } from "../../../server/sockets/frame-writer.ts";
import { eventPacket } from "../../../server/sockets/packets.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { connectPeer, startHunt } from "../../support/peer.ts";
import { startSocketServer } from "../../support/socket-server.ts";

test("events of every size arrive whole and in order, on every kind of connection", async () => {
  const { url } = await startLocalNode(undefined, { rateLimits: false });
  const { room, hider, spectator } = await startHunt(url);
  const polling = await connectPeer(url, { transports: ["polling"] });
  const upgraded = await connectPeer(url, { transports: ["polling", "websocket"] });
  await expect.poll(() => upgraded.socket.io.engine.transport.name).toBe("websocket");
  for (const peer of [polling, upgraded]) await peer.must("watch", { room });

  // These cross the 126 bytes at which a frame's length takes two more, by ones and by fours.
  const texts = ["x", "🚢"].flatMap((mark) =>
    Array.from({ length: 70 }, (_, i) => mark.repeat(i + 1)),
  );
  await Promise.all(texts.map((text) => hider.must("chat", { room, text })));

  for (const peer of [hider, spectator, polling, upgraded]) {
    await peer.next("chat", ({ text }) => text === texts.at(-1));
    expect(peer.events().flatMap(({ text }) => text ?? [])).toEqual(texts);
  }
  const placesOf = (kind) => hider.received.flatMap(({ type }, at) => (type === kind ? at : []));
  const [chats, replies] = [placesOf("chat"), placesOf("reply").slice(-texts.length)];
  expect(chats.filter((at, i) => at > replies[i])).toEqual([]);
});

test("a reader who falls behind gets everything once and in order, when it reads again", async () => {
  const { url, server } = await startSocketServer();
  const client = io(url, { transports: ["websocket"], forceNew: true });
  onTestFinished(() => void client.close());
  const [[socket]] = await Promise.all([once(server, "connection"), once(client, "connect")]);
  const received = [];
  client.on("bulk", ({ number, text }) => received.push([number, text.length]));
  const [outlet, sent] = [new FrameWriter(socket.conn), []];
  async function send(length) {
    outlet.send(eventPacket("bulk", { number: sent.length, text: "x".repeat(length) }));
    sent.push([sent.length, length]);
    await setImmediate();
  }

  client.io.engine.transport.ws.pause();
  while (socket.request.socket.writableLength === 0) await send(60_001);
  for (const length of [1, 70_000, 1]) await send(length);
  client.io.engine.transport.ws.resume();
  for (const length of [70_000, 1, 200]) await send(length);

  await expect.poll(() => received.length).toBe(sent.length);
  expect(received).toEqual(sent);
});
