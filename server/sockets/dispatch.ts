/** Turns whatever a socket sends into exactly one reply. Nothing that it sends can throw from here. */
import { refuse, type Result } from "../../shared/core/result.ts";
import type { Services } from "../services.ts";
import { StoreError } from "../store/store.ts";
import type { Call, Handler } from "./commands/call.ts";
import { create, join, leave, watch } from "./commands/following.ts";
import { fire, peek, place, resign } from "./commands/playing.ts";
import { queue, unqueue } from "./commands/queueing.ts";
import { chat, record, rematch } from "./commands/talking.ts";
import { isKnownCommand, readFields, type KnownCommand } from "./schemas.ts";
import type { Session } from "./session.ts";

const HANDLERS: { [Name in KnownCommand]: Handler<Name> } = {
  create,
  join,
  watch,
  leave,
  place,
  fire,
  resign,
  rematch,
  chat,
  peek,
  record,
  queue,
  unqueue,
};

/** An event as socket.io has decoded it. It has an `id` if the client awaits a reply. */
export interface EventPacket {
  id?: number;
  data?: unknown[];
}

export async function dispatch(
  services: Services,
  session: Session,
  { id, data: [command, ...args] = [] }: EventPacket,
): Promise<void> {
  if (id === undefined) return;
  let answered = false;
  const answer: Call["answer"] = (result) => {
    if (answered) return result;
    answered = true;
    if (!result.ok) services.metrics.refused(result.error.code);
    session.reply(id, result.ok ? { ok: true, ...result.value } : result);
    return result;
  };

  try {
    const refused = services.isDraining() ? refuse("unavailable") : session.allowance.command();
    if (refused) answer(refused);
    else if (!isKnownCommand(command)) answer(refuse("bad-request", "There is no such command."));
    else answer(await handle({ services, session, answer }, command, args));
  } catch (error) {
    if (!(error instanceof StoreError)) services.logger.error({ err: error }, "A command failed.");
    answer(refuse("unavailable"));
  }
}

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it ties the fields to their handler
function handle<Name extends KnownCommand>(
  call: Call,
  command: Name,
  args: unknown[],
): Promise<Result<object>> | Result<object> {
  const fields = readFields(command, args);
  return fields.ok ? HANDLERS[command](call, fields.value) : fields;
}
