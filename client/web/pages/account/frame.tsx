/** What the pages of signing in share: their card, who may see them, and where they lead. */
import "./account.css";
import type { ComponentChildren, VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useRef } from "preact/hooks";
import { ErrorPage, Loading } from "../../components/notices.tsx";
import { useImport } from "../../components/use-import.ts";
import { useTitle } from "../../components/use-title.ts";
import { t } from "../../i18n/format.ts";
import { hasAccounts } from "../../state/account.ts";
import { identified } from "../../state/session.ts";

const awaitIdentity = (): Promise<void> => identified;

export function Card({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="card account-card">
      <Heading title={title} />
      {children}
    </section>
  );
}

/** Whatever led here has left the page, and has taken the focus with it. */
export function Heading({ title }: { title: string }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useTitle(title);
  useEffect(() => {
    if (!document.activeElement?.matches("input")) heading.current?.focus();
  }, [title]);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {title}
    </h1>
  );
}

/** Shows its children once the server has said who is signed in. */
export function WithAccounts({ children }: { children: ComponentChildren }): VNode {
  if (useImport(awaitIdentity).state !== "ready") return <Loading text={t("common.loading")} />;
  if (hasAccounts.value) return <>{children}</>;
  return <ErrorPage title={t("account.none")} text={t("account.noneText")} />;
}

/** Leaves no entry in the history. */
export function Redirect({ to }: { to: string }): null {
  const { route } = useLocation();
  useEffect(() => route(to, true), []);
  return null;
}

/** Where the player was before signing in. Anybody can write such a link, so it never leaves the site. */
export function nextPath(): string {
  const next = new URLSearchParams(location.search).get("next") ?? "";
  return /^\/(?!sign-in|sign-up|recover)[a-z?]/.test(next) ? next : "/";
}
