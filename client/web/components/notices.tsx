/** The ways in which a page says that it is loading, or what went wrong. */
import "./notices.css";
import type { ComponentChildren, VNode } from "preact";
import { t } from "../i18n/format.ts";
import { Compass } from "../ui/compass.tsx";
import type { Import } from "./use-import.ts";

export function Problem({ text }: { text: string | null }): VNode | null {
  return text === null ? null : (
    <p class="problem" role="alert">
      {text}
    </p>
  );
}

export function Loading({ text = t("entry.opening") }: { text?: string }): VNode {
  return (
    <p class="loading muted" role="status">
      <Compass />
      {text}
    </p>
  );
}

interface ErrorPageProps {
  title: string;
  text: string;
  /** Actions to offer besides the link to the home page. */
  children?: ComponentChildren;
}

export function ErrorPage({ title, text, children }: ErrorPageProps): VNode {
  return (
    <section class="card narrow error-page">
      <Compass />
      <h1>{title}</h1>
      <p>{text}</p>
      <div class="row">
        {children}
        <a href="/" class="button">
          {t("common.home")}
        </a>
      </div>
    </section>
  );
}

export function UnknownAddress(): VNode {
  return <ErrorPage title={t("entry.noSuchRoom")} text={t("entry.badLink")} />;
}

/** Stands in for a page or a screen whose code is on its way, or could not be loaded. */
export function PendingCode({ state }: { state: Import<unknown>["state"] }): VNode {
  if (state !== "failed") return <Loading text={t("common.loading")} />;
  return (
    <ErrorPage title={t("app.loadFailed")} text={t("app.loadFailedText")}>
      <button class="primary" onClick={() => location.reload()}>
        {t("common.reload")}
      </button>
    </ErrorPage>
  );
}
