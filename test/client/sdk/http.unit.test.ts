import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { httpApi } from "../../../client/sdk/http.ts";
import { refuse } from "../../../shared/core/result.ts";

const UNREACHABLE = {
  ok: false,
  error: { code: "unavailable", details: { cause: "unreachable" } },
};

async function apiOf(handler, options?) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return httpApi(`http://127.0.0.1:${server.address().port}`, options);
}

const answering = (status, body) => (_, response) => response.writeHead(status).end(body);

test("each call gives the body of its route", async () => {
  const api = await apiOf(({ url }, response) => response.end(JSON.stringify({ url })));
  expect(await Promise.all([api.serverInfo(), api.view("AB/CD"), api.listings(5)])).toEqual(
    ["/api/server", "/api/rooms/AB%2FCD", "/api/rooms?limit=5"].map((url) => ({
      ok: true,
      value: { url },
    })),
  );
});

test("the server's refusal is passed on", async () => {
  const api = await apiOf(answering(404, JSON.stringify(refuse("no-such-room"))));
  expect(await api.view("ABCD2345")).toEqual(refuse("no-such-room"));
});

test.each([
  ["a proxy's page", answering(502, "<h1>Bad gateway</h1>")],
  ["a proxy's JSON", answering(502, '{"ok":false,"error":"upstream"}')],
  ["a body that is no object", answering(200, "null")],
  ["a broken connection", (request) => request.destroy()],
])("%s means that the server is unreachable", async (_, handler) => {
  expect(await (await apiOf(handler)).serverInfo()).toMatchObject(UNREACHABLE);
});

test("a silent server is given up on", async () => {
  const api = await apiOf(() => undefined, { timeoutMs: 20 });
  expect(await api.serverInfo()).toMatchObject(UNREACHABLE);
});
