/** Turns whatever a socket sends into exactly one reply. Nothing that it sends can throw from here. */
import type { Logger } from "pino";
import { refuse, type Result } from "../../shared/core/result.ts";
import type { SignIns } from "../accounts/sign-ins.ts";
import type { Database } from "../database/database.ts";
import type { QuickMatch } from "../matchmaking/quick-match.ts";
import type { Inboxes } from "../notifications/inboxes.ts";
import type { Metrics } from "../ops/metrics.ts";
import { OutageError } from "../ops/outage-error.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import type { Principal } from "../rooms/principal.ts";
import type { Tournaments } from "../tournaments/tournaments.ts";
import { HANDLERS } from "./commands.ts";
import type { Connection } from "./connection.ts";
import type { Call } from "./handler.ts";
import { isKnownCommand, readFields, type KnownCommand } from "./schemas.ts";

export interface CommandServices {
  logger: Logger;
  metrics: Metrics;
  rooms: Rooms;
  quickMatch: QuickMatch;
  /** Absent on a server without a database. */
  withDatabase?: {
    database: Database;
    signIns: SignIns;
    inboxes: Inboxes;
    tournaments: Tournaments;
  };
  isDraining(): boolean;
}

/** An event as socket.io has decoded it. It has an `id` if the client awaits a reply. */
export interface EventPacket {
  id?: number;
  data?: unknown[];
}

export async function dispatch(
  services: CommandServices,
  connection: Connection,
  principal: Principal,
  { id, data: [command, ...args] = [] }: EventPacket,
): Promise<void> {
  if (id === undefined) {
    if (command === "part") connection.sendNextPart();
    return;
  }
  const { rooms, quickMatch, metrics, logger } = services;
  const { database, tournaments } = services.withDatabase ?? {};
  let hasReplied = false;
  const reply: Call["reply"] = (result) => {
    if (hasReplied) return;
    hasReplied = true;
    if (!result.ok) metrics.refused(result.error.code);
    connection.reply(id, result.ok ? { ok: true, ...result.value } : result);
  };

  try {
    const refused = services.isDraining()
      ? refuse("unavailable")
      : principal.limiter.chargeCommand();
    if (refused) reply(refused);
    else if (!isKnownCommand(command)) reply(refuse("bad-request", "There is no such command."));
    else
      reply(
        await handle(
          { rooms, quickMatch, database, tournaments, connection, principal, reply },
          command,
          args,
        ),
      );
  } catch (error) {
    if (!(error instanceof OutageError)) logger.error({ err: error }, "A command failed.");
    reply(refuse("unavailable"));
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
