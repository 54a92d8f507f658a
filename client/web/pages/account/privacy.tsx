/** What the service stores about a player, and for how long. */
import type { VNode } from "preact";
import { t } from "../../i18n/format.ts";
import { rich } from "../../i18n/rich.ts";
import { hasAccounts } from "../../state/account.ts";
import { Heading } from "./frame.tsx";

const FOR_ALL = ["games", "browser", "address"] as const;
const WITH_ACCOUNTS = ["account", "history", "signIns", "push", "moderation", "erasing"] as const;

export function PrivacyPage(): VNode {
  const topics = hasAccounts.value ? [...FOR_ALL, ...WITH_ACCOUNTS] : FOR_ALL;
  return (
    <article class="card account-page privacy">
      <Heading title={t("privacy.title")} />
      <p>{t("privacy.summary")}</p>
      {topics.map((topic) => (
        <section key={topic}>
          <h2>{t(`privacy.${topic}.title`)}</h2>
          <p>{t(`privacy.${topic}.text`)}</p>
        </section>
      ))}
      {hasAccounts.value && (
        <p>{rich("privacy.manage", { link: (text) => <a href="/account">{text}</a> })}</p>
      )}
    </article>
  );
}
