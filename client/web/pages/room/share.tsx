/** The invitation. The code for its link is loaded when it is shown. */
import "./share.css";
import type { VNode } from "preact";
import type { View } from "../../../sdk/index.ts";
import { Problem } from "../../components/notices.tsx";
import { useImport } from "../../components/use-import.ts";
import { t } from "../../i18n/format.ts";
import type * as Links from "./share-links.tsx";

export const loadLinks = (): Promise<typeof Links> => import("./share-links.tsx");

export function InvitationLink({ view }: { view: View }): VNode | null {
  const links = useImport(loadLinks);
  if (links.state === "ready") return <links.value.InvitationLink view={view} />;
  return links.state === "failed" ? <LoadFailure /> : null;
}

export function LoadFailure(): VNode {
  return (
    <div class="stack">
      <Problem text={t("app.loadFailedText")} />
      <button onClick={() => location.reload()}>{t("common.reload")}</button>
    </div>
  );
}
