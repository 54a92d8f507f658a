/** The layout of a room in every phase: its screen in the main column, and the rest at the side. */
import "./room-layout.css";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { isSlow } from "../../../../shared/game/rules.ts";
import { isAwaited } from "../../../../shared/summary/due.ts";
import { mayUnseat } from "../../../../shared/summary/remedies.ts";
import type { View } from "../../../sdk/index.ts";
import { useImport } from "../../components/use-import.ts";
import { useChatToast } from "../../features/chat/toast.tsx";
import { FirstGameHints } from "../../features/hints/first-game.tsx";
import { absenceOf } from "../../features/playing/absence.ts";
import { Announcer, type ShotWording } from "../../features/playing/announcer.tsx";
import { Players, type RatingSlot } from "../../features/playing/players.tsx";
import type { playRoomSounds } from "../../features/playing/sounds.ts";
import { StatusBar } from "../../features/playing/status-bar.tsx";
import { updateTabTitle } from "../../features/playing/tab-title.ts";
import { usePresence } from "../../features/playing/use-presence.ts";
import { hasAccounts } from "../../state/account.ts";
import { isLocal } from "../../state/local-games.ts";
import { wantsPush } from "../../state/notices.ts";
import { preferences } from "../../state/preferences.ts";
import type { RoomProps } from "../../state/use-room.ts";
import type * as Remedies from "./remedies.ts";
import type * as Side from "./room-side.tsx";
import { InvitationLink, LoadFailure } from "./share.tsx";
import type * as Away from "./while-away.tsx";

/** Taller than this, as with its QR code open, an invitation pushes the board out of sight. */
const TALL_HEADER_PX = 150;

const loadSounds = (): Promise<typeof playRoomSounds> =>
  import("../../features/playing/sounds.ts").then((module) => module.playRoomSounds);

const loadSide = (): Promise<typeof Side> => import("./room-side.tsx");
const loadRemedies = (): Promise<typeof Remedies> => import("./remedies.ts");
const loadWhileAway = (): Promise<typeof Away> => import("./while-away.tsx");

interface LayoutProps extends RoomProps, RatingSlot, ShotWording {
  /** Names the screen in `children`. */
  screen: string;
  /** Above the players. */
  bar?: VNode;
  children: ComponentChildren;
}

export function RoomLayout(props: LayoutProps): VNode {
  const { room, view, screen, SeatRating, describeShot, bar, children } = props;
  const main = useRef<HTMLDivElement>(null);
  const whole = useRef<HTMLDivElement>(null);
  const presences = usePresence(view);
  const absence = absenceOf(view, presences);
  const loaded = useImport((absence ?? mayUnseat(view)) ? loadRemedies : null);
  const remedies = loaded.state === "ready" ? loaded.value : null;
  const toast = useChatToast(room, whole);
  const sounds = useImport(preferences.value.sound ? loadSounds : null);
  const slow = isSlow(view.rules);
  const isRemote = !isLocal(view);
  // After the board, which a player is waiting for.
  const hasShownScreen = useRef(false);
  hasShownScreen.current ||= screen !== "loading";
  const side = useImport(hasShownScreen.current ? loadSide : null);
  const mayLeave = isRemote && (slow || isInviting(view) || wantsPush.value);
  const away = useImport(view.you !== null && hasAccounts.value && mayLeave ? loadWhileAway : null);

  useEffect(() => updateTabTitle(room), [room]);
  useEffect(
    () => (sounds.state === "ready" ? sounds.value(room) : undefined),
    [room, sounds.state],
  );
  useLayoutEffect(() => {
    if (restoreFocus(main.current)) scrollTo(0, 0);
  }, [screen]);
  useLayoutEffect(() => void restoreFocus(main.current), [isInviting(view)]);

  return (
    <div ref={whole} class="room" data-layout={layoutOf(view, screen)}>
      <StatusBar room={room} view={view} area={whole} toast={toast} />
      <RoomHeader view={view} screen={screen}>
        {bar}
        <Players room={room} view={view} presences={presences} SeatRating={SeatRating} />
        {absence && remedies && (
          <remedies.AbsenceNotice room={room} view={view} absence={absence} />
        )}
      </RoomHeader>
      <div ref={main} class="room-main">
        {children}
        <FirstGameHints room={room} view={view} screen={screen} />
        {away.state === "ready" && slow && !isAwaited(view) && (
          <away.value.NextGame code={room.code} />
        )}
      </div>
      <div class="room-side">
        {away.state === "ready" && <away.value.WhileAway room={room} view={view} />}
        {side.state === "ready" && (
          <side.value.RoomSide room={room} view={view}>
            {!absence && remedies && <remedies.Unseat room={room} view={view} />}
          </side.value.RoomSide>
        )}
        {side.state === "failed" && screen !== "failed" && <LoadFailure />}
      </div>
      <Announcer room={room} view={view} presences={presences} describeShot={describeShot} />
    </div>
  );
}

/**
 * On a phone this is above the board. It keeps the invitation's height when the friend arrives,
 * and gives it up only with the screen, or when firing begins and the board needs the room.
 */
function RoomHeader({ view, screen, children }: Omit<LayoutProps, "room">): VNode {
  const header = useRef<HTMLDivElement>(null);
  const held = useRef({ screen, heightPx: 0 });
  const invites = isInviting(view);
  const isShooter = view.rules.mode === "duel" || view.you === 1;

  // Measured while rendering, since the invitation is still on the page then.
  if (header.current?.dataset.inviting === "true") {
    held.current = { screen, heightPx: header.current.getBoundingClientRect().height };
  }
  const isTall = held.current.heightPx > TALL_HEADER_PX;
  const needsRoom = view.phase === "firing" && (isShooter || isTall);
  const holds = !invites && !needsRoom && held.current.screen === screen;

  return (
    <div
      ref={header}
      class="room-header"
      data-inviting={invites}
      style={{ "--held-height": `${holds ? held.current.heightPx : 0}px` }}
    >
      {children}
      {invites && <InvitationLink view={view} />}
    </div>
  );
}

/** Which boards a small screen keeps in sight: the one that matters to a player, or both. */
function layoutOf({ you, rules }: View, screen: string): string | undefined {
  if (screen !== "playing") return undefined;
  return you === null && rules.mode === "duel" ? "two-boards" : "one-board";
}

function isInviting({ you, phase, seats }: View): boolean {
  return you !== null && phase === "placing" && seats.includes(null);
}

/**
 * If the focused control has left the page, the screen's heading takes the focus. On the board, a
 * second press of the Enter that said Ready would fire.
 */
function restoreFocus(main: HTMLElement | null): boolean {
  const heading = main?.querySelector("h1");
  if (!heading || document.activeElement !== document.body) return false;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  return true;
}
