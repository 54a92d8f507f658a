import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { redisBackend, startLocalNode } from "../../support/local-node.ts";
import { startHunt } from "../../support/peer.ts";
import { ask } from "../limits/clients.ts";

const backend = redisBackend();

async function get(url) {
  const response = await fetch(url);
  return [response.status, await response.json()];
}

test("a room's route gives the spectator's view, or says why not", async () => {
  const { url } = await startLocalNode();
  const [open, closed] = [await startHunt(url), await startHunt(url, { watchable: false })];
  const refusal = (code) => ({ ok: false, error: { code } });

  expect(await get(`${url}/api/rooms/${open.room.toLowerCase()}`)).toMatchObject([
    200,
    { room: open.room, you: null, phase: "firing", seats: [{ ships: null }, {}] },
  ]);
  expect(await get(`${url}/api/rooms/${closed.room}`)).toMatchObject([
    403,
    refusal("no-spectators"),
  ]);
  expect(await get(`${url}/api/rooms/ZZZZZZZZ`)).toMatchObject([404, refusal("no-such-room")]);
  expect(await get(`${url}/api/rooms/%E0%A4`)).toMatchObject([400, refusal("bad-request")]);
  expect(await get(`${url}/api/nothing`)).toMatchObject([404, refusal("bad-request")]);
});

test("the app's three routes give one page, whose script is compressed and cached", async () => {
  const { url } = await startLocalNode();
  const responses = await Promise.all(["/", "/r/A", "/r/A/watch"].map((path) => fetch(url + path)));
  const pages = await Promise.all(responses.map((response) => response.text()));
  expect(new Set(pages).size).toBe(1);
  expect(responses[1].headers.get("cache-control")).toBe("no-cache");

  const { headers } = await fetch(url + /src="(\/assets\/[^"]+\.js)"/.exec(pages[0])[1]);
  expect(headers.get("content-encoding")).toMatch(/^(br|gzip)$/);
  expect(headers.get("cache-control")).toContain("immutable");
  expect((await fetch(`${url}/nothing`)).status).toBe(404);
});

test("a client that offers HTTP/2 is answered in HTTP/1.1", async () => {
  const { url } = await startLocalNode();
  const script = /src="([^"]+\.js)"/.exec(await (await fetch(url)).text())[1];
  const headers = { connection: "Upgrade", upgrade: "h2c" };
  for (const path of ["/api/server", script]) {
    expect((await ask(url, path, { headers })).status).toBe(200);
  }
});

test("long polling works for a client that offers HTTP/2, with a body too", async () => {
  const { url } = await startLocalNode();
  const headers = { connection: "Upgrade", upgrade: "h2c" };
  async function send(query, body = undefined) {
    const options = { headers, method: body ? "POST" : "GET" };
    const sent = request(`${url}/socket.io/?EIO=4&transport=polling${query}`, options).end(body);
    return text((await once(sent, "response"))[0]);
  }
  const { sid } = JSON.parse((await send("")).slice(1));
  expect(await send(`&sid=${sid}`, "40")).toBe("ok");
  expect(await send(`&sid=${sid}`)).toMatch(/^40\{"sid"/);
});

test("16 pipelined requests are answered, and more close the connection", async () => {
  const { port } = await startLocalNode();
  async function answersTo(count) {
    const get = (more) => `GET /api/rooms HTTP/1.1\r\nHost: a\r\n${more}\r\n`;
    const socket = connect(port, "127.0.0.1");
    socket.write(get("").repeat(count - 1) + get("Connection: close\r\n"));
    return (await text(socket).catch(() => "")).split("200 OK").length - 1;
  }
  expect([await answersTo(16), await answersTo(17)]).toEqual([16, 0]);
});

test("a node stays alive without its store, and is ready only with it", async () => {
  const { url } = await startLocalNode(await backend.fresh()());
  const statusOf = async (path) => (await fetch(url + path)).status;
  expect([await statusOf("/healthz"), await statusOf("/readyz")]).toEqual([200, 200]);

  await backend.redis.kill();
  expect([await statusOf("/healthz"), await statusOf("/readyz")]).toEqual([200, 503]);
  expect(await statusOf("/api/rooms/ZZZZZZZZ")).toBe(503);

  await backend.redis.start();
  await expect.poll(() => statusOf("/readyz")).toBe(200);
});
