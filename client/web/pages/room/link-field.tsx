/** A link that a friend can reach, with the ways to pass it on: copy, share sheet and QR code. */
import "./share.css";
import type { VNode } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { fetchServerFacts } from "../../state/api.ts";
import { Icon } from "../../ui/icon.tsx";
import { copyField } from "./clipboard.ts";
import { QrCode } from "./qr-code.tsx";
import { shareAddress, type ShareAddress } from "./share-address.ts";

interface LinkFieldProps {
  label: string;
  path: string;
}

const COPIED_FOR_MS = 2500;

export function LinkField({ label, path }: LinkFieldProps): VNode {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const address = useShareAddress();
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
    navigator.share({ title: "Battleship", url }).catch((error: unknown) => {
      const wasDismissed = error instanceof DOMException && error.name === "AbortError";
      if (!wasDismissed) void copy();
    });
  }

  return (
    <div class="link-field">
      <div class="link-heading">
        <label for={id} class="label">
          {label} {address?.caveat && <span class="link-caveat">({address.caveat})</span>}
        </label>
        <span role="status">
          {copying === "copied" && "Copied"}
          {copying === "refused" && "Selected: copy it by hand"}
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
          <span class="link-verb">Copy</span>
        </button>
        {"share" in navigator && (
          <button disabled={!url} onClick={send}>
            <Icon name="share" />
            <span class="link-verb">Send to…</span>
          </button>
        )}
        <button disabled={!url} aria-expanded={showsCode} onClick={() => setShowsCode(!showsCode)}>
          <Icon name="qr" />
          <span class="link-verb">QR code</span>
        </button>
      </div>
      {showsCode && <QrCode text={url} />}
    </div>
  );
}

function useShareAddress(): ShareAddress | null {
  const [address, setAddress] = useState<ShareAddress | null>(null);
  useEffect(() => {
    void fetchServerFacts().then((facts) => {
      setAddress(shareAddress(location.origin, facts.ok ? facts.value : null));
    });
  }, []);
  return address;
}
