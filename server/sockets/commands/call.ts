/** What a command's handler is given, and the steps that all handlers share. */
import type { ReplyOf } from "../../../shared/protocol/commands.ts";
import { refuse, type Result } from "../../../shared/core/result.ts";
import { readRoomCode } from "../../../shared/protocol/room-code.ts";
import { decide, type Command } from "../../../shared/room/decide.ts";
import type { Fact } from "../../../shared/room/facts.ts";
import { seatOf } from "../../../shared/room/state.ts";
import { secureRandom } from "../../rooms/secure-random.ts";
import { commandKey } from "../../rooms/log/digests.ts";
import type { LiveRoom, Outcome } from "../../rooms/live-room.ts";
import type { Services } from "../../services.ts";
import type { Fields, KnownCommand } from "../schemas.ts";
import type { Session } from "../session.ts";

export interface Call {
  services: Services;
  session: Session;
  /** Replies at once, for a reply that must precede the room's next event. Only the first counts. */
  answer: <T extends object>(result: Result<T>) => Result<T>;
}

export type Handler<Name extends KnownCommand> = (
  call: Call,
  fields: Fields<Name>,
) => Promise<Result<ReplyOf<Name>>>;

/** Runs a job in the room that a person named, and counts a wrong code against their address. */
export function inRoom<T>(
  { services, session }: Call,
  typedCode: string,
  job: (room: LiveRoom) => Promise<Result<T>>,
): Promise<Result<T>> {
  const code = readRoomCode(typedCode);
  if (code === null) return Promise.resolve(refuse("no-such-room"));
  if (session.followed.has(code)) return services.rooms.run(code, job);

  const { allowance, player } = session;
  return services.rooms.run(code, async (room) => {
    // Looked up before the allowance is asked, or a burst of guesses would all pass it at once.
    const state = await room.load();
    // An address that is out of guesses learns nothing, but its players still reach their seats.
    const isSeated = state !== null && player !== null && seatOf(state, player) !== null;
    return (isSeated ? null : allowance.guess(state !== null)) ?? job(room);
  });
}

/** Decides and stores a player's command, and builds its reply while the room is still as it left it. */
export function play<T>(
  call: Call,
  { room: code, id }: { room: string; id?: string },
  command: Command,
  replyTo: (outcome: Outcome, player: string, room: LiveRoom) => Result<T>,
): Promise<Result<T>> {
  const { player, allowance } = call.session;
  if (player === null) return Promise.resolve(refuse("no-secret"));
  const key = id === undefined ? null : commandKey(player, command.type, id);
  return inRoom(call, code, async (room) => {
    const outcome = await room.commit(key, (state) => {
      const decision = (): Result<Fact[]> => decide(state, player, command, secureRandom);
      // Only a fleet can take long to decide on.
      if (command.type !== "place") return decision();
      return allowance.overtime() ?? allowance.timed(decision);
    });
    return outcome.ok ? replyTo(outcome.value, player, room) : outcome;
  });
}
