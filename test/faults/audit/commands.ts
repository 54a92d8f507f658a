/** Compares each command that a player sent with the log. */
import { isDeepStrictEqual } from "node:util";
import { commandKey } from "../../../server/rooms/log/digests.ts";
import { isShotFact } from "../../../shared/room/facts.ts";

/** The players send only legal commands, but a time-out or a failover can make one stale. */
const STALE_COMMAND_CODES = [
  "not-your-turn",
  "wrong-phase",
  "already-fired",
  "bad-request",
  "not-seated",
];

export function checkCommands({ game, entries, crashes, report, lossesOf }) {
  const isTimed = entries[0]?.opening.rules.turnSeconds != null;
  let seq = 0;
  const numbered = entries.map((entry) => ({ ...entry, seq: (seq += entry.facts.length) }));
  const sent = new Set();

  for (const { player, attempts } of game.recordings) {
    for (const attempt of attempts) {
      const { name, fields, reply } = attempt;
      const key = commandKey(player, name, fields.id);
      sent.add(key);
      if (!reply || reply.error?.code === "unavailable") continue;
      const takesSeat = name === "create" || name === "join";
      const found = numbered.filter((entry) =>
        takesSeat ? entry.facts.some((fact) => fact.player === player) : entry.key === key,
      );
      const what = `${name} ${JSON.stringify(fields)}`;

      if (!reply.ok) {
        const { code } = reply.error;
        const hasCause =
          entries.length === 0 ||
          (STALE_COMMAND_CODES.includes(code) && (isTimed || crashes.length > 0));
        if (!hasCause) report("once", `${what} was refused with ${code} for no cause`);
        if (!takesSeat && found.length > 0)
          report("once", `${what} was refused, yet is in the log`);
      } else if (name === "watch") {
        continue;
      } else if (found.length === 1) {
        if (!matchesReply(attempt, found[0]))
          report("once", `${what} is stored with another outcome`);
      } else {
        const crash = crashes.find(
          ({ from, to }) => attempt.endedAt >= from && attempt.sentAt <= to,
        );
        if (found.length === 0 && crash) lossesOf(crash).lostShots += reply.results?.length ?? 0;
        else report("once", `${what} was acknowledged, and is in the log ${found.length} times`);
      }
    }
  }
  for (const { key } of entries) {
    if (key !== null && !sent.has(key)) report("once", `nobody sent the command ${key}`);
  }
}

function matchesReply({ name, fields, reply }, { facts, seq }) {
  if (name === "place") return isDeepStrictEqual(facts[0].ships, reply.ships);
  if (name !== "fire") return true;
  const stored = facts.filter(isShotFact).map(({ type, row, col }) => ({ type, row, col }));
  const replied = reply.results.map((type, index) => ({ type, ...fields.cells[index] }));
  return seq === reply.seq && isDeepStrictEqual(stored, replied);
}
