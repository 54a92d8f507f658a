/** A bare socket.io client, as an outside program would write one, that records what it is sent. */
import { randomUUID } from "node:crypto";
import { io } from "socket.io-client";
import { onTestFinished } from "vitest";

export const patrolBoatAt = (row, col) => ({ row, col, direction: "E", length: 2 });

/** `secret: null` connects without one. It is closed when the test ends. */
export async function connectPeer(url, { secret = randomUUID(), auth = {}, ...options } = {}) {
  const socket = io(url, {
    transports: ["websocket"],
    auth: { secret: secret ?? undefined, ...auth },
    forceNew: true,
    reconnection: false,
    ...options,
  });
  onTestFinished(() => void socket.disconnect());
  /** Events as `{ type, ...body }`, and replies as `{ type: "reply", ...reply }`, as they came. */
  const received = [];
  const waiting = new Set();
  function record(message) {
    received.push(message);
    for (const wake of waiting) wake();
  }
  socket.onAny((type, body) => record({ type, ...body }));
  const closed = new Promise((resolve) => socket.once("disconnect", resolve));
  await new Promise((resolve, reject) =>
    socket.once("connect", resolve).once("connect_error", reject),
  );

  const peer = {
    secret,
    socket,
    received,
    closed,
    /** The sequenced events. */
    events: () => received.filter((message) => "at" in message),
    send: (command, ...args) =>
      new Promise((resolve) => {
        socket.emit(command, ...args, (reply) => {
          record({ type: "reply", ...reply });
          resolve(reply);
        });
      }),
    async must(command, fields) {
      const reply = await peer.send(command, fields);
      if (!reply.ok) throw new Error(`${command} was refused: ${JSON.stringify(reply.error)}`);
      return reply;
    },
    /** The error's code, or "ok". */
    async codeOf(command, ...args) {
      return (await peer.send(command, ...args)).error?.code ?? "ok";
    },
    /** The first such message from the index `from` on, whether it has come or is still to come. */
    next: (type, test = () => true, from = 0) =>
      new Promise((resolve) => {
        const look = () => {
          const found = received
            .slice(from)
            .find((each) => (type ?? each.type) === each.type && test(each));
          if (!found) return;
          waiting.delete(look);
          resolve(found);
        };
        waiting.add(look);
        look();
      }),
  };
  return peer;
}

/** A hunt in which firing has begun. The three sit on the nodes in turn. */
export async function startHunt(urls, { ships = [patrolBoatAt(0, 0)], rules = {}, ...rest } = {}) {
  const nodes = [urls].flat();
  const [hider, hunter, spectator] = await Promise.all(
    [0, 1, 2].map((index) => connectPeer(nodes[index % nodes.length])),
  );
  const { view } = await hider.must("create", { rules: { preset: "hunt", ...rules }, ...rest });
  const { room } = view;
  if (view.watchable) await spectator.must("watch", { room });
  await hider.must("place", { room, ships });
  await hunter.must("join", { room });
  const fire = (row, col, more = {}) =>
    hunter.send("fire", { room, cells: [{ row, col }], ...more });
  return { room, hider, hunter, spectator, fire };
}
