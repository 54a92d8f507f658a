/** Who is in the room: the players with their presence and clocks, and how many are watching. */
import "./players.css";
import type { VNode } from "preact";
import { opponentOf, SEATS } from "../../../../shared/game/seat.ts";
import type { Seat, View } from "../../../sdk/index.ts";
import { nameOf, titleOfLevel } from "../../i18n/wording.ts";
import { mustPlace } from "../../state/turn.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";
import { Clock } from "./clock.tsx";

export function Players({ room, view }: RoomProps): VNode {
  const { you, seats, turn, spectators } = view;
  return (
    <section class="players" aria-label="Players">
      <ul>
        {(you === null ? SEATS : [opponentOf(you), you]).map((seat) => (
          <li key={seat} class="player" data-turn={turn === seat}>
            {seats[seat]?.bot ? (
              <Icon name="robot" />
            ) : (
              <span class="player-presence" data-online={seat === you || seats[seat]?.online} />
            )}
            <span class="player-words">
              <strong>
                <bdi>{titleOf(view, seat)}</bdi>
              </strong>
              <small>{standingOf(view, seat)}</small>
            </span>
            <Clock room={room} view={view} seat={seat} />
          </li>
        ))}
      </ul>
      {view.watchable && (
        <p class="players-spectators">
          <Icon name="eye" />
          {spectators} <span>watching</span>
        </p>
      )}
    </section>
  );
}

/** The computer's level goes on the second line, since a phone has no room for both words here. */
function titleOf(view: View, seat: Seat): string {
  const occupant = view.seats[seat];
  if (!occupant) return "Free seat";
  return occupant.bot ? "Computer" : nameOf(view, seat);
}

function standingOf(view: View, seat: Seat): string {
  const occupant = view.seats[seat];
  if (!occupant) return view.phase === "ended" ? "Never taken" : "Nobody here yet";
  const online = occupant.online ? "Online" : "Offline";
  const presence = seat === view.you ? "You" : occupant.bot ? titleOfLevel(occupant.bot) : online;
  if (occupant.peeked) return `${presence} · saw the ships`;
  if (mustPlace(view, seat)) return `${presence} · placing`;
  if (view.phase === "placing") return `${presence} · ready`;
  if (view.rules.mode === "hunt") return `${presence} · ${seat === 0 ? "hider" : "hunter"}`;
  return presence;
}
