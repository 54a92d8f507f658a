/** SDK clients for tests, which are closed when the test ends. */
import { onTestFinished } from "vitest";
import { connect, newSecret } from "../../../client/sdk/index.ts";
import { startSocketServer } from "../../support/socket-server.ts";

/** `statuses` holds every status that the client has announced. */
export function newClient(url, options = {}) {
  const client = connect(url, { secret: newSecret(), ...options });
  onTestFinished(() => client.close());
  const statuses = [];
  client.onStatus((status) => statuses.push(status));
  return Object.assign(client, { statuses });
}

export const untilStatus = (client, wanted) =>
  new Promise((resolve) => client.onStatus((status) => status === wanted && resolve(status)));

export const ROOM = "ABCD2345";

export const viewReply = (rules = {}) => ({
  ok: true,
  view: { room: ROOM, seq: 1, you: 0, now: 0, phase: "firing", rules, chat: [], seats: [] },
});

/** A server that passes each command to `answer(name, fields, reply)`, and lists it in `commands`. */
export async function startScriptedServer(answer) {
  const { server, url } = await startSocketServer();
  const commands = [];
  server.on("connection", (socket) =>
    socket.onAny((name, fields, reply) => {
      commands.push({ name, ...fields });
      answer(name, fields, reply);
    }),
  );
  return { server, url, commands, count: (name) => commands.filter((c) => c.name === name).length };
}
