/** A new tournament's options as they are typed, and their validation. */
import type { Format, TournamentOptions } from "../../../../shared/protocol/tournament.ts";
import {
  resolveSettings,
  TOURNAMENT_LIMITS,
  type TournamentSettings,
} from "../../../../shared/tournament/settings.ts";
import { describeRefusal } from "../../components/refusals.ts";
import { formOf, readForm, wholeNumber, type RoomForm } from "../../components/room-form.ts";
import { t } from "../../i18n/format.ts";

export interface TournamentForm {
  title: string;
  format: Format;
  duel: RoomForm;
  hunt: RoomForm;
  /** Empty for the format's own. */
  minutes: string;
  rounds: string;
  /** The device's local time, or null if the host starts it. */
  startsAt: string | null;
  chat: boolean;
  generatedNames: boolean;
  listed: boolean;
  rated: boolean;
}

export type Reading =
  | { ok: true; options: TournamentOptions; settings: TournamentSettings }
  /** `field` is as the protocol names it. */
  | { ok: false; field: string; problem: string };

export const NEW_FORM: TournamentForm = {
  ...{ title: "", format: "arena", minutes: "", rounds: "", startsAt: null },
  ...{ chat: true, generatedNames: false, listed: false, rated: false },
  duel: formOf("classic"),
  // With a known fleet, pupils can reason about what is left, and the host sees how far each is.
  hunt: { ...formOf("hunt"), fleet: formOf("classic").fleet },
};

export function readTournamentForm(form: TournamentForm, now: number): Reading {
  const { title, format, chat, generatedNames, listed } = form;
  const room = readForm(format === "race" ? form.hunt : form.duel);
  if (!room.ok) {
    const { field = "rules", cause } = room.error.details ?? {};
    const problem = cause ? describeRefusal(room.error) : t("options.unreadableFleet");
    return { ok: false, field, problem };
  }
  const startsAt = form.startsAt === null ? undefined : new Date(form.startsAt).getTime();
  if (startsAt !== undefined && !(startsAt > now)) return wrong("startsAt");

  const numberOf = (typed: string): number | undefined =>
    typed.trim() ? wholeNumber(typed) : undefined;
  const options: TournamentOptions = {
    ...{ title, format, rules: room.value.rules, chat, generatedNames, listed, startsAt },
    rated: form.rated && format !== "race",
    minutes: format === "arena" || format === "race" ? numberOf(form.minutes) : undefined,
    rounds: format === "swiss" ? numberOf(form.rounds) : undefined,
  };
  const settings = resolveSettings(options, now);
  if (settings.ok) return { ok: true, options, settings: settings.value };
  const { field = "rules", cause } = settings.error.details ?? {};
  return cause === "rated-needs-preset"
    ? { ok: false, field, problem: describeRefusal(settings.error) }
    : wrong(field);
}

function wrong(field: string): Reading {
  return { ok: false, field, problem: t("hostForm.wrong", { ...TOURNAMENT_LIMITS, field }) };
}
