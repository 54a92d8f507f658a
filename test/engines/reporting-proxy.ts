/**
 * An HTTP proxy that learns of a page's errors, by adding a script to each page. Classic WebDriver
 * has no console, and WebKit prints nothing under automation. It reaches loopback and nothing else.
 */
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { text } from "node:stream/consumers";
import { PLAIN_HOST } from "../support/browser.ts";

const LOOPBACK = "127.0.0.1";
const REPORT_PATH = "/reported-error";

/** The request is synchronous, so that a report is not lost when the page or the test ends. */
const REPORTER = `{
  const report = (...parts) => {
    const request = new XMLHttpRequest();
    request.open("POST", "${REPORT_PATH}", false);
    request.send(parts.join(" "));
  };
  console.error = report;
  addEventListener("error", (event) => report(event.message, event.filename));
  addEventListener("unhandledrejection", (event) => report(event.reason));
  addEventListener("securitypolicyviolation", (event) =>
    report("Content-Security-Policy:", event.violatedDirective, event.blockedURI));
}`;
const REPORTER_HASH = `'sha256-${createHash("sha256").update(REPORTER).digest("base64")}'`;

const isLocal = ({ hostname }: URL) => hostname === LOOPBACK || hostname === PLAIN_HOST;

export async function startReportingProxy() {
  const errors: string[] = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url);
    if (!isLocal(url)) return response.destroy();
    if (url.pathname !== REPORT_PATH) return relay(url, request, response);
    errors.push(await text(request).catch(String));
    response.end();
  });
  server.on("upgrade", relayWebSocket);
  await once(server.listen(0, LOOPBACK), "listening");

  return {
    url: `http://${LOOPBACK}:${server.address().port}`,
    errors,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** If the server is down, the browser's connection fails, as it would with no proxy. */
function relay(url: URL, request, response) {
  const headers = { ...request.headers, "accept-encoding": "identity" };
  const target = { host: LOOPBACK, port: url.port, path: url.pathname + url.search, agent: false };
  const upstream = forward({ ...target, method: request.method, headers }, async (reply) => {
    if (!reply.headers["content-type"]?.startsWith("text/html")) {
      response.writeHead(reply.statusCode, withReporterAllowed(reply.headers));
      return pipeline(reply, response, () => {});
    }
    const page = await text(reply).catch(() => "");
    delete reply.headers["content-length"];
    response.writeHead(reply.statusCode, withReporterAllowed(reply.headers));
    response.end(page.replace("<script", `<script>${REPORTER}</script><script`));
  });
  upstream.on("error", () => response.destroy());
  response.on("close", () => upstream.destroy());
  request.pipe(upstream);
}

/** On every reply, since the headers of a 304 replace those of the cached page. */
function withReporterAllowed(headers) {
  const policy = headers["content-security-policy"];
  if (!policy) return headers;
  const allowed = policy.replace(
    policy.includes("script-src ") ? "script-src " : "default-src ",
    `$&${REPORTER_HASH} `,
  );
  return { ...headers, "content-security-policy": allowed };
}

function relayWebSocket(request, socket) {
  const url = new URL(request.url);
  if (!isLocal(url)) return socket.destroy();
  const upstream = connect(Number(url.port), LOOPBACK);
  const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
  upstream.write(`GET ${url.pathname}${url.search} HTTP/1.1\r\n${headers.join("")}\r\n`);
  pipeline(socket, upstream, socket, () => {});
}
