/** A secret that the server gives only once: a recovery code or a token. */
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { copyField } from "../../components/clipboard.ts";
import { t } from "../../i18n/format.ts";
import { account } from "../../state/account.ts";
import { Icon } from "../../ui/icon.tsx";
import { Card } from "./frame.tsx";

interface ShownOnceProps {
  label: string;
  secret: string;
  /** The text of a file to offer. */
  file?: string;
}

export function ShownOnce({ label, secret, file }: ShownOnceProps): VNode {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<boolean | null>(null);
  useEffect(() => {
    if (!document.activeElement?.matches("h1")) field.current?.focus();
  }, []);
  return (
    <div class="stack shown-once">
      <input
        ref={field}
        readOnly
        dir="ltr"
        aria-label={label}
        value={secret}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="row">
        <button onClick={() => field.current && void copyField(field.current).then(setCopied)}>
          <Icon name={copied ? "check" : "copy"} />
          <span aria-live="polite">
            {copied === null ? t("share.copy") : copied ? t("share.copied") : t("share.selected")}
          </span>
        </button>
        {file && (
          <a
            class="button"
            download="battleship-recovery-code.txt"
            href={`data:text/plain;charset=utf-8,${encodeURIComponent(file)}`}
          >
            <Icon name="download" />
            {t("recovery.download")}
          </a>
        )}
      </div>
    </div>
  );
}

export function RecoveryCode({ code }: { code: string }): VNode {
  const [name, address] = [account.value?.name ?? "", `${location.origin}/recover`];
  const file = t("recovery.file", { name, code, address });
  return <ShownOnce label={t("recovery.code")} secret={code} file={file} />;
}

export function RecoveryStep({ code, onDone }: { code: string; onDone: () => void }): VNode {
  return (
    <Card title={t("recovery.save")}>
      <p>{t("recovery.saveText")}</p>
      <RecoveryCode code={code} />
      <p class="hint">{t("recovery.once")}</p>
      <button class="primary" onClick={onDone}>
        {t("recovery.saved")}
      </button>
    </Card>
  );
}
