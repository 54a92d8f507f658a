/** A rated room's ratings: each player's during the game, and the changes after it. */
import "./ratings.css";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { LIMITS } from "../../../../shared/core/limits.ts";
import { presetOf } from "../../../../shared/game/rules.ts";
import type { PlayerRating, Profile } from "../../../../shared/protocol/history.ts";
import { shooters } from "../../../../shared/summary/players.ts";
import { requestJson } from "../../../sdk/http.ts";
import type { Seat, View } from "../../../sdk/index.ts";
import { SeatName } from "../../components/player-name.tsx";
import { Rating, RatingDifference } from "../../components/rating.tsx";
import { describeRefusal } from "../../components/refusals.ts";
import { t } from "../../i18n/format.ts";
import { changesOf, type Changes } from "./rating-changes.ts";

/** For the players' bar. It is left out while it is not known. */
export function SeatRating({ view, seat }: { view: View; seat: Seat }): VNode | null {
  const [before, setBefore] = useState<PlayerRating | null>(null);
  const [answer] = useChanges(view);
  const name = view.seats[seat]?.account ? view.seats[seat].name : null;
  useEffect(() => {
    if (name && view.phase !== "ended") void ratingOf(view, name).then(setBefore);
  }, [name]);
  const change = answer?.ok ? answer.value.changes[seat] : null;
  const shown = change ? { rating: change.after, provisional: change.provisional } : before;
  if (!name || !shown) return null;
  return (
    <span class="seat-rating">
      <span class="visually-hidden">{t("rating.rating")} </span>
      <Rating {...shown} />{" "}
    </span>
  );
}

/** For the result. */
export function RatingChanges({ view }: { view: View }): VNode {
  const [answer, askAgain] = useChanges(view);
  const changes = answer?.ok ? answer.value.changes : [];
  return (
    <div class="rating-changes" role="status" aria-label={t("rating.changes")}>
      <span class="label">{t("rating.rated")}</span>
      {shooters(view).map((seat) => {
        const change = changes[seat];
        return (
          change && (
            <p key={seat}>
              <SeatName room={view} seat={seat} />{" "}
              <span>
                <Rating rating={change.after} provisional={change.provisional} />{" "}
                <RatingDifference {...change} />
              </span>
            </p>
          )
        );
      })}
      {!changes.some(Boolean) && <p class="muted">{explainNoChange(view, answer)}</p>}
      {answer?.ok === false && <button onClick={askAgain}>{t("common.tryAgain")}</button>}
    </div>
  );
}

function explainNoChange({ winner, seats }: View, answer: Changes | null): string {
  if (winner === null) return t("rating.undecided");
  if (!answer) return t("rating.pending");
  if (!answer.ok) return describeRefusal(answer.error);
  if (seats.some((seat) => !seat?.account)) return t("rating.erased");
  return t("rating.capped", { limit: LIMITS.ratedGamesPerPairPerDay });
}

function useChanges({ room, winner }: View): [answer: Changes | null, askAgain: () => void] {
  const [answer, setAnswer] = useState<Changes | null>(null);
  function ask(): void {
    setAnswer(null);
    if (winner !== null) void changesOf(room).then(setAnswer);
  }
  useEffect(ask, [room, winner]);
  return [answer, ask];
}

async function ratingOf({ rules, previous }: View, name: string): Promise<PlayerRating | null> {
  const preset = presetOf(rules);
  if (preset === null || preset === "hunt") return null;
  // A rematch can begin before the game before it has been rated.
  if (previous !== null) await changesOf(previous);
  const profile = await requestJson<Profile>(`/api/players/${encodeURIComponent(name)}`);
  return profile.ok ? profile.value.ratings[preset] : null;
}
