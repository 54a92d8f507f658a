/** The player's settings, kept in this browser and shared by its tabs. */
import { signal } from "@preact/signals";
import { hasLetteredColumns } from "../../../shared/game/cell.ts";
import { keyOf, openRecords, type Fields } from "./storage.ts";

export interface Preferences {
  theme: "system" | "light" | "dark";
  coordinates: "letters" | "numbers";
  sound: boolean;
}

const RECORD = "preferences";
const records = openRecords(() => localStorage);

export const preferences = signal(preferencesOf(records.read(RECORD)));

/** Where nothing can be stored, a change lasts as long as the page. */
export function setPreferences(change: Partial<Preferences>): void {
  preferences.value = { ...preferences.value, ...change };
  records.write(RECORD, change);
}

/** For the start script, which reads it at the next page load. False if it could not be stored. */
export function saveLanguage(language: string): boolean {
  records.write(RECORD, { language });
  return openRecords(() => localStorage).read(RECORD).language === language;
}

/** Takes over each change that another tab makes. */
export function followOtherTabs(): void {
  addEventListener("storage", ({ key }) => {
    if (key === keyOf(RECORD)) preferences.value = preferencesOf(records.read(RECORD));
  });
}

/** Whether a board has lettered columns and rows from 1, or else numbers from 0 for both. */
export function usesLetters(size: number): boolean {
  return preferences.value.coordinates === "letters" && hasLetteredColumns(size);
}

function preferencesOf(record: Fields): Preferences {
  const { theme, coordinates, sound } = record;
  return {
    theme: theme === "light" || theme === "dark" ? theme : "system",
    coordinates: coordinates === "numbers" ? coordinates : "letters",
    sound: sound === true,
  };
}
