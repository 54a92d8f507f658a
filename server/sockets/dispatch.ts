/** Turns whatever a socket sends into exactly one reply. Nothing that it sends can throw from here. */
import type { Logger } from "pino";
import { refuse, type Refused, type Result } from "../../shared/core/result.ts";
import type { SignIns } from "../accounts/sign-ins.ts";
import type { LimitSummary } from "../limits/limit-summary.ts";
import type { Overload } from "../limits/overload.ts";
import type { QuickMatch } from "../matchmaking/quick-match.ts";
import type { ModerationContext } from "../moderation/context.ts";
import type { Inboxes } from "../notifications/inboxes.ts";
import type { Metrics } from "../ops/metrics.ts";
import { OutageError } from "../ops/outage-error.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import type { Principal } from "../rooms/principal.ts";
import { HANDLERS } from "./commands.ts";
import type { Connection } from "./connection.ts";
import type { Call } from "./handler.ts";
import { isKnownCommand, readFields, type KnownCommand } from "./schemas.ts";

export interface CommandServices {
  logger: Logger;
  metrics: Metrics;
  limitSummary: LimitSummary;
  overload: Overload;
  rooms: Rooms;
  quickMatch: QuickMatch;
  /** Absent on a server without a database. */
  withDatabase?: ModerationContext & { signIns: SignIns; inboxes: Inboxes };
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
  const { rooms, quickMatch, logger, withDatabase: moderation } = services;
  const { database, tournaments } = moderation ?? {};
  const startedAt = performance.now();
  let hasReplied = false;
  const reply: Call["reply"] = (result) => {
    if (hasReplied) return;
    hasReplied = true;
    connection.reply(id, result.ok ? { ok: true, ...result.value } : result);
    observe(services, connection, { command, result, ms: performance.now() - startedAt });
  };

  try {
    const verdict = services.isDraining()
      ? refuse("unavailable")
      : (principal.limiter.chargeCommand() ??
        (connection.isNewcomer ? admit(services.overload, command) : null));
    const refused = verdict instanceof Promise ? await verdict : verdict;
    if (refused) reply(refused);
    else if (!isKnownCommand(command)) reply(refuse("bad-request", "There is no such command."));
    else
      reply(
        await handle(
          { rooms, quickMatch, database, tournaments, moderation, connection, principal, reply },
          command,
          args,
        ),
      );
  } catch (error) {
    if (!(error instanceof OutageError)) logger.error({ err: error }, "A command failed.");
    reply(refuse("unavailable"));
  }
}

/** Under overload, players come before spectators, and running games before new ones. */
function admit(overload: Overload, command: unknown): Promise<Refused | null> | Refused | null {
  if (command === "join") overload.notePlayer();
  if (command === "watch") return overload.admitSpectator();
  const startsGame = command === "create" || command === "queue" || command === "tournament:create";
  return startsGame ? overload.admitNewcomer() : null;
}

/** Nothing that a client has sent is logged or counted as it came. */
function observe(
  { metrics, logger, limitSummary }: CommandServices,
  { address }: Connection,
  { command: sent, result, ms }: { command: unknown; result: Result<object>; ms: number },
): void {
  const command = isKnownCommand(sent) ? sent : "unknown";
  const refusal = result.ok ? undefined : result.error;
  metrics.answered(command, ms);
  if (refusal) {
    metrics.refused(refusal.code);
    limitSummary.note(address, refusal);
  }
  if (!logger.isLevelEnabled("debug")) return;
  const line = {
    command,
    ms: Math.round(ms),
    refusal: refusal?.code,
    cause: refusal?.details?.cause,
  };
  logger.debug(line, refusal ? "A command was refused." : "A command was answered.");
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
