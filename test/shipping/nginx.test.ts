import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { io } from "socket.io-client";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { AppDriver } from "../e2e/app-driver.ts";
import { launchBrowser, openPage, PLAIN_HOST } from "../support/browser.ts";
import { freePort } from "../support/processes.ts";
import { beginGame, expectWebApp } from "./game.ts";
import { startNginx, startNodes } from "./stack.ts";

const TRANSPORTS = ["websocket", "polling"];
const next = (emitter, event) => new Promise((resolve) => emitter.once(event, resolve));

let stack;
beforeAll(async () => void (stack = await startNodes()));
afterAll(() => stack?.stop());

function openSocket(url, options) {
  const socket = io(url, { forceNew: true, reconnection: false, ...options });
  onTestFinished(() => void socket.close());
  return new Promise((resolve, reject) => {
    socket.once("connect", () => resolve(socket)).once("connect_error", reject);
  });
}

test("games on both transports go on while each node in turn is stopped", async () => {
  const { url } = await startNginx(stack.nodes, "http.conf");
  for (const [index, signal] of ["SIGTERM", "SIGKILL"].entries()) {
    const games = await Promise.all(TRANSPORTS.map((one) => beginGame(url, { transports: [one] })));
    await stack.nodes[index].kill(signal);
    await expectWebApp(url);
    await Promise.all(games.map((game) => game.finish()));
    await stack.restart(index);
  }
});

test("a node that has only just come back serves when the other stops", async () => {
  const longMemory = (text) => text.replaceAll("fail_timeout=2s", "fail_timeout=1h");
  const { url } = await startNginx(stack.nodes, "http.conf", longMemory);
  for (const index of [0, 1, 0]) {
    await stack.nodes[index].kill();
    await expectWebApp(url).finally(() => stack.restart(index));
  }
});

test("new connections of both kinds pass over a node that hangs", async () => {
  for (const node of stack.nodes) {
    const { url } = await startNginx(stack.nodes, "http.conf");
    await node.kill("SIGSTOP");
    // Two WebSockets, since the nodes take turns.
    const opened = [...TRANSPORTS, "websocket"].map((one) =>
      openSocket(url, { transports: [one] }),
    );
    await Promise.all([...opened, expectWebApp(url)]).finally(() => node.kill("SIGCONT"));
  }
});

test("a failure is logged without the room's code", async () => {
  const nowhere = [{ port: await freePort() }, { port: await freePort() }];
  const { url, log } = await startNginx(nowhere, "http.conf");
  for (const path of ["/r/K7M2QX9P", "/api/rooms/K7M2QX9P"]) {
    expect((await fetch(url + path)).status).toBe(502);
  }
  // One more line is from the wait for nginx to start.
  await expect.poll(() => log().match(/status=502 nodes=".*127\.0\.0\.1/g)).toHaveLength(3);
  expect(log()).not.toContain("K7M2QX9P");
});

test("a request's path, query and body reach the node as they were sent", async () => {
  const echo = createServer(async (request, response) => {
    response.end(`${request.method} ${request.url} ${await text(request)}`);
  });
  await once(echo.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => echo.close().closeAllConnections());
  const { url } = await startNginx([echo.address(), echo.address()], "http.conf");
  const body = "x".repeat(200_000);
  const response = await fetch(`${url}/api/a%2Fb?c=%20`, { method: "POST", body });
  expect(await response.text()).toBe(`POST /api/a%2Fb?c=%20 ${body}`);
});

test("WebSockets from one address are shared between the nodes", async () => {
  const { url } = await startNginx(stack.nodes, "http.conf");
  const one = await openSocket(url, { transports: ["websocket"] });
  const other = await openSocket(url, { transports: ["websocket"] });
  const lost = Promise.race([next(one, "disconnect"), next(other, "disconnect")]);
  await stack.nodes[0].kill();
  await lost;
  await stack.restart(0);

  expect([one.connected, other.connected].sort()).toEqual([false, true]);
});

test("a client that says it is someone else still spends its own allowance", async () => {
  // Each node keeps its own count, so one node takes all the guesses.
  const [node] = stack.nodes;
  const { url } = await startNginx([node, node], "http.conf");
  const statuses = new Set();
  let guesses = 0;
  async function keepGuessing() {
    // An address may give 3,000 wrong codes, and one more each second.
    while (guesses++ < 4000 && !statuses.has(429)) {
      const headers = { "X-Forwarded-For": `10.0.${guesses >> 8}.${guesses & 255}` };
      const response = await fetch(`${url}/api/rooms/K7M2QX9P`, { headers });
      await response.arrayBuffer();
      statuses.add(response.status);
    }
  }
  await Promise.all(Array.from({ length: 10 }, keepGuessing));
  // The node remembers the address, which the other tests share.
  await node.kill();
  await stack.restart(0);

  expect(statuses).toEqual(new Set([404, 429]));
  expect(guesses).toBeGreaterThan(2000);
});

test("with a certificate, HTTP is sent on, and polling and its upgrade work", async () => {
  const { url, tlsPort, certificate } = await startNginx(stack.nodes, "tls.conf");
  const { headers } = await fetch(`${url}/r/K7M2QX9P`, { redirect: "manual" });
  expect(headers.get("location")).toBe("https://127.0.0.1/r/K7M2QX9P");

  // More than once, because an upgrade could reach the right node by luck.
  for (let count = 0; count < 4; count++) {
    const ca = readFileSync(certificate, "utf8");
    const socket = await openSocket(`https://127.0.0.1:${tlsPort}`, { ca });
    await expect.poll(() => socket.io.engine.transport.name).toBe("websocket");
  }
});

describe("in a browser, the invitation has the outer address and a friend can take it", () => {
  const HOST = "proxy_set_header Host $http_host;";
  const REWRITTEN = "proxy_set_header Host localhost:3000;";
  const FORWARDED = `${REWRITTEN} proxy_set_header X-Forwarded-Host $http_host;`;
  let browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser?.close());

  test.each([
    ["our nginx, with TLS", "https", HOST, true],
    ["a proxy that moves Host to X-Forwarded-Host", "http", FORWARDED, true],
    ["a proxy that drops Host, with TLS", "https", REWRITTEN, false],
    ["a proxy that drops Host", "http", REWRITTEN, false],
  ])("behind %s", async (_, scheme, headers, needsWebSocket) => {
    const edit = (text) => {
      expect(text).toContain(HOST);
      return text.replace(HOST, () => headers);
    };
    const proxy = await startNginx(stack.nodes, scheme === "http" ? "http.conf" : "tls.conf", edit);
    const baseURL = `${scheme}://${PLAIN_HOST}:${scheme === "http" ? proxy.port : proxy.tlsPort}`;
    let frames = 0;
    const [host, friend] = await Promise.all(
      ["Ann", "Bo"].map(async (name) => {
        const { page, close } = await openPage(browser, { baseURL, ignoreHTTPSErrors: true });
        onTestFinished(close);
        page.on("websocket", (socket) => socket.on("framereceived", () => frames++));
        return new AppDriver(page, name);
      }),
    );
    const link = await host.openRoom("Hide a fleet for a friend");
    expect(new URL(link).origin).toBe(baseURL);
    await friend.open(link);
    await friend.takeSeat();
    expect(new URL(await host.spectatorLink()).origin).toBe(baseURL);
    // With no word of the outer host, the node refuses the WebSocket and the page polls instead.
    if (needsWebSocket) expect(frames).toBeGreaterThan(0);
  });
});
