/** A room's links. The code takes a free seat, so spectators get theirs once there is none. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { roomPath, watchPath, seatPath } from "../../../../shared/protocol/room-link.ts";
import { isFull } from "../../../../shared/summary/players.ts";
import type { View } from "../../../sdk/index.ts";
import { t } from "../../i18n/format.ts";
import { spellCode } from "../../i18n/names.ts";
import { rich } from "../../i18n/rich.ts";
import { profile } from "../../state/session.ts";
import { Icon } from "../../ui/icon.tsx";
import { LinkField } from "../../components/link-field.tsx";
import { EmbedCode } from "./embed-code.tsx";
import { SentChallenge } from "./sent-challenge.tsx";

export function InvitationLink({ view }: { view: View }): VNode {
  if (view.challenge) return <SentChallenge view={view} />;
  return (
    <section class="card invitation-link">
      <h2>{t("share.invite")}</h2>
      <LinkField label={t("share.invitationLink")} path={roomPath(view.room)} />
      <p class="muted">
        {rich("share.code", {
          code: spellCode(view.room),
          roomCode: (code) => (
            <strong class="room-code" translate={false}>
              {code}
            </strong>
          ),
        })}
      </p>
    </section>
  );
}

export function ShareLinks({ view, secret }: { view: View; secret: string | null }): VNode {
  return (
    <div class="stack share-menu">
      {view.watchable && isFull(view) ? (
        <>
          <LinkField label={t("share.spectatorLink")} path={watchPath(view.room)} />
          <EmbedCode code={view.room} />
        </>
      ) : (
        <p class="muted">{view.watchable ? t("share.notYet") : t("share.closed")}</p>
      )}
      {secret && <PrivateLink code={view.room} secret={secret} />}
    </div>
  );
}

/** Folded away, so that nobody copies it in place of the spectators' link, or streams it. */
function PrivateLink({ code, secret }: { code: string; secret: string }): VNode {
  const [isShown, setShown] = useState(false);
  const isQuickMatch = secret === profile.queueSecret();
  return (
    <details onToggle={(event) => setShown(event.currentTarget.open)}>
      <summary>{t("share.move")}</summary>
      <div class="stack">
        <p class="caution">
          <Icon name="warning" />
          <span>{rich("share.privateWarning", { isQuickMatch })}</span>
        </p>
        {isShown && <LinkField label={t("share.privateLink")} path={seatPath(code, secret)} />}
      </div>
    </details>
  );
}
