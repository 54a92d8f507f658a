/** What the node that stores a room's opening or its end does about it. */
import type { Fact } from "../../../shared/room/facts.ts";
import { resultOf } from "../../../shared/room/tournament-game.ts";
import type { Draft } from "../log/replica.ts";
import type { LiveRoom } from "./live-room.ts";

const isEnding = ({ type }: Fact): boolean => type === "ended";

/** A room's code is an invitation, so the log has the game's id in its place. */
export function noteMilestones({ replica: { log }, context }: LiveRoom, draft: Draft): void {
  const hasEnded = draft.facts.some(isEnding);
  if (!log || (!draft.opening && !hasEnded)) return;
  const { logger, metrics, safeguards } = context;
  const { id: game, state } = log;
  const { origin, rules, listed, reason, abortCause, disposable } = state;
  const level = disposable ? "debug" : "info";
  if (draft.opening) {
    logger[level]({ game, origin, mode: rules.mode, size: rules.size, listed }, "A room opened.");
  }
  if (!hasEnded || reason === null) return;
  const seconds = Math.round((log.at - log.openedAt) / 1000);
  logger[level]({ game, reason, cause: abortCause ?? undefined, seconds }, "A game ended.");
  metrics.gameEnded(reason);
  if (origin !== "quick-match" || disposable) return;
  for (const seat of resultOf(state)?.absent ?? []) {
    const player = state.seats[seat]?.player;
    if (player) safeguards.restrictions.noteAbandonment(player, state.code);
  }
}
