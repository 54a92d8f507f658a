/** Brings the refusals of a game that cannot be started, by naming their keys. */
import { addRefusalKeys } from "./refusals.ts";

addRefusalKeys((code, cause) => [`startRefusal.${code}.${cause}`]);
