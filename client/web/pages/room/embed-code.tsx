/** The HTML that shows a game on another site. */
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { embedPath } from "../../../../shared/protocol/room-link.ts";
import { copyField } from "../../components/clipboard.ts";
import { t } from "../../i18n/format.ts";
import { Icon } from "../../ui/icon.tsx";
import { useSharedOrigin } from "../../components/link-field.tsx";

export function EmbedCode({ code }: { code: string }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const address = useSharedOrigin();
  const [isCopied, setCopied] = useState<boolean | null>(null);
  const frame = document.createElement("iframe");
  const size = { width: "720", height: "640", title: t("app.name") };
  Object.assign(frame, { src: (address?.origin ?? "") + embedPath(code), ...size });

  async function copy(): Promise<void> {
    if (field.current) setCopied(await copyField(field.current));
  }

  return (
    <details>
      <summary>{t("share.embed")}</summary>
      <div class="link-field">
        <div class="link-heading">
          <label for="embed-code" class="label">
            {t("share.embedCode")}
          </label>
          <span role="status">
            {isCopied !== null && (isCopied ? t("share.copied") : t("share.selected"))}
          </span>
        </div>
        <div class="link-controls">
          <input
            id="embed-code"
            ref={field}
            readOnly
            value={address ? frame.outerHTML : ""}
            onFocus={(event) => event.currentTarget.select()}
          />
          <button disabled={!address} onClick={() => void copy()}>
            <Icon name="copy" />
            {t("share.copyCode")}
          </button>
        </div>
      </div>
    </details>
  );
}
