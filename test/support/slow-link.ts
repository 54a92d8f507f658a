/** A slow or dead network between a client and a node, as a TCP proxy on loopback. */
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";

/** About one network packet. */
const SLICE_BYTES = 1400;

/**
 * `roundTripMs` and `bytesPerSecond` may be changed at any time. The rate is that towards the
 * client, which all connections share. The proxy is closed when the test ends.
 */
export async function startSlowLink(port, { roundTripMs = 0, bytesPerSecond = Infinity } = {}) {
  const stuck = new WeakSet();
  let busyUntil = 0;
  const sockets = new Set();
  let thawed = Promise.resolve();
  let thaw = () => undefined;

  async function throttle(chunk, to) {
    for (let start = 0; start < chunk.length && !to.destroyed; start += SLICE_BYTES) {
      const slice = chunk.subarray(start, start + SLICE_BYTES);
      // The 20 ms of credit make up for timers that fire late.
      busyUntil =
        Math.max(busyUntil, Date.now() - 20) + (1000 * slice.length) / link.bytesPerSecond;
      if (busyUntil > Date.now()) await sleep(busyUntil - Date.now());
      to.write(slice);
    }
  }

  function forward(from, to, isDownstream) {
    let passed = Promise.resolve();
    const later = (pass) => {
      const delay = new Promise((resolve) => setTimeout(resolve, link.roundTripMs / 2));
      passed = Promise.all([passed, delay])
        .then(() => thawed)
        .then(() => stuck.has(from) || pass());
    };
    sockets.add(from);
    from.on("data", (chunk) => {
      if (isDownstream) link.bytesDown += chunk.length;
      const isThrottled = isDownstream && link.bytesPerSecond < Infinity;
      later(() => (isThrottled ? throttle(chunk, to) : void to.write(chunk)));
    });
    from.on("error", () => undefined);
    from.on("close", () => later(() => void to.end()));
  }

  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ host: "127.0.0.1", port, noDelay: true });
    forward(client, upstream, false);
    forward(upstream, client, true);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const link = {
    port: server.address().port,
    url: `http://127.0.0.1:${server.address().port}`,
    roundTripMs,
    bytesPerSecond,
    bytesDown: 0,
    /** Nothing more passes on the present connections, as when a router forgets them. New ones work. */
    strand() {
      for (const socket of sockets) stuck.add(socket);
    },
    /** Nothing passes, on old connections or new ones, and neither end is told. */
    freeze() {
      thawed = new Promise((resolve) => (thaw = resolve));
    },
    /** What was held back arrives. */
    thaw: () => thaw(),
    /** Ends the present connections. What they had not delivered is lost. */
    cut() {
      for (const socket of sockets) socket.destroy();
      sockets.clear();
    },
  };
  onTestFinished(() => {
    server.close();
    link.cut();
  });
  return link;
}
