/** Sends commands to every node while Redis is down, and checks that each is refused. */
import { setTimeout as sleep } from "node:timers/promises";
import { io } from "socket.io-client";
import { expect } from "vitest";
import { newSecret } from "../../../client/sdk/index.ts";
import { waitUntil } from "../wait-until.ts";

const BATCH_INTERVAL_MS = 100;
const COMMANDS_PER_BATCH = 10;

/**
 * Redis is down from `begin` to `end`, which follows the last refusal: no command may be queued.
 */
export async function runOutage({ nodes, pool, outages }, { kind, durationMs, begin, end }) {
  const options = { transports: ["websocket"], forceNew: true, auth: { secret: newSecret() } };
  const sockets = nodes.map(({ url }) => io(url, options));
  const memory = async () => Math.max(...(await Promise.all(nodes.map((n) => n.residentBytes()))));
  try {
    await waitUntil("a socket connects to each node", () =>
      sockets.every((socket) => socket.connected),
    );
    const bytesBefore = await memory();
    await pool.shotInFlight();
    const from = Date.now();
    await begin();

    const rooms = pool.games.flatMap(({ code }) => code ?? []).slice(-COMMANDS_PER_BATCH);
    const pending = [];
    for (const lastAt = Date.now() + durationMs; Date.now() < lastAt;) {
      for (const socket of sockets) pending.push(...rooms.map((room) => fireAndTime(socket, room)));
      await sleep(BATCH_INTERVAL_MS);
    }
    const answers = await Promise.all(pending);
    expect(new Set(answers.map(({ code }) => code))).toEqual(new Set(["unavailable"]));
    for (const { url } of nodes) expect((await fetch(`${url}/readyz`)).status).toBe(503);
    const bytesAfter = await memory();
    const refused = pool.shotsDuring(from, Date.now()).filter(isUnavailable);
    await end();
    const backAt = Date.now();

    const waits = [...answers, ...refused].map(({ sentAt, endedAt }) => endedAt - sentAt);
    const longestMs = waits.reduce((a, b) => Math.max(a, b));
    for (const socket of sockets) {
      const isServed = async () => (await fireAndTime(socket, rooms[0])).code === "not-seated";
      await waitUntil("the node serves again", isServed);
    }
    await pool.resumed();
    const times = { downMs: backAt - from, longestMs, resumedMs: Date.now() - backAt };
    outages.push({ kind, ...times, refusals: waits.length, bytesBefore, bytesAfter });
    return refused.length > 0;
  } finally {
    for (const socket of sockets) socket.close();
  }
}

export function isUnavailable({ reply }) {
  return reply?.error?.code === "unavailable";
}

async function fireAndTime(socket, room) {
  const sentAt = Date.now();
  const shot = { room, cells: [{ row: 0, col: 0 }] };
  const reply = await socket
    .timeout(45_000)
    .emitWithAck("fire", shot)
    .catch(() => null);
  return { code: reply?.error?.code, sentAt, endedAt: Date.now() };
}
