/** The socket.io server: whom it lets in, and as which principal. */
import type { Server as HttpServer, IncomingMessage } from "node:http";
import { Server, type Socket } from "socket.io";
import { LIMITS } from "../../shared/core/limits.ts";
import { refuse, type Refused } from "../../shared/core/result.ts";
import type { Limits } from "../limits/limits.ts";
import { isAllowedOrigin, namedOrigins, refusedOriginLogger } from "../limits/origins.ts";
import { OutageError } from "../ops/outage-error.ts";
import type { Settings } from "../ops/settings.ts";
import { Connection } from "./connection.ts";
import { dispatch, type CommandServices, type EventPacket } from "./dispatch.ts";
import { enforceSanctions } from "./enforcement.ts";
import { Handshakes } from "./handshakes.ts";
import { identify } from "./identify.ts";
import { NoRoomsAdapter } from "./no-rooms-adapter.ts";
import { terminate, type EngineSocket } from "./transport-guard.ts";

export interface SocketServices extends CommandServices {
  settings: Settings;
  limits: Limits;
}

const [NOTHING, NO_HEADERS] = [Object.freeze({}), Object.freeze([])];
const ignore = (): void => undefined;

export function createSocketServer(): Server {
  return new Server({ serveClient: false, adapter: NoRoomsAdapter });
}

export function openGateway(io: Server, http: HttpServer, services: SocketServices): void {
  const { settings, limits } = services;
  const origins = namedOrigins(settings);
  const logRefusedOrigin = refusedOriginLogger(services.logger);
  const handshakes = new Handshakes();
  io.attach(http, {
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
      const reason = reasonToRefuse(request);
      decide(reason, reason === null);
    },
  });

  function reasonToRefuse(request: IncomingMessage): string | null {
    if (!isAllowedOrigin(request, origins)) {
      logRefusedOrigin(request);
      return "This origin is not allowed.";
    }
    if (services.isDraining()) return "This node is shutting down.";
    const address = limits.addressOf(request);
    if (handshakes.countFrom(address) >= limits.maxHandshakesPerAddress) {
      return "Too many unfinished connections from your address.";
    }
    const hasRoom = io.engine.clientsCount < limits.maxConnections || handshakes.evictFor(address);
    return hasRoom ? null : "The server is full.";
  }

  const connections = new WeakMap<EngineSocket, Connection>();
  io.engine.on("connection", (socket: EngineSocket) => {
    const address = limits.addressOf(socket.request);
    connections.set(socket, new Connection(socket, address, services));
    handshakes.add(socket, address);
    socket.on("close", onClose);
  });
  // Every socket shares these, since a node holds tens of thousands.
  function onDisconnect(this: Socket): void {
    const connection = connections.get(this.conn);
    connection?.close();
    // Nothing else would end a transport whose socket has left.
    this.conn.close();
    handshakes.add(this.conn, connection?.address ?? "");
  }
  function onClose(this: EngineSocket): void {
    connections.get(this)?.close();
    handshakes.delete(this);
  }
  io.on("connection", (socket) => {
    handshakes.finish(socket.conn);
    socket.on("disconnect", onDisconnect);
    forgetHandshake(socket);
  });

  const { sanctions } = services.rooms.context.safeguards;
  enforceSanctions(io, sanctions, (socket) => connections.get(socket.conn));

  // The load token arrives only with the socket, so the address's limit has to wait until here.
  io.use((socket, next) => {
    admit(socket, connections.get(socket.conn), services).then(
      (refused) => {
        if (!refused) {
          next();
          return;
        }
        services.metrics.refused(refused.error.code);
        services.limitSummary.note(connections.get(socket.conn)?.address ?? "", refused.error);
        next(Object.assign(new Error(refused.error.message), { data: refused.error }));
        setImmediate(() => socket.conn.close());
      },
      (error: unknown) => {
        if (!(error instanceof OutageError))
          services.logger.error({ err: error }, "A sign-in failed.");
        // After a closed transport the client tries again, which it would not after a refusal.
        terminate(socket.conn);
        next(new Error("The sign-in could not be checked."));
      },
    );
  });
}

/** Opens the connection and starts serving its commands, or gives the reason not to. */
async function admit(
  socket: Socket,
  connection: Connection | undefined,
  services: SocketServices,
): Promise<Refused | null> {
  const { limits, settings, withDatabase } = services;
  if (!connection?.isHandshaking) return refuse("bad-request", "A connection carries one socket.");
  const isLoadTest = limits.isLoadToken(socket.handshake.auth.loadToken);
  const limiter = limits.limiterFor(socket.request, isLoadTest);
  const identity =
    limiter.chargeConnection() ?? (await identify(socket, settings, withDatabase?.signIns));
  if (!identity.ok) return identity;
  const { player, signIn } = identity.value;
  const { address } = connection;
  const banned = services.rooms.context.safeguards.sanctions.checkBan(player, address);
  if (banned) return banned;
  if (player !== null && !isLoadTest) withDatabase?.addresses.note(player, address);
  const principal = connection.open({
    player,
    accountName: signIn?.account.name,
    limiter,
    isLoadTest,
  });
  if (!principal) return refuse("bad-request", "A connection carries one socket.");
  if (signIn && withDatabase) {
    socket.conn.once(
      "close",
      withDatabase.signIns.watch(signIn, () => signOut(socket)),
    );
  }

  connection.acceptsParts = socket.handshake.auth.parts === "gzip";

  // In place of socket.io's own, which hides the number that a ready-made reply must carry.
  const onevent = (packet: EventPacket): void =>
    void dispatch(services, connection, principal, packet);
  Object.assign(socket, { onevent });
  // An emitter throws an error that nobody listens for, such as a packet that cannot be decoded.
  socket.on("error", ignore);
  return null;
}

/**
 * Nothing reads these again, and a browser's headers take more memory than its game. socket.io's page
 * on memory advises dropping the request. It is emptied too, since a WebSocket's listeners hold it.
 */
function forgetHandshake(socket: Socket): void {
  Object.assign(socket.request, { headers: NOTHING, rawHeaders: NO_HEADERS, url: "" });
  Object.assign(socket.conn, { request: null });
  Object.assign(socket, { handshake: NOTHING });
}

/** A client does not reconnect after the server has disconnected its socket. */
function signOut(socket: Socket): void {
  socket.emit("signed-out", {});
  socket.disconnect();
}
