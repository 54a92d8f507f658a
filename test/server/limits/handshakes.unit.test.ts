import { expect, onTestFinished, test, vi } from "vitest";
import { Limits } from "../../../server/limits/limits.ts";
import { readSettings } from "../../../server/ops/settings.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { connectPeer } from "../../support/peer.ts";
import { stopClock, tally } from "./clients.ts";

const from = (address) => ({ "x-forwarded-for": address });
const FULL_AT_FIVE = { maxConnections: 5, trustProxy: "1" };

/** Begins a long-polling session, sends these packets, and never polls. Gives the first status. */
async function abandon(url, packets = []) {
  const headers = from("10.0.0.1");
  const path = `${url}/socket.io/?EIO=4&transport=polling`;
  const response = await fetch(path, { headers });
  const sid = /"sid":"(.+?)"/.exec(await response.text())?.[1];
  for (const body of sid ? packets : []) {
    await (await fetch(`${path}&sid=${sid}`, { method: "POST", headers, body })).text();
  }
  return response.status;
}

test.each([
  ["before the handshake", []],
  ["before the handshake's reply", ["40"]],
  ["after leaving", ["40", "41"]],
])("sessions abandoned %s do not keep another address out", async (_, packets) => {
  stopClock();
  const { url } = await startLocalNode(undefined, FULL_AT_FIVE);
  const player = await connectPeer(url, { extraHeaders: from("10.0.0.1") });
  expect(await tally(10, () => abandon(url, packets))).toEqual({ 200: 4, 403: 6 });
  for (const transport of ["websocket", "polling"]) {
    await connectPeer(url, { transports: [transport], extraHeaders: from("10.0.0.2") });
  }
  expect(await player.codeOf("ping", {})).toBe("ok");
});

test("after 2 s they give way to their own address too, and players never do", async () => {
  const advance = stopClock();
  const { url } = await startLocalNode(undefined, FULL_AT_FIVE);
  const enter = (transport) =>
    connectPeer(url, { transports: [transport], extraHeaders: from("10.0.0.1") });
  await tally(5, () => abandon(url));
  await expect(enter("websocket")).rejects.toThrow();
  advance(2000);
  for (let count = 0; count < 5; count++) await enter(count % 2 ? "websocket" : "polling");
  advance(2000);
  await expect(connectPeer(url, { extraHeaders: from("10.0.0.2") })).rejects.toThrow();
});

test("an abandoned session ends after 10 s", async () => {
  stopClock();
  const { url } = await startLocalNode(undefined, { maxConnections: 1 });
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => timers.mockRestore());
  await abandon(url);
  expect(await abandon(url)).toBe(403);
  for (const [run, ms, ...args] of timers.mock.calls) if (ms === 10_000) run(...args);
  expect(await abandon(url)).toBe(200);
});

test("an address has at most 2,000 unfinished handshakes", async () => {
  const { url } = await startLocalNode(undefined, { trustProxy: "1" });
  // None may expire while the others are being opened.
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  for (let batch = 0; batch < 40; batch++) {
    expect(await tally(50, () => abandon(url))).toEqual({ 200: 50 });
  }
  expect(await abandon(url)).toBe(403);
  await connectPeer(url, { extraHeaders: from("10.0.0.2") });
});

test.each([
  ["203.0.113.7, 10.0.0.5:4711", "203.0.113.7"],
  ["203.0.113.7:80, [fd00::5]:4711, 10.0.0.5", "203.0.113.7"],
  ["10.0.0.9, 203.0.113.7:80, 10.0.0.5:4711", "203.0.113.7"],
])("behind trusted proxies, X-Forwarded-For: %s is from %s", (forwarded, client) => {
  const limits = new Limits(readSettings({ trustProxy: "loopback,uniquelocal" }));
  const request = { headers: from(forwarded), socket: { remoteAddress: "127.0.0.1" } };
  expect(limits.addressOf(request)).toBe(client);
});
