/** Brings the refusals of what a player does once a room is open, by naming their keys. */
import { addRefusalKeys } from "./refusals.ts";

addRefusalKeys((code, cause) => [`gameRefusal.${code}.${cause}`]);
