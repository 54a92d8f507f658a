/** Every text of the web app, as ICU messages. docs/web-app.md says how to add or change one. */
import entry from "./en/entry.ts";
import placing from "./en/placing.ts";
import files from "./en/files.ts";
import playing from "./en/playing.ts";
import result from "./en/result.ts";
import refusals from "./en/refusals.ts";

export default { ...entry, ...placing, ...files, ...playing, ...result, ...refusals };
