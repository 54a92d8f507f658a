/** A link that a friend can reach, with the ways to pass it on: copy, share sheet and QR code. */
import "./link-field.css";
import type { VNode } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { type SharedOrigin, sharedOrigin } from "../../../shared/protocol/shared-origin.ts";
import { t } from "../i18n/format.ts";
import { api } from "../state/session.ts";
import { Icon } from "../ui/icon.tsx";
import { copyField } from "./clipboard.ts";
import { QrCode } from "./qr-code.tsx";

interface LinkFieldProps {
  label: string;
  path: string;
  /** False where the page shows one itself. */
  offersQrCode?: boolean;
}

const COPIED_FOR_MS = 2500;

export function LinkField({ label, path, offersQrCode = true }: LinkFieldProps): VNode {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const address = useSharedOrigin();
  const [copying, setCopying] = useState<"copied" | "refused" | null>(null);
  const [showsCode, setShowsCode] = useState(false);
  const url = address ? address.origin + path : "";

  useEffect(() => {
    if (copying !== "copied") return;
    const timer = setTimeout(() => setCopying(null), COPIED_FOR_MS);
    return () => clearTimeout(timer);
  }, [copying]);

  async function copy(): Promise<void> {
    if (field.current) setCopying((await copyField(field.current)) ? "copied" : "refused");
  }

  function send(): void {
    navigator.share({ title: t("app.name"), url }).catch((error: unknown) => {
      const wasDismissed = error instanceof DOMException && error.name === "AbortError";
      if (!wasDismissed) void copy();
    });
  }

  return (
    <div class="link-field">
      <div class="link-heading">
        <label for={id} class="label">
          {label}{" "}
          {address && address.reach !== "anyone" && (
            <span class="link-caveat">{t(`share.reach.${address.reach}`)}</span>
          )}
        </label>
        <span role="status">
          {copying === "copied" && t("share.copied")}
          {copying === "refused" && t("share.selected")}
        </span>
      </div>
      <div class="link-controls">
        <input
          id={id}
          ref={field}
          readOnly
          value={url}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button disabled={!url} onClick={() => void copy()}>
          <Icon name={copying === "copied" ? "check" : "copy"} />
          <span class="link-verb">{t("share.copy")}</span>
        </button>
        {"share" in navigator && (
          <button disabled={!url} onClick={send}>
            <Icon name="share" />
            <span class="link-verb">{t("share.send")}</span>
          </button>
        )}
        <button
          hidden={!offersQrCode}
          disabled={!url}
          aria-expanded={showsCode}
          onClick={() => setShowsCode(!showsCode)}
        >
          <Icon name="qr" />
          <span class="link-verb">{t("share.qr")}</span>
        </button>
      </div>
      {showsCode && <QrCode text={url} />}
    </div>
  );
}

export function useSharedOrigin(): SharedOrigin | null {
  const [address, setAddress] = useState<SharedOrigin | null>(null);
  useEffect(() => {
    void api.serverInfo().then((info) => {
      setAddress(sharedOrigin(location.origin, info.ok ? info.value : null));
    });
  }, []);
  return address;
}
