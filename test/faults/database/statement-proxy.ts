/** A TCP proxy in front of PostgreSQL, which can keep a chosen statement from reaching it. */
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { freePort } from "../../support/processes.ts";

export async function startStatementProxy(databaseUrl) {
  const [target, holds, clients] = [new URL(databaseUrl), new Set(), new Set()];
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ host: target.hostname, port: Number(target.port), noDelay: true });
    clients.add(client);
    // A statement and its parameters are one small write, and the next waits for the reply.
    client.on("data", (chunk) => {
      const hold = [...holds].find(({ pattern }) => pattern.test(chunk.toString("latin1")));
      if (!hold) return void upstream.write(chunk);
      holds.delete(hold);
      hold.resolve(async () => {
        upstream.write(chunk);
        return String((await once(upstream, "data"))[0]);
      });
    });
    upstream.on("data", (chunk) => client.write(chunk));
    upstream.on("error", () => undefined).on("close", () => client.end());
    client.on("error", () => undefined);
    client.on("close", () => (clients.delete(client), upstream.end()));
  });
  const url = Object.assign(new URL(databaseUrl), { port: await freePort() });
  await once(server.listen(Number(url.port), "127.0.0.1"), "listening");

  return {
    url: url.href,
    /** Resolves when the next such statement is held, with a function that sends it and gives the reply. */
    hold: (pattern) => new Promise((resolve) => holds.add({ pattern, resolve })),
    stopHolding: () => holds.clear(),
    stop() {
      server.close();
      for (const client of clients) client.destroy();
    },
  };
}
