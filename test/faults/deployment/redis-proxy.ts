/** A proxy between the nodes and a single Redis, which breaks one connection at a chosen moment. */
import { startTcpProxy } from "./tcp-proxy.ts";

/** The end of a call to the append script: the log, the expected tag, and an entry with a shot. */
const APPEND_OF_SHOT = /(\S+:log)\r\n\$6\r\n\S+\r\n\$\d+\r\n(\S+\[\d+,\["[mhs]",\S+)\r\n/;

export async function startRedisProxy(port) {
  let onAppend = null;
  const proxy = await startTcpProxy((connection) => {
    connection.port = port;
    connection.onRequest = (chunk) => {
      connection.subscribes ||= chunk.includes("ssubscribe");
      const append = onAppend && APPEND_OF_SHOT.exec(chunk.toString());
      if (append) onAppend(connection, { log: append[1], entry: append[2] });
    };
  });

  return {
    url: `redis://127.0.0.1:${proxy.port}`,
    stop: proxy.stop,
    commandConnections: () => [...proxy.connections].filter((connection) => !connection.subscribes),

    /** Lets the next shot reach Redis, and cuts the connection before its reply arrives. */
    loseNextReply: () =>
      new Promise((resolve) => {
        onAppend = (connection, append) => {
          onAppend = null;
          connection.forwardsReply = () => {
            connection.cut();
            resolve(append);
            return false;
          };
        };
      }),

    /** Cuts each subscriber just before it would receive a shot. Resolves at the first cut. */
    cutSubscribers: () =>
      new Promise((resolve) => {
        for (const connection of proxy.connections) {
          if (!connection.subscribes) continue;
          connection.forwardsReply = (chunk) => {
            if (!/smessage[^]*\["[mhs]",/.test(chunk.toString())) return true;
            connection.cut();
            resolve(undefined);
            return false;
          };
        }
      }),
  };
}
