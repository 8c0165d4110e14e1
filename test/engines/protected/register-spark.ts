import { bearer } from "../../../src/client/auth.ts";
import { createClient } from "../../../src/client/client.ts";

/** The local Flink has registered itself. */
export async function setup() {
  const { LAKEWARD_URI: uri, LAKEWARD_ADMIN_TOKEN: token, LAKEWARD_TEST_SPARK: url } = process.env;
  const body = { kind: "spark", url, catalogUri: uri, maxJobs: 4 };
  await createClient({ uri, auth: bearer(token) }).call("saveEngine", { path: { name: "spark" }, body });
}
