/**
 * An SDK client that records what crosses its socket. The SDK hides repeats, gaps and retries from
 * its user, so a record of its callbacks could never show a server's mistake.
 */
import { Manager } from "socket.io-client";
import { vi } from "vitest";
import { connect, newSecret } from "../../../client/sdk/index.ts";
import { playerOf } from "../../../server/rooms/log/digests.ts";

/** `onAttempt` is called as each command is sent, with an attempt that its reply will fill in. */
export function connectRecordingClient(url, { role, onAttempt }) {
  const secret = role === "player" ? newSecret() : undefined;
  const opened = vi.spyOn(Manager.prototype, "socket");
  const client = connect(url, { secret, transports: ["websocket"] });
  const socket = opened.mock.results[0].value;
  opened.mockRestore();

  const recording = {
    player: secret ? playerOf(secret) : null,
    /** Each command sent, retries included. `reply` is null if the connection was lost first. */
    attempts: [],
    /** In order of arrival: `{ view }` for a view in a reply or a message, and `{ event }`. */
    received: [],
    finalView: null,
    /** Whether its `join` was refused because the game had been aborted. */
    isTurnedAway: false,
  };

  /** With `since`, it has only the shots after that `seq`. */
  function recordView({ seq, seats }, since) {
    const shots = seats.map((seat) => seat?.shots ?? []);
    recording.received.push({ view: { seq, shots, since }, at: Date.now() });
  }

  socket.prependAny((type, body) => {
    if (type === "view") recordView(body);
    else if ("seq" in body) recording.received.push({ event: { type, ...body }, at: Date.now() });
  });

  socket.on("disconnect", () => {
    for (const attempt of recording.attempts) attempt.endedAt ??= Date.now();
  });

  const emit = socket.emit.bind(socket);
  socket.emit = (name, ...args) => {
    // These change nothing, and are never repeated.
    if (name === "ping" || name === "part") return emit(name, ...args);
    const [fields, settle] = args;
    const attempt = { name, fields, sentAt: Date.now(), endedAt: null, reply: null };
    recording.attempts.push(attempt);
    emit(name, fields, (reply) => {
      Object.assign(attempt, { endedAt: Date.now(), reply });
      if (reply.view) recordView(reply.view, reply.since);
      settle(reply);
    });
    onAttempt(attempt);
    return socket;
  };
  return { client, recording };
}
