/** The players whom an account has blocked. It shows only while there are any. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Block } from "../../../../shared/protocol/safety.ts";
import { safetyApi } from "../../../sdk/safety.ts";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { isolate, t } from "../../i18n/format.ts";
import { client } from "../../state/session.ts";
import { Section } from "./sections.tsx";

export function BlockedSection(): VNode | null {
  const [blocks, setBlocks] = useState<Block[]>([]);
  const action = useAction();
  useEffect(() => action.run(async () => setBlocks(await safetyApi(client).blocks())), []);

  async function unblock(id: string): Promise<void> {
    await safetyApi(client).unblock(id);
    setBlocks(blocks.filter((block) => block.id !== id));
  }

  if (blocks.length === 0) return null;
  return (
    <Section title={t("block.title")}>
      <ul class="blocked-players">
        {blocks.map(({ id, name }) => (
          <li key={id}>
            <bdi>{name ?? t("standings.nameless")}</bdi>
            <button
              aria-label={t("block.undoNamed", { name: isolate(name ?? t("standings.nameless")) })}
              onClick={() => action.run(() => unblock(id))}
            >
              {t("block.undo")}
            </button>
          </li>
        ))}
      </ul>
      <Problem text={action.problem} />
    </Section>
  );
}
