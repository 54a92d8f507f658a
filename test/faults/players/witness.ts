/**
 * An SDK client that records what crosses its socket. The SDK hides repeats, gaps and retries from
 * its user, so a record of its callbacks could never show a server's mistake.
 */
import { Manager } from "socket.io-client";
import { vi } from "vitest";
import { connect, newSecret } from "../../../client/sdk/index.ts";
import { playerOf } from "../../../server/rooms/log/digests.ts";

/** `onAttempt` is called as each command leaves, with the record that its reply will complete. */
export function connectWitness(url, { plays, onAttempt }) {
  const secret = plays ? newSecret() : undefined;
  const opened = vi.spyOn(Manager.prototype, "socket");
  const client = connect(url, { secret, transports: ["websocket"] });
  const socket = opened.mock.results[0].value;
  opened.mockRestore();

  const record = {
    player: secret ? playerOf(secret) : null,
    /** Each sending of a command. `reply` is null if the connection was lost first. */
    attempts: [],
    /** In order of arrival: `{ view }` wherever one was given, and `{ event }`. */
    heard: [],
    finalView: null,
  };

  socket.prependAny((type, body) => {
    if (type === "view") record.heard.push({ view: { seq: body.seq }, at: Date.now() });
    else if ("seq" in body) record.heard.push({ event: { type, ...body }, at: Date.now() });
  });

  const emit = socket.emit.bind(socket);
  socket.emit = (name, fields, settle) => {
    const attempt = { name, fields, sentAt: Date.now(), endedAt: null, reply: null };
    record.attempts.push(attempt);
    emit(name, fields, (error, reply) => {
      Object.assign(attempt, { endedAt: Date.now(), reply: error ? null : reply });
      if (reply?.view) record.heard.push({ view: { seq: reply.view.seq }, at: Date.now() });
      settle(error, reply);
    });
    onAttempt(attempt);
    return socket;
  };
  return { client, record };
}
