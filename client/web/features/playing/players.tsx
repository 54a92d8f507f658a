/** Who is in the room: the players with their presence and clocks, and how many are watching. */
import "./players.css";
import type { FunctionComponent, VNode } from "preact";
import { MISSED_TURNS_TO_LOSE } from "../../../../shared/game/rules.ts";
import { opponentOf, SEATS } from "../../../../shared/game/seat.ts";
import { mustPlace } from "../../../../shared/summary/due.ts";
import { isRace } from "../../../../shared/summary/players.ts";
import type { Seat, View } from "../../../sdk/index.ts";
import { SeatName } from "../../components/player-name.tsx";
import { t } from "../../i18n/format.ts";
import { levelName } from "../../i18n/names.ts";
import { rich } from "../../i18n/rich.ts";
import { isLocal } from "../../state/local-games.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";
import { Clock } from "./clock.tsx";
import type { Presences, SeatPresence } from "./use-presence.ts";

/** The page supplies it in a rated room, since one feature does not import another. */
export interface RatingSlot {
  SeatRating?: FunctionComponent<{ view: View; seat: Seat }>;
}

type PlayersProps = RoomProps & RatingSlot & { presences: Presences };

export function Players({ room, view, presences, SeatRating }: PlayersProps): VNode {
  const { you, seats, turn, spectators } = view;
  const both = you === null ? SEATS : [opponentOf(you), you];
  const shown = both.filter((seat) => seat === 1 || !isRace(view));
  return (
    <section class="players" aria-label={t("players.label")}>
      <ul>
        {shown.map((seat) => (
          <li key={seat} class="player" data-turn={turn === seat}>
            {seats[seat]?.bot ? (
              <Icon name="robot" />
            ) : (
              hasPresence(view) && (
                <span class="player-presence" data-online={presences[seat] === "online"} />
              )
            )}
            <span class="player-words">
              <Title view={view} seat={seat} />
              <small>
                {SeatRating && <SeatRating view={view} seat={seat} />}
                {statusOf(view, seat, presences[seat])}
              </small>
              <MissedTurns view={view} seat={seat} />
            </span>
            <Clock room={room} view={view} seat={seat} />
          </li>
        ))}
      </ul>
      {view.watchable && !view.archived && (
        <p class="players-spectators">
          <Icon name="eye" />
          {rich("players.spectators", { spectators })}
        </p>
      )}
    </section>
  );
}

function hasPresence(view: View): boolean {
  return !view.archived && !isLocal(view);
}

function MissedTurns({ view, seat }: { view: View; seat: Seat }): VNode | null {
  const missed = view.seats[seat]?.missedTurns;
  if (!missed || view.phase !== "firing") return null;
  return (
    <small class="player-missed">
      {t("players.missed", { missed, limit: MISSED_TURNS_TO_LOSE })}
    </small>
  );
}

/** The computer's level goes on the second line, since a phone has no room for both words here. */
function Title({ view, seat }: { view: View; seat: Seat }): VNode {
  const occupant = view.seats[seat];
  const isPlaying = view.you !== null && view.phase !== "ended";
  return (
    <strong>
      {occupant && !occupant.bot ? (
        <SeatName room={view} seat={seat} link={isPlaying ? "new-tab" : "here"} />
      ) : (
        <bdi>{occupant ? t("players.computer") : t("players.freeSeat")}</bdi>
      )}
    </strong>
  );
}

function statusOf(view: View, seat: Seat, seen: SeatPresence | null): string {
  const occupant = view.seats[seat];
  if (!occupant) return view.phase === "ended" ? t("players.neverTaken") : t("players.nobodyYet");
  const online = hasPresence(view) ? t(`players.${seen ?? "offline"}`) : t("players.player");
  const presence =
    seat === view.you ? t("players.you") : occupant.bot ? levelName(occupant.bot) : online;
  return t("players.status", { presence, activity: activityOf(view, seat) });
}

function activityOf(view: View, seat: Seat): string {
  if (view.seats[seat]?.peeked) return "peeked";
  if (view.phase === "placing") return mustPlace(view, seat) ? "placing" : "ready";
  if (view.rules.mode === "hunt") return seat === 0 ? "hider" : "hunter";
  return "none";
}
