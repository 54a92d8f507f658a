/** The public list: open seats to take, and live games to watch. */
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Listing } from "../../../../shared/protocol/listing.ts";
import { roomPath, watchPath } from "../../../../shared/protocol/room-link.ts";
import { isFull } from "../../../../shared/summary/players.ts";
import { httpApi } from "../../../sdk/http.ts";
import { SeatName } from "../../components/player-name.tsx";
import { t } from "../../i18n/format.ts";
import { rich } from "../../i18n/rich.ts";
import { describeClock, titleOfRules } from "../../i18n/rules.ts";
import { usePolling } from "../../state/use-polling.ts";
import { Empty } from "../../ui/empty.tsx";
import { Icon, type IconName } from "../../ui/icon.tsx";

/** With no retries: the next round asks again. */
const api = httpApi(location.origin);

const MAX_ROOMS = 100;
const PAGE = 5;
const REFRESH_EVERY_MS = 5000;

type Rooms = Listing[] | "loading" | "failed";

export function PublicRooms(): VNode {
  const rooms = useSignal<Rooms>("loading");
  usePolling(async () => {
    const page = await api.listings(MAX_ROOMS);
    rooms.value = page.ok ? page.value.rooms : "failed";
  }, REFRESH_EVERY_MS);

  const roomsWhere = (test: (room: Listing) => boolean): Rooms =>
    typeof rooms.value === "string" ? rooms.value : rooms.value.filter(test);
  return (
    <>
      <RoomList title={t("list.open")} icon="flag" rooms={roomsWhere(isOpen)}>
        {t("list.noneOpen")}
      </RoomList>
      <RoomList title={t("list.live")} icon="eye" rooms={roomsWhere((room) => !isOpen(room))}>
        {t("list.noneLive")}
      </RoomList>
    </>
  );
}

interface RoomListProps {
  title: string;
  icon: IconName;
  rooms: Rooms;
  /** What to say when there are none. */
  children: string;
}

function RoomList({ title, icon, rooms, children }: RoomListProps): VNode {
  const count = useSignal(PAGE);
  const listed = typeof rooms === "string" ? [] : rooms;
  return (
    <section class="card game-list" aria-label={title} aria-busy={rooms === "loading"}>
      <h2>{title}</h2>
      {rooms === "loading" && <Empty icon="clock">{t("common.loading")}</Empty>}
      {rooms === "failed" && <Empty icon="warning">{t("list.failed")}</Empty>}
      {Array.isArray(rooms) && rooms.length === 0 && <Empty icon={icon}>{children}</Empty>}
      {listed.length > 0 && (
        <ul>
          {listed.slice(0, count.value).map((listing) => (
            <RoomRow key={listing.room} listing={listing} />
          ))}
        </ul>
      )}
      {listed.length > count.value && (
        <button class="quiet" onClick={() => (count.value += PAGE)}>
          {t("list.more")}
        </button>
      )}
      {icon === "eye" && listed.length > 0 && (
        <a href="/watch" class="watch-best">
          {t("list.watchBest")}
        </a>
      )}
    </section>
  );
}

function RoomRow({ listing }: { listing: Listing }): VNode {
  const { room, rules, seats, spectators } = listing;
  const role = rules.mode === "duel" ? "join" : seats[0] ? "hunt" : "hide";
  const title = titleOfRules(rules);
  const nameIn = (seat: 0 | 1): VNode => <SeatName room={listing} seat={seat} link="none" />;
  return (
    <li>
      <a href={isOpen(listing) ? roomPath(room) : watchPath(room)}>
        <span>
          <strong>
            {isOpen(listing)
              ? nameIn(seats[0] ? 0 : 1)
              : rich("list.players", {
                  first: () => nameIn(0),
                  second: () => nameIn(1),
                })}
          </strong>
          <small>{t("list.details", { title, spectators })}</small>
          {isOpen(listing) && rules.turnSeconds !== null && (
            <small>{describeClock(rules.turnSeconds)}</small>
          )}
        </span>
        <span class="badge">
          <Icon name={isOpen(listing) ? "swords" : "eye"} />
          {t("list.action", { action: isOpen(listing) ? role : "watch" })}
        </span>
      </a>
    </li>
  );
}

function isOpen(listing: Listing): boolean {
  return !isFull(listing);
}
