/** A game that runs on this device, on the same screens as a room of the server. */
import "./game.css";
import type { FunctionComponent, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { ErrorPage } from "../../components/notices.tsx";
import { awaitRematch } from "../../features/result/rematch-redirect.ts";
import { t } from "../../i18n/format.ts";
import { localRecords } from "../../state/local-games.ts";
import { LocalSession } from "../../state/local/local-session.ts";
import { loadGame, MAX_LOCAL_GAMES, type Unreadable } from "../../state/local/store.ts";
import { StoredGame } from "../../state/local/stored-game.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { HandOver, PassButton } from "./hand-over.tsx";
import { switchZoomTo } from "./seat-zoom.ts";

/** The router supplies it, since one page does not import another. */
export interface RoomScreenSlot {
  RoomScreen: FunctionComponent<RoomProps & { bar?: VNode }>;
}

export function LocalGame({ code, RoomScreen }: RoomScreenSlot & { code: string }): VNode {
  const [session] = useState(() => {
    const loaded = loadGame(localRecords, code);
    if (typeof loaded === "string") return loaded;
    return new LocalSession(new StoredGame(localRecords, loaded));
  });
  return typeof session === "string" ? (
    <NoGame cause={session} />
  ) : (
    <OpenGame session={session} RoomScreen={RoomScreen} />
  );
}

function NoGame({ cause }: { cause: Unreadable }): VNode {
  const text =
    cause === "missing"
      ? t("local.missing", { limit: MAX_LOCAL_GAMES })
      : t(`local.unreadable.${cause}`);
  return (
    <ErrorPage title={t("local.noGame")} text={text}>
      {cause === "newer" && (
        <button class="primary" onClick={() => location.reload()}>
          {t("common.reload")}
        </button>
      )}
    </ErrorPage>
  );
}

function OpenGame({ session, RoomScreen }: RoomScreenSlot & { session: LocalSession }): VNode {
  const { game } = session;
  const shown = session.shown.value;

  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const noteSight = (): void => session.setInSight(!document.hidden);
    document.addEventListener("visibilitychange", noteSight, { signal });
    addEventListener("storage", () => game.refresh(), { signal });
    // Back may restore the page just as it was left, to whoever holds the device by then.
    addEventListener("pagehide", () => session.handOver(), { signal });
    if (game.state.next === null) awaitRematch(game.state.code);
    noteSight();
    return () => {
      listening.abort();
      session.close();
    };
  }, []);

  const note = game.isSaved.value ? (
    <p class="local-note muted">{t("local.note")}</p>
  ) : (
    <p class="local-note problem" role="alert">
      {t("local.unsaved")}
    </p>
  );

  if (shown.kind === "hand-over") {
    const { view, seat } = shown;
    function take(): void {
      switchZoomTo(seat);
      session.take(seat);
    }
    return (
      <HandOver key={seat} view={view} seat={seat} onTake={take}>
        {note}
      </HandOver>
    );
  }
  const { room, view, passTo } = shown;
  return (
    <div>
      <RoomScreen room={room} view={view} bar={note} />
      {passTo !== null && (
        <PassButton view={view} seat={passTo} onPass={() => session.handOver()} />
      )}
    </div>
  );
}
