/** A game to look at and nothing more. The embed shows it, so it has no link and uses no session. */
import "../../features/playing/playing.css";
import "./stage.css";
import type { VNode } from "preact";
import type { View } from "../../../sdk/index.ts";
import { Fleets } from "../../components/fleets/fleets.tsx";
import { Sentence } from "../../components/fleets/sentence.tsx";
import { describeLatestShots } from "../../features/playing/shot-wording.ts";
import { announceState, headlineOf } from "../../features/playing/wording.ts";
import { Watching } from "../../features/watching/watching.tsx";
import { t } from "../../i18n/format.ts";
import { titleOfRules } from "../../i18n/rules.ts";
import { Icon } from "../../ui/icon.tsx";

interface StageProps {
  view: View;
  onRewind?: (isRewound: boolean) => void;
}

export function Stage({ view, onRewind }: StageProps): VNode {
  const isOver = view.phase === "ended";
  const headline = isOver ? t("watch.over") : headlineOf(view);
  const detail = isOver
    ? announceState(view)
    : describeLatestShots(view) || titleOfRules(view.rules);
  const fleets = <Fleets view={view} />;
  return (
    <div class="stage">
      <div class="turn">
        <span class="turn-flag">
          <Icon name={isOver ? "flag" : "eye"} />
        </span>
        <div>
          <h1 aria-label={headline}>
            <Sentence view={view} text={headline} />
          </h1>
          <p role="status">
            <Sentence view={view} text={detail} />
          </p>
        </div>
      </div>
      {view.phase === "placing" || view.reason === "aborted" ? (
        fleets
      ) : (
        <Watching view={view} onRewind={onRewind}>
          {fleets}
        </Watching>
      )}
    </div>
  );
}
