/**
 * The page that a private link opens. It asks first, because an opponent could pass off such a link as
 * an invitation, and then look at the ships that are placed under its secret.
 */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { BattleshipError, newSecret } from "../../../sdk/index.ts";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { spellCode } from "../../i18n/wording.ts";
import type { SeatKey } from "../../state/seats.ts";
import { joinAs } from "../../state/session.ts";
import { offerSeat } from "../../state/tab.ts";
import { Icon } from "../../ui/icon.tsx";
import { EntryCard } from "./entry-card.tsx";

const SECRET_LENGTH = newSecret().length;

export function PrivateLinkPrompt({
  seat,
  onEnter,
}: {
  seat: SeatKey;
  onEnter: () => void;
}): VNode {
  // A secret that was cut short would count as a new player, and take the opponent's seat.
  const [isBroken, setBroken] = useState(seat.secret.length !== SECRET_LENGTH);
  const moving = useAction();
  const caption = `Room ${spellCode(seat.room)}`;

  function leave(): void {
    offerSeat(null);
    onEnter();
  }

  async function accept(): Promise<void> {
    try {
      await joinAs(seat);
      leave();
    } catch (error) {
      if (!(error instanceof BattleshipError) || error.code !== "room-full") throw error;
      setBroken(true);
    }
  }

  if (isBroken) {
    return (
      <EntryCard
        key="broken"
        icon="warning"
        caption={caption}
        title="This private link opens no seat"
      >
        <p class="muted">It is mistyped, or was cut short. Copy it again from your other device.</p>
        <button onClick={leave}>Open the room without it</button>
      </EntryCard>
    );
  }
  return (
    <EntryCard icon="link" caption={caption} title="Carry on your game here">
      <p class="muted">This private link opens your seat. Your other games stay as they are.</p>
      <p class="caution">
        <Icon name="warning" />
        <span>
          <strong>Use it only if you made it.</strong> Anyone else who has this link sees the seat's
          ships, and can play in it.
        </span>
      </p>
      <Problem text={moving.problem} />
      <button class="primary" aria-busy={moving.busy} onClick={() => moving.run(accept)}>
        Continue in this browser
      </button>
      <button disabled={moving.busy} onClick={leave}>
        Someone else sent it
      </button>
    </EntryCard>
  );
}
