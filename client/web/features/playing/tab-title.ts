/** Shows in the tab's title and icon whether the game is waiting for its viewer. */
import type { Room, View } from "../../../sdk/index.ts";
import { headlineOf, plainly } from "../../components/game-wording.ts";
import { isMyTurn, mustPlace } from "../../state/turn.ts";
import turnIcon from "./turn-icon.svg";

/** It listens to the room itself, since a hidden tab draws late. Returns a function that stops it. */
export function updateTabTitle(room: Room): () => void {
  const link = document.querySelector<HTMLLinkElement>('link[rel="icon"]');
  const usual = { title: document.title, icon: link?.href ?? "" };

  function label(title: string, icon: string): void {
    document.title = title;
    if (link && link.getAttribute("href") !== icon) link.href = icon;
  }

  function show(view: View): void {
    const isCalled = isMyTurn(view) || (isPlacing(view) && !view.seats.includes(null));
    label(`${isCalled ? "● " : ""}${titleOf(view)} · Battleship`, isCalled ? turnIcon : usual.icon);
  }

  show(room.view);
  const stop = room.onView(show);
  return () => {
    stop();
    label(usual.title, usual.icon);
  };
}

function isPlacing(view: View): boolean {
  return view.you !== null && mustPlace(view, view.you);
}

function titleOf(view: View): string {
  if (view.phase === "ended") return "Game over";
  return isPlacing(view) ? "Place your fleet" : plainly(headlineOf(view));
}
