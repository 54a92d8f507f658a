/** Names the browser's tab for as long as a page is shown. */
import { useEffect } from "preact/hooks";
import { isolate, t } from "../i18n/format.ts";

export function useTitle(page: string): void {
  useEffect(() => {
    document.title = t("app.pageTitle", { page: isolate(page) });
    return () => void (document.title = t("app.name"));
  }, [page]);
}
