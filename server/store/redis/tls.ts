/** TLS to each Redis server, and plain words for why it failed. */
import { once } from "node:events";
import { isIP } from "node:net";
import { checkServerIdentity, connect, type ConnectionOptions } from "node:tls";
import type { Server } from "./address.ts";

const HANDSHAKE_TIMEOUT_MS = 3000;

/**
 * A server's certificate may name the server, or one of the hosts in `--redis`: some services
 * announce their members by address, and give all of them the certificate of their one name.
 */
export function tlsOptionsFor(
  host: string | null,
  givenHosts: string[],
  ca?: string,
): ConnectionOptions {
  const hosts = host === null ? givenHosts : [host, ...givenHosts];
  return {
    ...(ca !== undefined && { ca }),
    // Hosted services pick the certificate by this name, in which TLS forbids an IP address.
    ...(host !== null && { servername: hosts.find((each) => isIP(each) === 0) }),
    checkServerIdentity(dialled, certificate) {
      const errors = [host ?? dialled, ...givenHosts].map((each) =>
        checkServerIdentity(each, certificate),
      );
      return errors.includes(undefined) ? undefined : errors[0];
    },
  };
}

/** Why TLS to a server fails, and what to do. Null if it works, or if no TCP connection is made. */
export async function findHandshakeFault(
  server: Server,
  options: ConnectionOptions,
): Promise<string | null> {
  const socket = connect({ ...server, ...options });
  const signal = AbortSignal.timeout(HANDSHAKE_TIMEOUT_MS);
  const isReached = await once(socket, "connect", { signal }).then(
    () => true,
    () => false,
  );
  try {
    if (isReached) await once(socket, "secureConnect", { signal });
    return null;
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    const where = `TLS to ${server.host}:${server.port} failed`;
    if (signal.aborted || code === "ERR_SSL_WRONG_VERSION_NUMBER") {
      return `${where}: it does not answer in TLS. If it has none, use redis://.`;
    }
    const isUntrusted = /SELF_SIGNED|UNABLE_TO/.test(code ?? "");
    const remedy = isUntrusted ? " To trust it, give its authority's PEM file in --redis-ca." : "";
    return `${where}: ${message.trim()}.${remedy}`;
  } finally {
    socket.destroy();
  }
}
