/** The reader of fleet files and the wording of its results, loaded when a file is first opened. */
import type { Refusal } from "../../../../shared/core/result.ts";
import type { ReadingNote } from "../../../../shared/fleet-files/notes.ts";
import {
  fileProblemOf,
  type CellName,
  type FileProblem,
} from "../../../../shared/fleet-files/problems.ts";
import { describeRefusal } from "../../components/refusals.ts";
import { t, isolate, formatMessage } from "../../i18n/format.ts";
import { formatLengths } from "../../i18n/rules.ts";

export { readFleetFile } from "../../../../shared/fleet-files/read.ts";

export function describeReading(notes: readonly ReadingNote[]): string {
  const phrases = notes.map((note) => {
    const values = "text" in note ? { text: isolate(note.text) } : note;
    return formatMessage(`file.note.${note.code}`, values) as string;
  });
  return t("file.howRead", { notes: phrases.join(t("file.noteSeparator")) });
}

export function describeFileRefusal(refusal: Refusal): string {
  const found = fileProblemOf(refusal);
  if (!found) return describeRefusal(refusal);
  const [problem, line] = [describeProblem(found), refusal.details?.line];
  return line === undefined
    ? t("file.refused", { problem })
    : t("file.refusedAtLine", { line, problem });
}

/** A message takes the problem's values under their own names. */
function describeProblem(problem: FileProblem): string {
  const values: Record<string, unknown> = { ...problem };
  if ("text" in problem) values.text = isolate(problem.text);
  if ("cell" in problem) values.cell = describeCell(problem.cell);
  if ("found" in problem) values.found = formatLengths(problem.found);
  if ("needed" in problem) values.needed = formatLengths(problem.needed);
  return formatMessage(`file.problem.${problem.code}`, values) as string;
}

function describeCell(cell: CellName): string {
  return cell.form === "name" ? cell.name : t("board.numberedCell", cell);
}
