/** The socket.io server: whom it lets in, and the life of each connection. */
import type { Server as HttpServer, IncomingMessage } from "node:http";
import { Server, type Socket } from "socket.io";
import { LIMITS } from "../../shared/core/limits.ts";
import { refuse } from "../../shared/core/result.ts";
import { declineUpgradesOutside } from "../http/upgrades.ts";
import { isAllowedOrigin, namedOrigins } from "../limits/origins.ts";
import { TransportGuard, type Connection } from "../limits/transport.ts";
import type { Services } from "../services.ts";
import { dispatch, type EventPacket } from "./dispatch.ts";
import { Session } from "./session.ts";

export function createSocketServer(): Server {
  return new Server({ serveClient: false, connectTimeout: 10_000 });
}

export function openGateway(io: Server, http: HttpServer, services: Services): void {
  const { settings, limits } = services;
  const origins = namedOrigins(settings);
  declineUpgradesOutside(`${io.path()}/`, http);
  io.attach(http, {
    destroyUpgrade: false,
    maxHttpBufferSize: LIMITS.messageBytes,
    // A dead peer is noticed within 25 s. Each ping costs a frame, so they are no more frequent.
    pingInterval: 15_000,
    pingTimeout: 10_000,
    cors:
      origins.length > 0
        ? { origin: origins.includes("*") || origins, credentials: true }
        : undefined,
    // Refused here and not in a middleware, after which clients would stop reconnecting.
    allowRequest(request, decide) {
      const objection = objectionTo(request);
      decide(objection, objection === null);
    },
  });

  function objectionTo(request: IncomingMessage): string | null {
    if (!isAllowedOrigin(request, origins)) return "This origin is not allowed.";
    if (services.isDraining()) return "This node is shutting down.";
    return io.engine.clientsCount >= limits.maxConnections ? "The server is full." : null;
  }

  const guards = new WeakMap<Connection, TransportGuard>();
  io.engine.on("connection", (connection: Connection) => {
    guards.set(connection, new TransportGuard(connection));
  });

  // The load token arrives only with the socket, so the address's limit has to wait until here.
  io.use((socket, next) => {
    const isLoadTest = limits.isLoadToken(socket.handshake.auth.loadToken);
    const allowance = limits.allowanceFor(socket.request, isLoadTest);
    const refused = guards.get(socket.conn)?.admit(allowance)
      ? allowance.connection()
      : refuse("bad-request", "A connection carries one socket.");
    if (!refused) {
      socket.data = new Session(socket, allowance, isLoadTest);
      next();
      return;
    }
    services.metrics.refused(refused.error.code);
    next(Object.assign(new Error(refused.error.message), { data: refused.error }));
    setImmediate(() => socket.conn.close());
  });

  io.on("connection", (socket) => serve(socket, socket.data as Session, services));
}

function serve(socket: Socket, session: Session, services: Services): void {
  // In place of socket.io's own, which hides the number that a reply needs to go through the outlet.
  const onevent = (packet: EventPacket): void => void dispatch(services, session, packet);
  Object.assign(socket, { onevent });
  // An emitter throws an error that nobody listens for, such as a packet that cannot be decoded.
  socket.on("error", () => undefined);
  socket.on("disconnect", () => {
    for (const room of session.followed) services.rooms.unfollow(room, session);
    services.quickMatch.abandon(session);
    // Nothing else would end a connection whose socket has left.
    socket.conn.close();
  });
}
