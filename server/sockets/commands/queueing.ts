/** The commands of quick match. */
import { randomUUID } from "node:crypto";
import { isPreset, PRESETS } from "../../../shared/game/rules.ts";
import { refuse } from "../../../shared/core/result.ts";
import { queueOf } from "../../matchmaking/quick-match.ts";
import { commandKey } from "../../rooms/log/digests.ts";
import type { Handler } from "./call.ts";

const DUELS = Object.entries(PRESETS).flatMap(([name, { mode }]) => (mode === "duel" ? name : []));

export const queue: Handler<"queue"> = async ({ services, session }, { id, preset, name }) => {
  const { player, allowance, isLoadTest } = session;
  if (player === null) return refuse("no-secret");
  if (!isPreset(preset) || !DUELS.includes(preset)) {
    const message = `A quick match is one of ${DUELS.join(", ")}.`;
    return refuse("bad-rules", message, { field: "preset" });
  }
  const ticket = {
    id: commandKey(player, "queue", id ?? randomUUID()),
    player,
    name: name ?? null,
    queue: queueOf(preset, isLoadTest),
  };
  return allowance.newRoom() ?? services.quickMatch.enter(session, ticket);
};

export const unqueue: Handler<"unqueue"> = async ({ services, session }) =>
  session.player === null
    ? refuse("no-secret")
    : services.quickMatch.withdraw(session, session.player);
