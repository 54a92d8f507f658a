/** Tells the player when the game cannot go on just now. The SDK reconnects by itself. */
import type { VNode } from "preact";
import type { Status } from "../../sdk/index.ts";
import { status } from "../state/session.ts";
import { Icon } from "../ui/icon.tsx";

const MESSAGES: Partial<Record<Status, string>> = {
  offline: "Connection lost. Reconnecting…",
  waiting: "The server is busy. Trying again…",
};

export function ConnectionBanner(): VNode | null {
  const message = MESSAGES[status.value];
  return message === undefined ? null : (
    <p class="connection-banner" role="alert">
      <Icon name="warning" />
      {message}
    </p>
  );
}
