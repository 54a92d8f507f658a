import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { SCHEMAS } from "../../../server/sockets/schemas.ts";
import { startNode } from "../../support/node-process.ts";
import { connectPeer, startHunt } from "../../support/peer.ts";
import { ask, openTransport } from "../limits/clients.ts";
import { framesOf, handshakes, requestsOf, valuesOf } from "./fuzz-inputs.ts";

/** Set FUZZ_SEED to try other inputs. */
const seed = Number(process.env.FUZZ_SEED ?? 1);
const sample = (inputs, numRuns) => fc.sample<never>(inputs, { seed, numRuns });

/** Runs `fuzz` against a node with a small heap, beside a game that must come to no harm. */
async function besideAGame(fuzz) {
  const node = await startNode({
    redis: "memory",
    args: ["--load-token", "token", "--trust-proxy", "1"],
    env: { NODE_OPTIONS: "--max-old-space-size=96" },
  });
  onTestFinished(async () => void (await node.stop()));
  const { fire } = await startHunt(node.url);
  const quiet = node.output();
  await Promise.race([fuzz(node.url), node.exited]);

  const refusedPage = /^.*"msg":"A page was refused.*\n/gm;
  expect(node.output().slice(quiet.length).replace(refusedPage, "")).toBe("");
  expect(await fire(0, 0)).toMatchObject({ results: ["hit"] });
  expect(await fire(0, 1)).toMatchObject({ results: ["sunk"] });
}

test("every command, whatever it holds, is carried out or refused with a cause", () =>
  besideAGame(async (url) => {
    const seen = new Set();
    for (const [command, schema] of Object.entries(SCHEMAS)) {
      const { room, hunter } = await startHunt(url);
      const peer = await connectPeer(url, { secret: hunter.secret, auth: { loadToken: "token" } });
      const open = async () => (await peer.must("create", { rules: { preset: "hunt" } })).view.room;
      const waiting = await Promise.all(Array.from({ length: 20 }, open));
      const known = {
        room: fc.oneof(fc.constant(room), fc.constantFrom(...waiting, "ZZZZZZZZ", "", null)),
      };

      for (const fields of sample(valuesOf(schema, known), 300)) {
        const { ok, error, view } = await peer.send(command, fields);
        seen.add(ok ? "ok" : error.code);
        if (view && command === "create") await peer.must("leave", { room: view.room });
        if (ok) continue;
        expect(error.code, `${command} ${JSON.stringify(fields)}`).not.toBe("unavailable");
        expect(error.message).toMatch(/^[^]{10,400}$/);
      }
    }
    // Or the inputs would have tested the schemas alone.
    const deep = ["ok", "too-large", "bad-rules", "bad-file", "off-board", "wrong-phase"];
    expect([...seen]).toEqual(expect.arrayContaining(deep));
  }));

test("no handshake and no frame does more than close its own connection", () =>
  besideAGame(async (url) => {
    const greeting = fc.oneof(fc.constant(`40{"secret":"${"s".repeat(16)}"}`), handshakes);
    const frames = fc.array(framesOf(Object.keys(SCHEMAS)), { minLength: 1, maxLength: 6 });
    for (const [first, rest] of sample(fc.tuple(greeting, frames), 300) as [string, string[]][]) {
      const { webSocket, next, closed } = await openTransport(url);
      webSocket.send(first);
      await Promise.race([next(), closed]);
      for (const frame of rest) webSocket.send(frame);
      webSocket.close();
      await closed;
    }
  }));

test("no request to any route is a server error", () =>
  besideAGame(async (url) => {
    const { room } = await startHunt(url);
    const paths = [
      ...["/", "/r/", `/r/${room}/watch`, "/assets/", "/index.html", "/healthz", "/readyz"],
      ...["/api/", "/api/server", "/api/rooms", "/api/rooms/", `/api/rooms/${room}`],
      ...[
        `/api/rooms/${room}/record`,
        "/api/rooms?limit=",
        "/api/rooms?after=",
        "/api/rooms?after[a]=",
      ],
      ...["polling", "websocket", ""].map((name) => `/socket.io/?EIO=4&transport=${name}`),
    ];
    for (const request of sample(requestsOf(paths), 800) as { path; headers }[]) {
      const { status } = await ask(url, request.path, request);
      expect(status, JSON.stringify(request)).toBeLessThan(500);
    }
  }));
