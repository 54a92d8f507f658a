import { expect, test } from "vitest";
import { startLocalNode } from "../../support/local-node.ts";
import { ask, UPGRADE } from "../limits/clients.ts";

const PAGE = "https://games.example";
const PORT_DROPPED = { origin: `${PAGE}:8443`, host: "games.example" };
const POLLING = "/socket.io/?EIO=4&transport=polling";
const WEBSOCKET = "/socket.io/?EIO=4&transport=websocket";

test.each([
  ["a program, which has no origin", true, {}, { origin: undefined }],
  ["the server's own page", true, {}, { host: "games.example" }],
  ["its own page, with the default port", true, {}, { host: "games.example:443" }],
  ["a proxy that sets X-Forwarded-Host", true, {}, { "x-forwarded-host": "games.example, inner" }],
  ["a proxy that sets Forwarded", true, {}, { forwarded: 'for=_a;host="games.example"' }],
  ["a proxy that sets X-Forwarded-Port", true, {}, { ...PORT_DROPPED, "x-forwarded-port": "8443" }],
  ["a page on another port than the default", false, {}, PORT_DROPPED],
  ["a proxy that only rewrites Host", true, {}, { "sec-fetch-site": "same-origin" }],
  ["--public-url", true, { publicUrl: `${PAGE}/` }, {}],
  ["--allowed-origins", true, { allowedOrigins: `https://a.example,${PAGE}` }, {}],
  ["--allowed-origins *", true, { allowedOrigins: "*" }, {}],
  ["a foreign page", false, {}, { "sec-fetch-site": "cross-site" }],
  ["a page that is not listed", false, { allowedOrigins: "http://games.example" }, {}],
  ["a page on another port", false, {}, { host: "games.example:8443" }],
  ["a sandboxed page", false, {}, { origin: "null" }],
])("whether %s connects is %s, on both transports", async (_, allowed, options, given) => {
  const { url } = await startLocalNode(undefined, options);
  const headers = JSON.parse(JSON.stringify({ origin: PAGE, ...given }));
  const polling = await ask(url, POLLING, { headers });
  const webSocket = await ask(url, WEBSOCKET, { headers: { ...headers, ...UPGRADE } });
  expect([polling.status, webSocket.status]).toEqual(allowed ? [200, 101] : [403, 400]);
});

test("a refused page is logged once, with what to change", async () => {
  const { url, logged } = await startLocalNode();
  const headers = { ...PORT_DROPPED, ...UPGRADE };
  for (let count = 0; count < 3; count++) await ask(url, WEBSOCKET, { headers });
  expect(logged.filter((line) => line.origin)).toMatchObject([
    { ...PORT_DROPPED, msg: expect.stringContaining("$http_host") },
  ]);
});

test("a foreign page cannot get in by loading the connection as a script", async () => {
  const { url } = await startLocalNode();
  expect((await ask(url, `${POLLING}&j=0`)).status).toBe(403);
});

test.each([POLLING, "/api/server"])("only an allowed page may read %s", async (path) => {
  const { url } = await startLocalNode(undefined, { allowedOrigins: PAGE });
  const readerFor = async (origin) =>
    (await ask(url, path, { headers: { origin } })).headers["access-control-allow-origin"];
  expect(await readerFor(PAGE)).toBe(PAGE);
  expect(await readerFor("https://foreign.example")).toBeUndefined();
});

test.each(["/", "/r/A", "/api/server", "/nothing"])("%s has the strict policy", async (path) => {
  const { headers } = await ask((await startLocalNode()).url, path);
  expect(headers["content-security-policy"].split(";")).toEqual([
    "default-src 'self'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ]);
  expect(headers).toMatchObject({
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
  });
});
