import { writeFileSync } from "node:fs";
import { constants as os } from "node:os";
import { styleText } from "node:util";
import { parseAddress } from "../client/client.ts";
import type { DlfAlgorithm } from "../client/dlf.ts";
import { selectChecks } from "../conformance/checks.ts";
import { junitText } from "../conformance/reports/junit.ts";
import { listText, type Paint, progressText, summaryText } from "../conformance/reports/terminal.ts";
import { DATABASE_PREFIX, runChecks } from "../conformance/run.ts";
import { authOf, type Credentials, type Target } from "../conformance/target.ts";
import { SetupError } from "../runtime/setup-error.ts";

interface ConformanceFlags {
  readonly uri?: string;
  readonly warehouse?: string;
  readonly token?: string;
  readonly accessKeyId?: string;
  readonly secretAccessKey?: string;
  readonly securityToken?: string;
  readonly region: string;
  readonly signingAlgorithm: DlfAlgorithm;
  readonly principal?: string;
  readonly only?: string[];
  readonly skip?: string[];
  readonly list?: boolean;
  readonly strict?: boolean;
  readonly timeout: number;
  readonly jsonReport?: string;
  readonly junitReport?: string;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const ECHO_MS = 1000;

const paint: Paint = (colour, text) =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(colour, text) : text;

function credentialsOf(flags: ConformanceFlags): Credentials | undefined {
  const { token, accessKeyId, secretAccessKey, securityToken, region, signingAlgorithm: algorithm } = flags;
  if (accessKeyId && secretAccessKey) return { accessKeyId, secretAccessKey, securityToken, region, algorithm };
  if (accessKeyId || secretAccessKey) throw new SetupError("Give --access-key-id and --secret-access-key together.");
  return token === undefined ? undefined : { token };
}

function targetOf(flags: ConformanceFlags): Target {
  const { uri, warehouse, principal, timeout } = flags;
  if (!uri) throw new SetupError("Give the catalog's address with --uri, such as http://127.0.0.1:8181.");
  const credentials = credentialsOf(flags);
  parseAddress(uri);
  if (credentials) authOf(credentials);
  return { uri, warehouse, credentials, principal, timeoutMs: timeout * 1000 };
}

/** The kit refuses bad options with a `RangeError`, which is the user's mistake and not a crash. */
function asSetup<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof RangeError ? new SetupError(error.message) : error;
  }
}

/** The first signal ends the run after its clean-up, and a second one at once. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  let firstAt: number | undefined;
  for (const name of SIGNALS) {
    process.on(name, () => {
      process.exitCode = 128 + os.signals[name];
      // Under npm one Ctrl-C arrives twice: from the terminal, and passed on.
      if (firstAt !== undefined && Date.now() - firstAt > ECHO_MS) process.exit();
      if (firstAt !== undefined) return;
      firstAt = Date.now();
      console.error(`Removing the ${DATABASE_PREFIX} databases of this run. Interrupt again to leave them.`);
      controller.abort();
    });
  }
  // A reader that has gone, as in `| head`, must not end the process before the clean-up.
  process.stdout.on("error", () => controller.abort());
  return controller.signal;
}

/** The action of `lakeward conformance`. */
export async function runConformance(flags: ConformanceFlags): Promise<void> {
  const { strict, jsonReport, junitReport } = flags;
  const checks = asSetup(() => selectChecks(flags));
  if (flags.list) return console.log(listText(checks));

  const target = asSetup(() => targetOf(flags));
  let done = 0;
  const report = await runChecks(target, checks, {
    strict,
    signal: interruption(),
    onResult: (result) => console.log(progressText(result, ++done, checks.length, paint)),
  });
  console.log(summaryText(report, paint));
  if (jsonReport) writeFileSync(jsonReport, `${JSON.stringify(report, null, 2)}\n`);
  if (junitReport) writeFileSync(junitReport, junitText(report, strict));
  if (!report.passed) process.exitCode ||= 1;
}
