/** A room's links. The code takes a free seat, so spectators get theirs once there is none. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { View } from "../../../sdk/index.ts";
import { Dialog } from "../../components/dialog.tsx";
import { spellCode } from "../../i18n/wording.ts";
import { roomPath, seatPath, watchPath } from "../../state/routes.ts";
import { profile } from "../../state/session.ts";
import { tabSecret } from "../../state/tab.ts";
import { Icon } from "../../ui/icon.tsx";
import { LinkField } from "./link-field.tsx";

export function InvitationLink({ view }: { view: View }): VNode {
  return (
    <section class="card invitation-link">
      <h2>Invite your opponent</h2>
      <LinkField label="Invitation link" path={roomPath(view.room)} />
      <p class="muted">
        Or tell them the code <strong class="room-code">{spellCode(view.room)}</strong>
      </p>
    </section>
  );
}

export function SpectatorLink({ view }: { view: View }): VNode {
  return <LinkField label="Link for spectators" path={watchPath(view.room)} />;
}

export function ShareMenu({ view }: { view: View }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  const secret = view.you === null ? null : tabSecret(view.room);
  const invitesSpectators = view.watchable && !view.seats.includes(null);
  if (!secret && !invitesSpectators) return null;
  return (
    <>
      <button class="quiet" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Icon name="link" />
        Share
      </button>
      {isOpen && (
        <Dialog title="Share this game" onClose={() => setOpen(false)}>
          <div class="stack share-menu">
            {invitesSpectators ? (
              <SpectatorLink view={view} />
            ) : (
              <p class="muted">
                {view.watchable
                  ? "Spectators get their link once both seats are taken."
                  : "This room is closed to spectators."}
              </p>
            )}
            {secret && <PrivateLink code={view.room} secret={secret} />}
          </div>
        </Dialog>
      )}
    </>
  );
}

/** Folded away, so that nobody copies it in place of the spectators' link, or streams it. */
function PrivateLink({ code, secret }: { code: string; secret: string }): VNode {
  const [isShown, setShown] = useState(false);
  const reach =
    secret === profile.queueSecret()
      ? "in all of this browser's quick matches"
      : "in this game and its rematches";
  return (
    <details onToggle={(event) => setShown(event.currentTarget.open)}>
      <summary>Move to another device</summary>
      <div class="stack">
        <p class="caution">
          <Icon name="warning" />
          <span>
            <strong>Keep this link to yourself.</strong> Whoever opens it sees your ships and plays
            as you, {reach}.
          </span>
        </p>
        {isShown && <LinkField label="Private link" path={seatPath(code, secret)} />}
      </div>
    </details>
  );
}
