/** The form that hosts a tournament. A title is all that it needs. */
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useId, useRef, useState } from "preact/hooks";
import { tournamentPath } from "../../../../shared/protocol/tournament-link.ts";
import { FORMATS } from "../../../../shared/protocol/tournament.ts";
import { estimateMinutes } from "../../../../shared/tournament/estimate.ts";
import {
  TOURNAMENT_LIMITS,
  type TournamentSettings,
} from "../../../../shared/tournament/settings.ts";
import { Choice } from "../../components/choice.tsx";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { t } from "../../i18n/format.ts";
import { explainFormat, formatEstimate, formatName } from "../../components/tournament/formats.ts";
import { describeGame } from "../../i18n/rules.ts";
import { host } from "../../state/tournaments.ts";
import { HostOptions } from "./host-options.tsx";
import { NEW_FORM, readTournamentForm, type TournamentForm } from "./read-form.ts";

const STARTS = ["host", "time"] as const;
/** A club and a class. */
const FIELDS = { few: 8, many: 30 };
const HOUR_MS = 3600_000;

export function HostForm(): VNode {
  const { route } = useLocation();
  const [form, setForm] = useState(NEW_FORM);
  const [wasSubmitted, setSubmitted] = useState(false);
  const element = useRef<HTMLFormElement>(null);
  const action = useAction();
  const problemId = useId();
  const change = (changes: Partial<TournamentForm>): void => setForm({ ...form, ...changes });

  // Until the form is sent, a missing title neither is a fault nor hides the estimate.
  const untitled = readTournamentForm({ ...form, title: t("tournaments.title") }, Date.now());
  const reading = wasSubmitted ? readTournamentForm(form, Date.now()) : untitled;
  const validity = (field: string): object =>
    !reading.ok && reading.field === field
      ? { name: field, "aria-invalid": true, "aria-describedby": problemId }
      : { name: field };

  function submit(event: Event): void {
    event.preventDefault();
    setSubmitted(true);
    const read = readTournamentForm(form, Date.now());
    if (read.ok) {
      action.run(async () => route(tournamentPath(await host(read.options))));
      return;
    }
    const field = element.current?.querySelector<HTMLElement>(`[name^="${read.field}"]`);
    field?.closest("details")?.setAttribute("open", "");
    field?.focus();
  }

  return (
    <form ref={element} class="card host-form" noValidate onSubmit={submit}>
      <h2>{t("hostForm.heading")}</h2>
      <label>
        <span class="label">{t("hostForm.title")}</span>
        <input
          {...validity("title")}
          value={form.title}
          placeholder={t("hostForm.example")}
          maxLength={TOURNAMENT_LIMITS.titleCharacters}
          autocomplete="off"
          onInput={(event) => change({ title: event.currentTarget.value })}
        />
      </label>
      <fieldset class="host-formats">
        <legend>{t("hostForm.format")}</legend>
        {FORMATS.map((format) => (
          <label key={format}>
            <input
              type="radio"
              name="format"
              checked={format === form.format}
              onChange={() => change({ format })}
            />
            <span>
              <strong>{formatName(format)}</strong> <small>{explainFormat(format)}</small>
            </span>
          </label>
        ))}
      </fieldset>
      <Choice
        label={t("hostForm.start")}
        options={STARTS}
        value={form.startsAt === null ? "host" : "time"}
        onChange={(start) => change({ startsAt: start === "host" ? null : nextFullHour() })}
      >
        {(start) => t("hostForm.starts", { start })}
      </Choice>
      {form.startsAt !== null && (
        <label>
          <span class="label">{t("hostForm.startsAt")}</span>
          <input
            {...validity("startsAt")}
            type="datetime-local"
            value={form.startsAt}
            onInput={(event) => change({ startsAt: event.currentTarget.value })}
          />
        </label>
      )}
      <HostOptions form={form} change={change} validity={validity} />
      {untitled.ok && (
        <p class="host-summary">
          <strong>{describeLength(untitled.settings)}</strong>{" "}
          <span class="muted">{describeGame(untitled.settings)}</span>
        </p>
      )}
      <div id={problemId} hidden={reading.ok && action.problem === null}>
        <Problem text={reading.ok ? action.problem : reading.problem} />
      </div>
      <button class="primary" aria-disabled={action.busy}>
        {t("hostForm.create")}
      </button>
    </form>
  );
}

function describeLength(settings: TournamentSettings): string {
  const { format, minutes } = settings;
  if (minutes !== null) return t("estimate.fixed", { isRace: format === "race", minutes });
  const timeFor = (entrants: number): string => formatEstimate(estimateMinutes(settings, entrants));
  const [short, long] = [timeFor(FIELDS.few), timeFor(FIELDS.many)];
  return short === long
    ? t("estimate.any", { time: short })
    : t("estimate.range", { ...FIELDS, short, long });
}

/** As a `datetime-local` field takes it. */
function nextFullHour(): string {
  const localMs = Date.now() - new Date().getTimezoneOffset() * 60_000;
  return new Date(Math.ceil(localMs / HOUR_MS) * HOUR_MS).toISOString().slice(0, 16);
}
