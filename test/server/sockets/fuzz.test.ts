import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { SCHEMAS } from "../../../server/sockets/schemas.ts";
import { FORMATS } from "../../../shared/protocol/tournament.ts";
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

  const usual =
    /^.*"msg":"(A page was refused|A room opened|A game ended|Lines were left|Clients were limited).*\n/gm;
  expect(node.output().slice(quiet.length).replace(usual, "")).toBe("");
  expect(await fire(0, 0)).toMatchObject({ results: ["hit"] });
  expect(await fire(0, 1)).toMatchObject({ results: ["sunk"] });
}

test("every command, whatever it holds, is carried out or refused with a cause", () =>
  besideAGame(async (url) => {
    const seen = new Set();
    for (const [command, schema] of Object.entries(SCHEMAS)) {
      if (command.startsWith("tournament:")) continue;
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

test("so is every tournament command, from a host and an entrant, in each format and phase", () =>
  besideAGame(async (url) => {
    const seen = new Set();
    const schemas = Object.entries(SCHEMAS).filter(([name]) => name.startsWith("tournament:"));
    const connect = () => connectPeer(url, { auth: { loadToken: "token" } });
    for (const [index, [command, schema]] of schemas.entries()) {
      const peers = [await connect(), await connect()];
      const codes = [];
      for (const [at, format] of [...FORMATS, "race"].entries()) {
        const created = await peers[0].must("tournament:create", { title: "Cup", format });
        const tournament = created.tournament.code;
        for (const peer of peers) await peer.must("tournament:join", { tournament });
        // Open, running and ended in turn. The last race is always open.
        const steps = ["place", "start", "end"].slice(
          0,
          at < FORMATS.length ? 1 + ((at + index) % 3) : 0,
        );
        for (const step of steps) {
          const fleet = step === "place" && { random: true };
          await peers[0].send(`tournament:${step}`, { tournament, ...fleet });
        }
        codes.push(tournament);
      }
      const known = { tournament: fc.constantFrom(...codes, ...codes, "ZZZZZZZZ", "", null) };

      for (const [at, fields] of sample(valuesOf(schema, known), 60).entries()) {
        const peer = peers[Number(at % 3 === 0)];
        const { ok, error, tournament } = await peer.send(command, fields);
        seen.add(ok ? "ok" : (error.details?.cause ?? error.code));
        if (tournament && !codes.includes(tournament.code)) {
          await peer.must("tournament:unwatch", { tournament: tournament.code });
        }
        if (ok) continue;
        expect(error.code, `${command} ${JSON.stringify(fields)}`).not.toBe("unavailable");
        expect(error.message).toMatch(/^[^]{10,400}$/);
      }
      for (const tournament of codes) await peers[0].must("tournament:end", { tournament });
    }
    const deep = ["ok", "no-such-tournament", "not-hosting", "wrong-host-key", "not-a-race"];
    expect([...seen]).toEqual(expect.arrayContaining([...deep, "tournament-ended"]));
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
    const host = await connectPeer(url);
    const created = await host.must("tournament:create", { title: "Cup", format: "race" });
    const cup = `/api/tournaments/${created.tournament.code}`;
    const paths = [
      ...["/api/tournaments/", `${cup}?standings=`, `${cup}?games=1`, `${cup}/results.csv`],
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
