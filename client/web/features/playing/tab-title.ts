/** Shows in the tab's title and icon whether the game is waiting for its viewer. */
import { isMyTurn, mustPlace } from "../../../../shared/summary/due.ts";
import { isFull } from "../../../../shared/summary/players.ts";
import type { Room, View } from "../../../sdk/index.ts";
import { t, withoutBidiControls } from "../../i18n/format.ts";
import turnIcon from "./turn-icon.svg";
import { headlineOf } from "./wording.ts";

/** It listens to the room itself, since a hidden tab draws late. Returns a function that stops it. */
export function updateTabTitle(room: Room): () => void {
  const link = document.querySelector<HTMLLinkElement>('link[rel="icon"]');
  const usual = { title: document.title, icon: link?.href ?? "" };

  function label(title: string, icon: string): void {
    document.title = title;
    if (link && link.getAttribute("href") !== icon) link.href = icon;
  }

  function show(view: View): void {
    const isDue = isMyTurn(view) || (mustPlace(view) && isFull(view));
    const state = mustPlace(view) ? t("placing.title") : withoutBidiControls(headlineOf(view));
    label(t("playing.tabTitle", { isDue, state }), isDue ? turnIcon : usual.icon);
  }

  show(room.view);
  const stop = room.onView(show);
  return () => {
    stop();
    label(usual.title, usual.icon);
  };
}
