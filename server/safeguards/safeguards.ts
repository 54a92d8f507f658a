/** What protects the players of one node from each other, and the rule for showing a name. */
import { refuse, type Refused } from "../../shared/core/result.ts";
import type { Database } from "../database/database.ts";
import type { Hints } from "../store/store.ts";
import { Restrictions } from "./restrictions.ts";
import { Sanctions } from "./sanctions.ts";
import { TextFilter, type WordLists } from "./text-filter.ts";

export class Safeguards {
  readonly filter: TextFilter;
  readonly sanctions: Sanctions;
  readonly restrictions: Restrictions;

  constructor(parts: { words?: WordLists; database?: Database; hints?: Hints } = {}) {
    const { words, database, hints } = parts;
    this.filter = new TextFilter(words);
    this.sanctions = new Sanctions(database, hints);
    this.restrictions = new Restrictions(database, hints);
  }

  /** For a text that is public by its nature, and whose writer can choose another. */
  checkPublicText(field: "name" | "title", text: string): Refused | null {
    if (!this.filter.isObscene(text)) return null;
    const message = `That ${field} has a word that this server does not show. Choose another.`;
    return refuse("bad-request", message, { field, cause: "obscene" });
  }

  /** A name that a moderator has removed is shown nowhere, and an obscene one only in private. */
  hidesName(player: string, name: string | null, audience: "public" | "private"): boolean {
    if (name === null) return false;
    if (this.sanctions.find("name-removal", player)) return true;
    return audience === "public" && this.filter.isObscene(name);
  }
}
