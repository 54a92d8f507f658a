/**
 * The names of the shooters and hiders, kept apart from their code so that `--help` loads quickly.
 */
import { BOT_LEVELS } from "../../../shared/protocol/view.ts";

export const SHOOTERS = [...BOT_LEVELS, "counter", "informed-counter"] as const;
export const HIDERS = ["uniform", "rim", "mild-rim", "apart", "expert"] as const;

export type Shooter = (typeof SHOOTERS)[number];
export type Hider = (typeof HIDERS)[number];
