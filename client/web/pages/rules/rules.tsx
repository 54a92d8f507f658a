/** How to play: the game in three pictures, its marks, and what sets each preset apart. */
import "./rules.css";
import type { VNode } from "preact";
import { PRESETS, type Preset } from "../../../../shared/game/rules.ts";
import { Board } from "../../board/board.tsx";
import { ShipIcon } from "../../board/ship-art.tsx";
import { useTitle } from "../../components/use-title.ts";
import { MarkSample } from "../../features/hints/mark-sample.tsx";
import { formatNumber, t } from "../../i18n/format.ts";
import { DUELS, formatLengths } from "../../i18n/rules.ts";
import { GAMES, pictureOf, STEPS, type Example } from "./examples.ts";

export function RulesPage(): VNode {
  useTitle(t("home.howToPlay"));
  return (
    <article class="how-to-play">
      <header>
        <h1>{t("home.howToPlay")}</h1>
        <p>{t("learn.lead")}</p>
      </header>
      <ol class="learn-steps">
        {(["hide", "fire", "sink"] as const).map((step, index) => (
          <li key={step} class="card">
            <h2>
              <span aria-hidden="true">{formatNumber(index + 1)}</span>
              {t(`learn.${step}.title`)}
            </h2>
            <p>{t(`learn.${step}.text`)}</p>
            <ExampleBoard example={STEPS[step]} description={t(`learn.${step}.picture`)} />
          </li>
        ))}
      </ol>
      <h2>{t("learn.marks")}</h2>
      <ul class="card learn-marks">
        {(["miss", "hit", "sunk", "water"] as const).map((mark) => (
          <li key={mark}>
            <MarkSample mark={mark} />
            <p>
              <strong>{t("learn.mark", { mark })}</strong> {t("learn.markText", { mark })}
            </p>
          </li>
        ))}
      </ul>
      <h2>{t("learn.games")}</h2>
      <div class="learn-games">
        {[...DUELS, "hunt" as const].map((preset) => (
          <Game key={preset} preset={preset} />
        ))}
      </div>
      <a class="button primary" href="/">
        {t("learn.play")}
      </a>
    </article>
  );
}

function Game({ preset }: { preset: Preset }): VNode {
  const { fleet } = PRESETS[preset];
  return (
    <section class="card">
      <div class="stack">
        <hgroup>
          <h3>{t(`preset.${preset}`)}</h3>
          <p>{t(`learn.${preset}.motto`)}</p>
        </hgroup>
        <p>{t(`learn.${preset}.text`)}</p>
        {fleet === "any" ? (
          <p class="muted">{t("learn.anyFleet")}</p>
        ) : (
          <div
            class="learn-fleet"
            role="img"
            aria-label={t("learn.fleet", { count: fleet.length, lengths: formatLengths(fleet) })}
          >
            {fleet.map((length, index) => (
              <ShipIcon key={index} length={length} />
            ))}
          </div>
        )}
      </div>
      <ExampleBoard example={GAMES[preset]} description={t(`learn.${preset}.picture`)} />
    </section>
  );
}

/** The real board, as a picture: its cells take no input, and a screen reader passes over them. */
function ExampleBoard({ example, description }: { example: Example; description: string }): VNode {
  return (
    <div class="learn-board" role="img" aria-label={description}>
      <div inert>
        <Board label="" picture={pictureOf(example)} />
      </div>
    </div>
  );
}
