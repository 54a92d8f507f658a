/** Follows a room for as long as a component shows it. */
import { useEffect, useState } from "preact/hooks";
import type { Room, View } from "../../sdk/index.ts";
import { client, joinRoom } from "./session.ts";

export type Role = "player" | "spectator";

/** What the screens of a room are given. */
export interface RoomProps {
  room: Room;
  view: View;
}

type Following =
  { state: "opening" } | ({ state: "open" } & RoomProps) | { state: "failed"; error: Error };

// The SDK has one Room for a code, so a page that goes must not close its successor's.
const followers = new Map<string, symbol>();

export function useRoom(code: string, role: Role): Following {
  const [following, setFollowing] = useState<Following>({ state: "opening" });

  useEffect(() => {
    const follower = Symbol();
    followers.set(code, follower);
    const isCurrent = (): boolean => followers.get(code) === follower;
    const fail = (error: unknown): void => {
      if (isCurrent()) setFollowing({ state: "failed", error: error as Error });
    };
    let stops: (() => void)[] = [];
    let followed: Room | undefined;
    const release = (): void => {
      if (!followers.has(code)) void followed?.leave();
    };

    (role === "player" ? joinRoom(code) : client.watch(code)).then((room) => {
      followed = room;
      const show = (view: View): void => setFollowing({ state: "open", room, view });
      if (isCurrent()) {
        stops = [room.onView(show), room.onClose(fail)];
        show(room.view);
      } else release();
    }, fail);

    return () => {
      for (const stop of stops) stop();
      if (isCurrent()) followers.delete(code);
      release();
    };
  }, [code, role]);

  return following;
}
