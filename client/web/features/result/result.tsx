/** The screen of an ended game: its result, the fairness verdict, and the fleets or their replay. */
import "./result.css";
import type { ComponentChildren, FunctionComponent, VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useRef, useState } from "preact/hooks";
import type { View } from "../../../sdk/index.ts";
import { Fleets } from "../../components/fleets/fleets.tsx";
import { Problem } from "../../components/notices.tsx";
import type { ReplayProps } from "../../components/replay/timeline.ts";
import { saveJson } from "../../components/save-json.ts";
import { useAction } from "../../components/use-action.ts";
import { useImport } from "../../components/use-import.ts";
import { t } from "../../i18n/format.ts";
import { rich } from "../../i18n/rich.ts";
import { isLocal } from "../../state/local-games.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon, type IconName } from "../../ui/icon.tsx";
import { ResultEmblem } from "./emblem.tsx";
import { LazyFairness } from "./lazy-fairness.tsx";
import { describeOutcome, type ResultText } from "./outcome.ts";
import { Rematch, useFollowRematch } from "./rematch.tsx";
import { Rounds } from "./rounds.tsx";
import { useRound } from "./use-round.ts";

type ReplayKind = "replay" | "review";

/** The page supplies these, since one feature does not import another. */
export type ReplayLoaders = Record<ReplayKind, () => Promise<FunctionComponent<ReplayProps>>>;

interface ResultProps extends RoomProps {
  loaders: ReplayLoaders;
  /** For a tournament's game, which has other endings and no rematch. */
  tournament?: {
    describeResult: (view: View) => ResultText | null;
    NextStep: FunctionComponent<{ view: View; isReplaying: boolean }>;
  };
  /** Shown under the result. */
  children?: ComponentChildren;
}

export function Result({ room, view, loaders, tournament, children }: ResultProps): VNode {
  const search = useRound(view);
  const round = search?.state === "ready" ? search.found : null;
  const { mood, label, title, detail } =
    tournament?.describeResult(view) ?? describeOutcome(view, round);
  const words = useRef<HTMLDivElement>(null);
  const hasShots = view.seats.some((seat) => seat?.shots.length);
  const { query } = useLocation();
  const asked = (["replay", "review"] as const).find((kind) => kind in query && hasShots);
  const [open, setOpen] = useState<ReplayKind | null>(view.sealed ? null : (asked ?? null));
  const [position, setPosition] = useState(0);
  const loaded = useImport(open && loaders[open]);
  const download = useAction();
  const wasFought = hasShots || (mood !== "called-off" && view.reason !== "aborted");
  const Replay = loaded.state === "ready" ? loaded.value : null;
  useFollowRematch(view, open !== null);
  // The game may end while the page is scrolled to a board or to the chat.
  useEffect(() => {
    if (open === null) words.current?.scrollIntoView({ block: "nearest" });
  }, [title]);

  function toggle(kind: ReplayKind, icon: IconName, name: string): VNode {
    const isLoading = open === kind && loaded.state === "loading";
    return (
      <button
        aria-pressed={open === kind}
        aria-busy={isLoading}
        onClick={() => setOpen(open === kind ? null : kind)}
      >
        <Icon name={isLoading ? "clock" : icon} />
        {name}
      </button>
    );
  }

  return (
    <>
      <div class="result" data-mood={mood}>
        <ResultEmblem mood={mood} />
        <div ref={words} class="result-words" role="status">
          <p class="label">{label}</p>
          <h1>{title}</h1>
          <p>{detail}</p>
        </div>
        {tournament ? (
          <tournament.NextStep view={view} isReplaying={open !== null} />
        ) : (
          <Rematch room={room} view={view} />
        )}
        {search && !tournament && <Rounds view={view} search={search} />}
        {children}
      </div>
      {!view.sealed && (
        <div class="result-tools">
          {!isLocal(view) && <LazyFairness room={room} view={view} />}
          {wasFought && (
            <div class="row">
              {hasShots && toggle("replay", "play", t("result.replay"))}
              {hasShots && toggle("review", "target", t("review.title"))}
              <button
                aria-label={t("result.downloadLabel")}
                aria-disabled={download.busy}
                onClick={() => download.run(async () => saveJson(room.code, await room.record()))}
              >
                <Icon name="download" />
                <span>
                  {rich("result.download", {
                    optional: (text) => <span class="result-aside">{text}</span>,
                  })}
                </span>
              </button>
            </div>
          )}
        </div>
      )}
      <Problem text={download.problem} />
      {open && loaded.state === "failed" && (
        <div class="row">
          <Problem text={t("result.loadFailed", { kind: open })} />
          <button onClick={() => location.reload()}>{t("common.reload")}</button>
        </div>
      )}
      {Replay ? (
        <Replay view={view} position={position} onSeek={setPosition} />
      ) : (
        wasFought && <Fleets view={view} />
      )}
    </>
  );
}
