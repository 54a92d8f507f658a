/** A link as a QR code. The encoder is fetched when a code is first shown. */
import "./qr-code.css";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Problem } from "./notices.tsx";
import { t } from "../i18n/format.ts";

/** The clear margin that the standard asks for, in modules. */
const QUIET_ZONE = 4;

export function QrCode({ text }: { text: string }): VNode {
  const [rows, setRows] = useState<boolean[][] | "failed">([]);
  useEffect(() => {
    import("uqr").then(
      ({ encode }) => setRows(encode(text, { ecc: "M", border: QUIET_ZONE }).data),
      () => setRows("failed"),
    );
  }, [text]);

  if (rows === "failed") {
    return <Problem text={t("share.qrFailed")} />;
  }
  if (rows.length === 0)
    return <div class="qr-code" role="status" aria-label={t("share.qrLoading")} />;
  const squares = rows.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg
      class="qr-code"
      role="img"
      aria-label={t("share.qr")}
      viewBox={`0 0 ${rows.length} ${rows.length}`}
    >
      <path d={squares.join("")} />
    </svg>
  );
}
