/** The parts of a dialog for reporting and blocking. One tap on a choice sends it. */
import "./report.css";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Block, PlayerReference, ReportOptions } from "../../../shared/protocol/safety.ts";
import { safetyApi } from "../../sdk/safety.ts";
import { t } from "../i18n/format.ts";
import { client } from "../state/session.ts";
import { Icon } from "../ui/icon.tsx";
import { Problem } from "./notices.tsx";
import { addRefusalKeys } from "./refusals.ts";
import { useAction } from "./use-action.ts";

addRefusalKeys((code, cause) => [`reportRefusal.${code}.${cause}`]);

export function ReportChoice({
  report,
  children,
}: {
  report: ReportOptions;
  children: ComponentChildren;
}): VNode {
  const action = useAction();
  const [isSent, setSent] = useState(false);
  async function send(): Promise<void> {
    await safetyApi(client).report(report);
    setSent(true);
  }
  return (
    <div class="report-choice">
      <button aria-disabled={isSent || action.busy} onClick={() => isSent || action.run(send)}>
        <Icon name={isSent ? "check" : "flag"} />
        <span>{children}</span>
      </button>
      <p class="success" role="status">
        {isSent && t("report.sent")}
      </p>
      <Problem text={action.problem} />
    </div>
  );
}

export function BlockToggle({ player }: { player: PlayerReference }): VNode {
  const action = useAction();
  const [block, setBlock] = useState<Block | null>(null);
  // If this fails the button offers to block, which does no harm a second time.
  useEffect(() => {
    safetyApi(client)
      .blocks(player)
      .then(([known]) => known && setBlock(known))
      .catch(() => undefined);
  }, []);

  async function toggle(): Promise<void> {
    const safety = safetyApi(client);
    if (block) await safety.unblock(block.id);
    setBlock(block ? null : await safety.block(player));
  }
  return (
    <div class="report-block">
      <button
        class={block ? "" : "danger"}
        aria-disabled={action.busy}
        onClick={() => action.run(toggle)}
      >
        {block ? t("block.undo") : t("block.action")}
      </button>
      <p class="muted" role="status">
        {t("block.effect", { isBlocked: block !== null })}
      </p>
      <Problem text={action.problem} />
    </div>
  );
}
