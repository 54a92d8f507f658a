/** The benchmark's flags. */
import { parseArgs } from "node:util";
import { SetupError } from "../../../scripts/setup/script.js";
import { SERVERS } from "./server-list.js";

const NAMES = SERVERS.map(({ name }) => name);

export const USAGE = `Usage: npm run bench -- [options]

  --rooms <number>     rooms of two players and a spectator (default 400)
  --rounds <number>    slices for each server; a verdict needs 3 (default 15)
  --slice-ms <number>  length of a slice (default 700)
  --only <list>        some of ${NAMES.join(",")}
  --profile            write bench.cpuprofile, of our node during its slices`;

export function readOptions(args) {
  const values = parse(args);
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
    profile: values.profile,
    help: values.help,
  };
}

function parse(args) {
  const options = {
    rooms: { type: "string", default: "400" },
    rounds: { type: "string", default: "15" },
    "slice-ms": { type: "string", default: "700" },
    only: { type: "string", default: NAMES.join(",") },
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
