/** Nobody is paired with a ticket whose owner does not know of it. */
import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { StoreError } from "../../../server/store/store.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { connectPeer } from "../../support/peer.ts";

const ticket = { preset: "classic" };
const [QUEUE, CREATE, DISCONNECT] = [
  `421["queue",${JSON.stringify(ticket)}]`,
  '422["create",{"listed":true}]',
  "41",
];

/** Sends the packets in one request of long polling, so that they arrive together. */
async function sendTogether(url, packets) {
  const { socket, closed } = await connectPeer(url, { transports: ["polling"] });
  const query = `EIO=4&transport=polling&sid=${socket.io.engine.id}`;
  await fetch(`${url}/socket.io/?${query}`, { method: "POST", body: packets.join("\x1e") });
  await closed;
  await setImmediate();
}

test.each([
  ["before its disconnect packet", [QUEUE, CREATE, DISCONNECT]],
  ["after its disconnect packet", [DISCONNECT, QUEUE, CREATE]],
  ["with the closing of its transport", [QUEUE, CREATE, "1"]],
])("a connection keeps nothing that it asked for %s", async (_, packets) => {
  const { url } = await startLocalNode();
  await sendTogether(url, packets);

  expect(await (await connectPeer(url)).send("queue", ticket)).toEqual({ ok: true });
  expect((await (await fetch(`${url}/api/rooms`)).json()).rooms).toEqual([]);
});

test("a queue that is answered unavailable leaves no ticket, even if the store took it", async () => {
  const { url, store } = await startLocalNode();
  const [ann, stranger] = [await connectPeer(url), await connectPeer(url)];
  const { step } = store.tickets;
  const spy = vi.spyOn(store.tickets, "step").mockImplementationOnce(async (...args) => {
    await step(...args);
    throw new StoreError("The answer was lost.");
  });
  expect(await ann.codeOf("queue", { ...ticket, name: "Ann" })).toBe("unavailable");

  expect(await stranger.send("queue", ticket)).toEqual({ ok: true });
  const renewed = () =>
    spy.mock.calls.flatMap(([name, { name: who }]) => (name === "renew" ? [who] : []));
  await expect.poll(renewed).not.toEqual([]);
  expect(renewed()).not.toContain("Ann");
});
