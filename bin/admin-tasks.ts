/** What each subcommand of `battleship admin` does, and the lines that it prints. */
import { Failure, USAGE_STATUS } from "../client/terminal/failure.ts";
import { line } from "../server/limits/fields.ts";
import { sanctionPlayer } from "../server/moderation/actions.ts";
import { closeRoom, setRoomClosed } from "../server/moderation/closing.ts";
import type { Decision, Records } from "../server/moderation/context.ts";
import { resetPassword, setModerator } from "../server/moderation/roles.ts";
import { describeEnd, lift } from "../server/moderation/sanctions.ts";
import { search } from "../server/moderation/search.ts";
import { findByName, type Subject } from "../server/moderation/subjects.ts";
import { Operator } from "../server/operator.ts";
import { readSettings } from "../server/ops/settings.ts";
import type { Rooms } from "../server/rooms/live/rooms.ts";
import type { Result } from "../shared/core/result.ts";
import { MODERATION_LIMITS, type SearchResults } from "../shared/protocol/moderation.ts";

interface Request {
  text: string;
  reason?: string;
  hours?: string;
}

interface Task {
  operator: Operator;
  text: string;
  decision: Decision;
  hours?: number;
}

const TASKS = {
  grant: onAccount(async ({ decision }, { database }, account) => {
    valueOf(await setModerator(database, decision, account, true));
    return [`${account.name} is a moderator. The console is at /admin.`];
  }),
  revoke: onAccount(async ({ decision }, { database }, account) => {
    valueOf(await setModerator(database, decision, account, false));
    return [`${account.name} is no longer a moderator.`];
  }),
  ban: onAccount(async ({ decision, hours }, records, subject) => {
    const banned = await sanctionPlayer(records, decision, { kind: "ban", subject, hours });
    return [`${subject.name} is banned ${describeEnd(valueOf(banned).sanction.until)}.`];
  }),
  unban: onAccount(async ({ decision }, records, { player, name }) => {
    valueOf(await lift(records, decision, { kind: "ban", subject: player }));
    return [`${name} is no longer banned.`];
  }),
  "reset-password": onAccount(async ({ decision }, { database }, account) => {
    const { password, recoveryCode } = valueOf(await resetPassword(database, decision, account));
    return [
      `${account.name} is signed out everywhere, and has no tokens or passkeys.`,
      `New password: ${password}`,
      `New recovery code: ${recoveryCode}`,
    ];
  }),
  async find({ operator, text }: Task): Promise<string[]> {
    const [records, rooms] = [await operator.records(), await operator.rooms()];
    if (!records && !rooms) throw inMemory();
    if (!line(200).safeParse(text).success) throw usage("Give a code, a link or a name to find.");
    const lines = describeFound(await search({ ...records, rooms: rooms ?? undefined }, text));
    if (lines.length === 0) throw new Failure("Nothing was found.");
    return lines;
  },
  close: onRoom(async ({ decision, text }, rooms, records) => {
    const code = records
      ? valueOf(await closeRoom({ ...records, rooms }, decision, text)).sanction.label
      : valueOf(await setRoomClosed(rooms, undefined, text, true));
    return [`The room ${code} is closed.`];
  }),
  reopen: onRoom(async ({ decision, text }, rooms, records) => {
    const code = valueOf(await setRoomClosed(rooms, records?.database, text, false));
    // It may have been closed for longer than the console lists it.
    if (records) await lift(records, decision, { kind: "room-closure", subject: code });
    return [`The room ${code} can be seen again.`];
  }),
};

export type AdminTask = keyof typeof TASKS;

export async function runAdminTask(
  name: AdminTask,
  { text, reason = "No reason was given.", hours }: Request,
  options: object,
): Promise<string[]> {
  const { reasonCharacters, maxHours } = MODERATION_LIMITS;
  if (!line(reasonCharacters).safeParse(reason).success) {
    throw usage(`--reason must be one line of at most ${reasonCharacters} characters.`);
  }
  const length = hours === undefined ? undefined : Number(/^\d+(\.\d+)?$/.exec(hours)?.[0]);
  if (length !== undefined && !(length > 0 && length <= maxHours)) {
    throw usage(`--hours must be a number above 0 and at most ${maxHours}.`);
  }
  const operator = new Operator(readSettings(options));
  try {
    return await TASKS[name]({
      operator,
      text,
      decision: { moderator: null, reason },
      hours: length,
    });
  } finally {
    await operator.close();
  }
}

function onAccount(
  act: (task: Task, records: Records, account: Subject & { name: string }) => Promise<string[]>,
): (task: Task) => Promise<string[]> {
  return async (task) => {
    const records = await task.operator.records();
    if (!records)
      throw new Failure("These settings give no database on disk. Name one with --database.");
    const account = valueOf(await findByName(records.database, task.text));
    return act(task, records, { ...account, name: account.name ?? "" });
  };
}

function onRoom(
  act: (task: Task, rooms: Rooms, records: Records | null) => Promise<string[]>,
): (task: Task) => Promise<string[]> {
  return async (task) => {
    const rooms = await task.operator.rooms();
    if (!rooms) throw inMemory();
    const text = /\/r\/(\w+)/.exec(task.text)?.[1] ?? task.text;
    return act({ ...task, text }, rooms, await task.operator.records());
  };
}

function describeFound({ rooms, tournaments, players }: SearchResults): string[] {
  const list = (...parts: (string | false)[]): string => parts.filter(Boolean).join(", ");
  return [
    ...rooms.map(({ room, game, phase, listed, isClosed, seats }) => {
      const names = seats.map(({ name, account, isComputer }) =>
        isComputer
          ? "the computer"
          : `${JSON.stringify(name ?? "")} (${account ? "account" : "guest"})`,
      );
      const facts = list(
        phase,
        listed && "listed",
        isClosed && "closed",
        `game ${game} in the log`,
      );
      return `Room ${room}: ${facts}. Players: ${names.join(" and ")}`;
    }),
    ...tournaments.map(({ tournament, title, format, phase, isClosed }) => {
      return `Tournament ${tournament}: ${list(JSON.stringify(title), format, phase, isClosed && "closed")}`;
    }),
    ...players.map(({ name, createdAt, isModerator, sanctions, rooms: open }) => {
      const facts = list(
        `since ${new Date(createdAt).toISOString().slice(0, 10)}`,
        isModerator && "moderator",
        ...sanctions.map(({ kind, until }) => `${kind} ${describeEnd(until)}`),
        open.length > 0 && `in ${open.join(" ")}`,
      );
      return `Account ${name}: ${facts}`;
    }),
  ];
}

function valueOf<T>(result: Result<T>): T {
  if (!result.ok) throw new Failure(result.error.message);
  return result.value;
}

function usage(message: string): Failure {
  return new Failure(message, { status: USAGE_STATUS });
}

function inMemory(): Failure {
  return new Failure(
    "Rooms in a node's memory cannot be reached from a shell. Use the console at /admin.",
  );
}
