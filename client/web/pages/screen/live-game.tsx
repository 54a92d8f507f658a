/** One running game of the leaders, as any spectator would see it. */
import "./live-game.css";
import type { VNode } from "preact";
import type { Seat, View } from "../../../sdk/index.ts";
import { Drawing, Water } from "../../board/drawing.tsx";
import { Effects } from "../../board/effects.tsx";
import { seatPicture } from "../../board/seat-picture.ts";
import { ShipsAfloat } from "../../components/fleets/ships-afloat.tsx";
import { isolate, t } from "../../i18n/format.ts";
import { nameOf } from "../../i18n/names.ts";
import type { Broadcast } from "./use-broadcast.ts";
import { useFeaturedGame } from "./use-featured-game.ts";

export function LiveGame({ view, client }: Pick<Broadcast, "view" | "client">): VNode {
  const game = useFeaturedGame(client, view);
  if (game === null) return <p class="screen-note">{t("screen.noGame")}</p>;
  // The room goes on naming somebody whom the host has removed.
  const listed = view.games.find(({ room }) => room === game.room);
  const nameAt = (seat: Seat): string =>
    listed?.names[seat] === null ? t("standings.nameless") : nameOf(game, seat);
  const subject = game.winner ?? game.turn;
  return (
    <section key={game.room} class="screen-game" aria-label={t("screen.liveGame")}>
      <h2>
        {t("screen.liveGame")} <small>{t("screen.running", { count: view.runningCount })}</small>
      </h2>
      <div class="screen-fleets">
        <Fleet game={game} owner={0} name={nameAt(0)} />
        <Fleet game={game} owner={1} name={nameAt(1)} />
      </div>
      <p class="screen-call" data-phase={game.phase}>
        {subject === null
          ? t("screen.undecided", { phase: game.phase })
          : t("screen.call", { phase: game.phase, name: isolate(nameAt(subject)) })}
      </p>
    </section>
  );
}

function Fleet({ game, owner, name }: { game: View; owner: Seat; name: string }): VNode {
  const picture = seatPicture(game, owner);
  const { fired = 0, hits = 0 } = game.seats[1 - owner]?.stats ?? {};
  return (
    <div class="screen-fleet" data-active={(game.winner ?? game.turn) === owner}>
      <h3 dir="auto">{name}</h3>
      <div class="screen-sea" role="img" aria-label={t("screen.board", { fired, hits })}>
        <Water size={picture.size} />
        <Drawing picture={picture} isOverview={false} />
        <Effects picture={picture} />
      </div>
      <ShipsAfloat view={game} owner={owner} />
    </div>
  );
}
