/** `/watch`: follows the best listed game, and after its end the next. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { watchPath } from "../../../../shared/protocol/room-link.ts";
import { Loading } from "../../components/notices.tsx";
import { useTitle } from "../../components/use-title.ts";
import { t } from "../../i18n/format.ts";
import { useRoom } from "../../state/use-room.ts";
import { Compass } from "../../ui/compass.tsx";
import { Stage } from "./stage.tsx";
import { useBestGames } from "./use-best-games.ts";

/** How long a result stays before the next game. */
const RESULT_MS = 6000;
/** How long both players may be away, which a reload or a restart of the server must not reach. */
const DESERTED_MS = 20_000;

export function WatchPage(): VNode {
  useTitle(t("watch.title"));
  const { code, hasOther, state, moveOn } = useBestGames();
  if (code !== null) return <Game key={code} code={code} hasOther={hasOther} onDone={moveOn} />;
  if (state === "loading") return <Loading text={t("common.loading")} />;
  return (
    <section class="card narrow error-page">
      <Compass />
      <h1>{state === "failed" ? t("watch.title") : t("watch.nothing")}</h1>
      <p role="status">{state === "failed" ? t("list.failed") : t("watch.waiting")}</p>
      <div class="row">
        <a href="/" class="button primary">
          {t("watch.play")}
        </a>
      </div>
    </section>
  );
}

interface GameProps {
  code: string;
  hasOther: boolean;
  onDone: () => void;
}

function Game({ code, hasOther, onDone }: GameProps): VNode {
  const following = useRoom(code, "spectator");
  const [isRewound, setRewound] = useState(false);
  const view = following.state === "open" ? following.view : null;
  const isOver = view?.phase === "ended";
  const isDeserted = view?.seats.every((seat) => !seat?.online || seat.bot !== null);
  const stayMs =
    following.state === "failed" ? 0 : isOver ? RESULT_MS : isDeserted ? DESERTED_MS : null;
  useEffect(() => {
    if (stayMs === null || (isRewound && view)) return;
    const timer = setTimeout(onDone, stayMs);
    return () => clearTimeout(timer);
  }, [stayMs, isRewound]);

  if (!view) return <Loading />;
  return (
    <div class="watch-page">
      <Stage view={view} onRewind={setRewound} />
      <div class="watch-bar">
        <p class="muted">{t("watch.following", { isOver, spectators: view.spectators })}</p>
        <a href={watchPath(code)} class="button">
          {t("watch.open")}
        </a>
        <button disabled={!hasOther} onClick={onDone}>
          {t("watch.next")}
        </button>
      </div>
    </div>
  );
}
