/** The answer to whatever needs a database, on a server that has none. */
import { refuse, type Refused } from "../../shared/core/result.ts";

export function noDatabase(): Refused {
  const message = "This server has no database, and so no accounts, ratings or slow games.";
  return refuse("not-allowed", message, { cause: "no-database" });
}
