/** A room with no seat left: the way to watch, and the way back for a player in another browser. */
import type { VNode } from "preact";
import type { View } from "../../../sdk/index.ts";
import { nameOf, spellCode } from "../../i18n/wording.ts";
import { watchPath } from "../../state/routes.ts";
import { EntryCard } from "./entry-card.tsx";

/** `view` is null if the room is closed to spectators. */
export function FullRoom({ code, view }: { code: string; view: View | null }): VNode {
  const hasEnded = view?.phase === "ended";
  const title = hasEnded ? "This game is over" : "This room is full";
  return (
    <EntryCard icon="eye" caption={`Room ${spellCode(code)}`} title={title}>
      <p class="muted">{view ? playersOf(view) : "It is closed to spectators."}</p>
      <a href={view ? watchPath(code) : "/"} class="button primary">
        {view ? "Watch the game" : "Start a game of your own"}
      </a>
      <div class="entry-card-note">
        <h2>Is one of the seats yours?</h2>
        <p class="muted">
          A seat stays with the browser that took it. If you joined from a chat app, that was its
          built-in browser: tap the invitation in the chat again. To carry on here instead, choose{" "}
          <strong>Share</strong> there, then <strong>Move to another device</strong>.
        </p>
      </div>
    </EntryCard>
  );
}

function playersOf(view: View): string {
  if (view.seats.includes(null)) return "Someone has just taken the last seat.";
  return `${nameOf(view, 0)} against ${nameOf(view, 1)}.`;
}
