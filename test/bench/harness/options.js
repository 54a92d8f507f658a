/** The benchmark's flags. */
import { parseArgs } from "node:util";
import { SetupError } from "../../../scripts/setup/script.js";
import { SERVERS } from "./server-list.js";

const NAMES = SERVERS.map(({ name }) => name);
const PARTS = ["shots", "idle", "restart"];
const FLAT_OUT = { rooms: "400", rounds: "15", "slice-ms": "700", only: NAMES.join(",") };
const PACED = { rooms: "5000", rounds: "3", "slice-ms": "12000", only: "ours,relay,colyseus" };

export const USAGE = `Usage: npm run bench -- [options]

  --rooms <number>     rooms of two players and a spectator (default 400)
  --rounds <number>    slices for each server; a verdict needs 3 (default 15)
  --slice-ms <number>  length of a slice (default 700)
  --only <list>        some of ${NAMES.join(",")}
  --paced              5,000 rooms at a shot every 2 s, in 3 rounds of 12 s, on ours,relay,colyseus
  --parts <list>       of a paced run: some of ${PARTS.join(",")}
  --profile            write bench.cpuprofile, of our node during its slices`;

export function readOptions(args) {
  const given = parse(args);
  const values = { ...(given.paced ? PACED : FLAT_OUT), ...given };
  const parts = values.parts.split(",");
  if (parts.some((part) => !PARTS.includes(part))) {
    throw new SetupError(`--parts takes some of ${PARTS.join(",")}.`);
  }
  const names = values.only.split(",");
  const unknown = names.find((name) => !NAMES.includes(name));
  if (unknown !== undefined) {
    throw new SetupError(`--only takes some of ${NAMES.join(",")}, and not "${unknown}".`);
  }
  if (values.profile && !names.includes("ours")) {
    throw new SetupError("--profile needs ours in --only.");
  }
  return {
    rooms: wholeNumber(values, "rooms", 1, 5000),
    rounds: wholeNumber(values, "rounds", 1, 100),
    sliceMs: wholeNumber(values, "slice-ms", 100, 30_000),
    servers: SERVERS.filter(({ name }) => names.includes(name)),
    paced: values.paced,
    parts,
    profile: values.profile,
    help: values.help,
  };
}

function parse(args) {
  const options = {
    rooms: { type: "string" },
    rounds: { type: "string" },
    "slice-ms": { type: "string" },
    only: { type: "string" },
    paced: { type: "boolean", default: false },
    parts: { type: "string", default: PARTS.join(",") },
    profile: { type: "boolean", default: false },
    help: { type: "boolean", short: "h", default: false },
  };
  try {
    return parseArgs({ args, options }).values;
  } catch (error) {
    throw new SetupError(`${error.message}\n\n${USAGE}`);
  }
}

function wholeNumber(values, flag, min, max) {
  const number = Number(values[flag]);
  if (Number.isInteger(number) && number >= min && number <= max) return number;
  throw new SetupError(`--${flag} takes a whole number from ${min} to ${max}.`);
}
