/** The public list: open seats to take, and live games to watch. */
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { SEATS } from "../../../../shared/game/seat.ts";
import type { Listing } from "../../../../shared/protocol/listing.ts";
import { nameOf, titleOfRules } from "../../i18n/wording.ts";
import { fetchListings } from "../../state/api.ts";
import { roomPath, watchPath } from "../../state/routes.ts";
import { usePolling } from "../../state/use-polling.ts";
import { Empty } from "../../ui/empty.tsx";
import { Icon, type IconName } from "../../ui/icon.tsx";

const MAX_ROOMS = 100;
const PAGE = 5;
const REFRESH_EVERY_MS = 5000;

type Rooms = Listing[] | "loading" | "failed";

export function PublicRooms(): VNode {
  const rooms = useSignal<Rooms>("loading");
  usePolling(async () => {
    const page = await fetchListings(MAX_ROOMS);
    rooms.value = page.ok ? page.value.rooms : "failed";
  }, REFRESH_EVERY_MS);

  const roomsWhere = (test: (room: Listing) => boolean): Rooms =>
    typeof rooms.value === "string" ? rooms.value : rooms.value.filter(test);
  return (
    <>
      <RoomList title="Open seats" icon="flag" rooms={roomsWhere(isOpen)}>
        No seat is open. List a room in its options, and anyone can join.
      </RoomList>
      <RoomList title="Live games" icon="eye" rooms={roomsWhere((room) => !isOpen(room))}>
        No public game is being played just now.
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
      {rooms === "loading" && <Empty icon="clock">Loading…</Empty>}
      {rooms === "failed" && <Empty icon="warning">The list cannot be loaded. Trying again…</Empty>}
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
          Show more
        </button>
      )}
    </section>
  );
}

function RoomRow({ listing }: { listing: Listing }): VNode {
  const { room, rules, seats, spectators } = listing;
  const names = SEATS.flatMap((seat) => (seats[seat] ? nameOf(listing, seat) : []));
  const role = rules.mode === "duel" ? "Join" : seats[0] ? "Hunt" : "Hide";
  return (
    <li>
      <a href={isOpen(listing) ? roomPath(room) : watchPath(room)}>
        <span>
          <strong>{names.join(" against ")}</strong>
          <small>
            {titleOfRules(rules)}
            {spectators > 0 && ` · ${spectators} watching`}
          </small>
        </span>
        <span class="badge">
          <Icon name={isOpen(listing) ? "swords" : "eye"} />
          {isOpen(listing) ? role : "Watch"}
        </span>
      </a>
    </li>
  );
}

function isOpen({ seats }: Listing): boolean {
  return seats.includes(null);
}
