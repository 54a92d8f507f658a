/** Opens one of an entrant's own games. A plain link would not know under which secret. */
import type { ComponentChildren, VNode } from "preact";
import { useLocation } from "preact-iso";
import { roomPath } from "../../../../shared/protocol/room-link.ts";
import { takeSeat, type Followed } from "../../state/tournaments.ts";
import { useAction } from "../use-action.ts";

interface GameButtonProps {
  followed: Followed;
  room: string;
  class?: string;
  children: ComponentChildren;
}

export function GameButton({ followed, room, class: className, children }: GameButtonProps): VNode {
  const { route } = useLocation();
  const action = useAction();
  const go = (): Promise<void> => takeSeat(followed, room).then(() => route(roomPath(room)));
  return (
    <button class={className} aria-disabled={action.busy} onClick={() => action.run(go)}>
      {children}
    </button>
  );
}
