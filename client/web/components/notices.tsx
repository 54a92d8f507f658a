/** The ways in which a page says that it is loading, or what went wrong. */
import "./notices.css";
import type { ComponentChildren, VNode } from "preact";
import { t } from "../i18n/format.ts";
import { Compass } from "../ui/compass.tsx";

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
