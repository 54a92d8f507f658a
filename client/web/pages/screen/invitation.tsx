/** How to get in: the address, the code and a QR code. Latecomers get it as one line. */
import "./invitation.css";
import type { VNode } from "preact";
import { tournamentPath } from "../../../../shared/protocol/tournament-link.ts";
import { QrCode } from "../../components/qr-code.tsx";
import { useSharedOrigin } from "../../components/link-field.tsx";
import { t } from "../../i18n/format.ts";
import { spellCode } from "../../i18n/names.ts";

export function Invitation({ code, isLate = false }: { code: string; isLate?: boolean }): VNode {
  const address = useSharedOrigin();
  // A browser tries HTTPS first for an address that is typed without its scheme.
  const typed = address?.origin.replace("https://", "") ?? "";
  return (
    <div class="screen-invitation" data-late={isLate}>
      <p>
        <span>
          {t("screen.goTo")}{" "}
          {address && address.reach !== "anyone" && t(`share.reach.${address.reach}`)}
        </span>{" "}
        <b class="screen-address" translate={false} dir="ltr" style={{ "--length": typed.length }}>
          {typed}
        </b>
      </p>
      <p>
        <span>{t("screen.enterCode")}</span>{" "}
        <b class="screen-code" translate={false} dir="ltr">
          {spellCode(code)}
        </b>
      </p>
      {address && !isLate && <QrCode text={address.origin + tournamentPath(code)} />}
    </div>
  );
}
