/** A followed room: chooses the screen for its phase, and says why if it cannot be followed. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { roomPath } from "../../../../shared/protocol/room-link.ts";
import { mustPlace } from "../../../../shared/summary/due.ts";
import { BattleshipError } from "../../../sdk/index.ts";
import { ErrorPage, Loading, PendingCode } from "../../components/notices.tsx";
import { describeError } from "../../components/refusals.ts";
import { useImport } from "../../components/use-import.ts";
import type { Placing } from "../../features/placing/placing.tsx";
import type * as Playing from "../../features/playing/playing.tsx";
import type * as Ratings from "../../features/ratings/ratings.tsx";
import type { ReplayLoaders, Result } from "../../features/result/result.tsx";
import { useObservations } from "../../features/result/use-observations.ts";
import type * as Watching from "../../features/watching/watching.tsx";
import { t } from "../../i18n/format.ts";
import { isLocal } from "../../state/local-games.ts";
import { isSeatLost, status } from "../../state/session.ts";
import { useRoom, type Role, type RoomProps } from "../../state/use-room.ts";
import { RoomLayout } from "./room-layout.tsx";
import type * as TournamentGame from "./tournament-game.tsx";

const loadPlacing = (): Promise<typeof Placing> =>
  import("../../features/placing/placing.tsx").then((module) => module.Placing);
const loadPlaying = (): Promise<typeof Playing> => import("../../features/playing/playing.tsx");
const loadResult = (): Promise<typeof Result> =>
  import("../../features/result/result.tsx").then((module) => module.Result);
const loadWatching = (): Promise<typeof Watching> => import("../../features/watching/watching.tsx");
const loadRatings = (): Promise<typeof Ratings> => import("../../features/ratings/ratings.tsx");
const loadTournament = (): Promise<typeof TournamentGame> => import("./tournament-game.tsx");
const loadFairness = (): Promise<unknown> => import("../../features/result/fairness.tsx");

/** The playing screen is fetched while the fleet is being placed, but not before that can begin. */
const PREFETCH_AFTER_MS = 3000;

const REPLAY_LOADERS: ReplayLoaders = {
  replay: async () => (await import("../../features/replay/replay.tsx")).Replay,
  review: async () => (await import("../../features/review/review.tsx")).Review,
};

interface OpenRoomProps {
  code: string;
  as: Role;
  /** The tab's seat has turned out not to be its own. */
  onNoSeat?: () => void;
}

export function OpenRoom(props: OpenRoomProps): VNode {
  const [attempt, setAttempt] = useState(0);
  return <FollowedRoom key={attempt} {...props} onRetry={() => setAttempt(attempt + 1)} />;
}

function FollowedRoom({
  code,
  as,
  onNoSeat,
  onRetry,
}: OpenRoomProps & { onRetry: () => void }): VNode {
  const following = useRoom(code, as);
  useObservations(following.state === "open" ? following.room : null);
  const hasNoSeat = following.state === "failed" && meansNoSeat(following.error);
  useEffect(() => {
    if (hasNoSeat) onNoSeat?.();
  }, [hasNoSeat]);

  if (following.state === "opening" || hasNoSeat) return <Loading />;
  if (following.state === "failed")
    return <Refusal code={code} error={following.error} onRetry={onRetry} />;
  return <RoomScreen key={following.room.code} room={following.room} view={following.view} />;
}

/** `bar` is shown above the players. */
export function RoomScreen({ room, view, bar }: RoomProps & { bar?: VNode }): VNode {
  const placing = useImport(mustPlace(view) ? loadPlacing : null);
  const playing = useImport(view.phase === "ended" || mustPlace(view) ? null : loadPlaying);
  // A download that fails is not repeated, so none is begun early while the server is away.
  const isOnline = status.value === "online";
  useEffect(() => {
    if (placing.state !== "ready" || !isOnline) return;
    // A failure shows when the screen is needed.
    const timer = setTimeout(() => void loadPlaying().catch(() => null), PREFETCH_AFTER_MS);
    return () => clearTimeout(timer);
  }, [placing.state, isOnline]);
  // Fetched as firing begins, so that the result needs no download when the game ends.
  // A page that opens during firing shows the game first.
  const [mayPrefetch, setMayPrefetch] = useState(view.phase === "placing");
  useEffect(() => {
    if (playing.state !== "ready") return;
    const timer = setTimeout(() => setMayPrefetch(true), PREFETCH_AFTER_MS);
    return () => clearTimeout(timer);
  }, [playing.state]);
  const isPrefetching = mayPrefetch && isOnline && view.phase === "firing";
  const result = useImport(isPrefetching || view.phase === "ended" ? loadResult : null);
  useImport(isPrefetching && !isLocal(view) ? loadFairness : null);
  const loadedRatings = useImport(view.rated ? loadRatings : null);
  const ratings = loadedRatings.state === "ready" ? loadedRatings.value : undefined;
  const loadedTournament = useImport(view.tournament ? loadTournament : null);
  const tournament = loadedTournament.state === "ready" ? loadedTournament.value : undefined;
  const watching = useImport(view.you === null && view.phase === "firing" ? loadWatching : null);
  const Spectator = watching.state === "ready" ? watching.value.Watching : undefined;

  function chooseScreen(): [name: string, content: VNode] {
    if (view.phase === "ended") {
      const { state } = loadedTournament;
      if (view.tournament && !tournament) return [state, <PendingCode state={state} />];
      return result.state === "ready"
        ? [
            "result",
            <result.value room={room} view={view} loaders={REPLAY_LOADERS} tournament={tournament}>
              {ratings && <ratings.RatingChanges view={view} />}
            </result.value>,
          ]
        : [result.state, <PendingCode state={result.state} />];
    }
    if (!mustPlace(view)) {
      return playing.state === "ready"
        ? ["playing", <playing.value.Playing room={room} view={view} Spectator={Spectator} />]
        : [playing.state, <PendingCode state={playing.state} />];
    }
    return placing.state === "ready"
      ? ["placing", <placing.value room={room} view={view} />]
      : [placing.state, <PendingCode state={placing.state} />];
  }

  const [screen, content] = chooseScreen();
  return (
    <RoomLayout
      room={room}
      view={view}
      screen={screen}
      SeatRating={ratings?.SeatRating}
      describeShot={playing.state === "ready" ? playing.value.describeShotEvent : undefined}
      bar={tournament ? <tournament.TournamentBar view={view} /> : bar}
    >
      {content}
    </RoomLayout>
  );
}

function meansNoSeat(error: Error): boolean {
  const code = error instanceof BattleshipError ? error.code : null;
  return code === "room-full" || code === "not-seated" || isSeatLost(error);
}

function Refusal({
  code,
  error,
  onRetry,
}: {
  code: string;
  error: Error;
  onRetry: () => void;
}): VNode {
  const cause = error instanceof BattleshipError ? error.code : null;
  if (cause === "no-such-room")
    return <ErrorPage title={t("entry.noSuchRoom")} text={describeError(error)} />;
  return (
    <ErrorPage title={t("entry.failed")} text={describeError(error)}>
      {cause === "no-spectators" ? (
        <a href={roomPath(code)} class="button primary">
          {t("entry.asPlayer")}
        </a>
      ) : (
        <button class="primary" onClick={onRetry}>
          {t("common.tryAgain")}
        </button>
      )}
    </ErrorPage>
  );
}
