import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { letMessagesDieYoung } from "../../../shared/protocol/web-socket.ts";

async function connectedPair() {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  const sender = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  const [[receiver]] = await Promise.all([once(server, "connection"), once(sender, "open")]);
  onTestFinished(() => (sender.terminate(), void server.close()));
  letMessagesDieYoung(receiver);
  return { sender, receiver };
}

test("the installed ws puts no message into the array that it kept while it waited", async () => {
  const { sender, receiver } = await connectedPair();
  const old = receiver._receiver._fragments;
  sender.send("fire");
  expect(String((await once(receiver, "message"))[0])).toBe("fire");
  expect(old).toEqual([]);
});

test("a message that comes in pieces stays whole", async () => {
  const { sender, receiver } = await connectedPair();
  sender.send("battle", { fin: false });
  sender.ping();
  await once(sender, "pong");
  sender.send("ship", { fin: true });
  expect(String((await once(receiver, "message"))[0])).toBe("battleship");
});
