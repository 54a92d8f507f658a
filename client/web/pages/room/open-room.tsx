/** A followed room: chooses the screen for its phase, and says why if it cannot be followed. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { mustPlace } from "../../../../shared/summary/due.ts";
import { BattleshipError, type View } from "../../../sdk/index.ts";
import { ErrorPage, Loading, PendingCode } from "../../components/notices.tsx";
import { describeError } from "../../components/refusals.ts";
import { useImport } from "../../components/use-import.ts";
import type { Placing } from "../../features/placing/placing.tsx";
import { Playing } from "../../features/playing/playing.tsx";
import type { ReplayLoaders, Result } from "../../features/result/result.tsx";
import { useObservations } from "../../features/result/use-observations.ts";
import { t } from "../../i18n/format.ts";
import { api } from "../../state/session.ts";
import { useRoom, type Role, type RoomProps } from "../../state/use-room.ts";
import { FullRoom } from "./full-room.tsx";
import { RoomLayout } from "./room-layout.tsx";

const loadPlacing = (): Promise<typeof Placing> =>
  import("../../features/placing/placing.tsx").then((module) => module.Placing);
const loadResult = (): Promise<typeof Result> =>
  import("../../features/result/result.tsx").then((module) => module.Result);

const REPLAY_LOADERS: ReplayLoaders = {
  replay: async () => (await import("../../features/replay/replay.tsx")).Replay,
  review: async () => (await import("../../features/review/review.tsx")).Review,
};

export function OpenRoom({ code, as }: { code: string; as: Role }): VNode {
  const following = useRoom(code, as);
  useObservations(following.state === "open" ? following.room : null);
  if (following.state === "opening") return <Loading />;
  if (following.state === "failed") return <Refusal code={code} error={following.error} />;

  return <RoomScreen key={following.room.code} room={following.room} view={following.view} />;
}

function RoomScreen({ room, view }: RoomProps): VNode {
  const placing = useImport(mustPlace(view) ? loadPlacing : null);
  // Fetched as firing begins, so that the result needs no download when the game ends.
  const result = useImport(view.phase === "placing" ? null : loadResult);

  function chooseScreen(): [name: string, content: VNode] {
    if (view.phase === "ended") {
      return result.state === "ready"
        ? ["result", <result.value room={room} view={view} loaders={REPLAY_LOADERS} />]
        : [result.state, <PendingCode state={result.state} />];
    }
    if (!mustPlace(view)) return ["playing", <Playing room={room} view={view} />];
    return placing.state === "ready"
      ? ["placing", <placing.value room={room} view={view} />]
      : [placing.state, <PendingCode state={placing.state} />];
  }

  const [screen, content] = chooseScreen();
  return (
    <RoomLayout room={room} view={view} screen={screen}>
      {content}
    </RoomLayout>
  );
}

function Refusal({ code, error }: { code: string; error: Error }): VNode {
  const cause = error instanceof BattleshipError ? error.code : null;
  if (cause === "no-such-room")
    return <ErrorPage title={t("entry.noSuchRoom")} text={describeError(error)} />;
  if (cause === "room-full") return <SeatTaken code={code} />;
  return <ErrorPage title={t("entry.failed")} text={describeError(error)} />;
}

/** What a full room offers depends on whether it can be watched. */
function SeatTaken({ code }: { code: string }): VNode {
  const [view, setView] = useState<View | null>();
  useEffect(() => {
    void api.view(code).then((seen) => setView(seen.ok ? seen.value : null));
  }, [code]);
  return view === undefined ? <Loading /> : <FullRoom code={code} view={view} />;
}
