/** Brings the refusals that neither the home page nor a room can get, by naming their keys. */
import "./game-refusals.ts";
import "./start-refusals.ts";
import { addRefusalKeys } from "./refusals.ts";

addRefusalKeys((code, cause) => [`pageRefusal.${code}.${cause}`, `pageRefusal.${code}`]);
