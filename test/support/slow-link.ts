/** A slow or dead network between a client and a node, as a TCP proxy on loopback. */
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** `roundTripMs` may be changed at any time. The proxy is closed when the test ends. */
export async function startSlowLink(port, { roundTripMs = 0 } = {}) {
  const sockets = new Set();
  let thawed = Promise.resolve();
  let thaw = () => undefined;

  function forward(from, to) {
    let passed = Promise.resolve();
    const later = (pass) => {
      const delay = new Promise((resolve) => setTimeout(resolve, link.roundTripMs / 2));
      passed = Promise.all([passed, delay])
        .then(() => thawed)
        .then(pass);
    };
    sockets.add(from);
    from.on("data", (chunk) => later(() => void to.write(chunk)));
    from.on("error", () => undefined);
    from.on("close", () => later(() => void to.end()));
  }

  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ host: "127.0.0.1", port, noDelay: true });
    forward(client, upstream);
    forward(upstream, client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const link = {
    port: server.address().port,
    url: `http://127.0.0.1:${server.address().port}`,
    roundTripMs,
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
