import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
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

test("a reply that keeps arriving may take longer than the time-out, and one that stops may not", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  let body;
  const start = (controller) => void (body = controller);
  const spy = vi.spyOn(globalThis, "fetch").mockImplementation(async (_, { signal }) => {
    signal.onabort = () => body.error(signal.reason);
    return new Response(new ReadableStream({ start }));
  });
  onTestFinished(() => spy.mockRestore());
  async function viewWithGapsOf(gapMs) {
    const view = httpApi("http://127.0.0.1").view("ABCD2345");
    for (const piece of ['{"seq"', ":", "1}"]) {
      body.enqueue(Buffer.from(piece));
      await new Promise(setImmediate);
      await vi.advanceTimersByTimeAsync(gapMs);
      if (body.desiredSize === null) return view;
    }
    body.close();
    return view;
  }
  expect(await viewWithGapsOf(9000)).toEqual({ ok: true, value: { seq: 1 } });
  expect(await viewWithGapsOf(10_000)).toMatchObject(UNREACHABLE);
});

test("a silent server is given up on", async () => {
  const api = await apiOf(() => undefined, { timeoutMs: 20 });
  expect(await api.serverInfo()).toMatchObject(UNREACHABLE);
});
