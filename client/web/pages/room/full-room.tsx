/** A room with no seat left: a link to watch, and help for a player who is in another browser. */
import type { VNode } from "preact";
import { watchPath } from "../../../../shared/protocol/room-link.ts";
import { isFull } from "../../../../shared/summary/players.ts";
import type { View } from "../../../sdk/index.ts";
import { SeatName } from "../../components/player-name.tsx";
import { t } from "../../i18n/format.ts";
import { spellCode } from "../../i18n/names.ts";
import { rich } from "../../i18n/rich.ts";
import { EntryCard } from "./entry-card.tsx";

/** `view` is null if the room is closed to spectators. */
export function FullRoom({ code, view }: { code: string; view: View | null }): VNode {
  const hasEnded = view?.phase === "ended";
  const title = hasEnded ? t("full.ended") : t("full.title");
  return (
    <EntryCard icon="eye" caption={t("entry.room", { code: spellCode(code) })} title={title}>
      <p class="muted">{view ? playersOf(view) : t("full.closed")}</p>
      <a href={view ? watchPath(code) : "/"} class="button primary">
        {view ? t("full.watch") : t("full.startOwn")}
      </a>
      <div class="entry-card-note">
        <h2>{t("full.ownSeat")}</h2>
        <p class="muted">{rich("full.ownSeatText")}</p>
      </div>
    </EntryCard>
  );
}

function playersOf(view: View): VNode | string {
  if (!isFull(view)) return t("full.justTaken");
  return rich("full.players", {
    first: () => <SeatName room={view} seat={0} />,
    second: () => <SeatName room={view} seat={1} />,
  });
}
