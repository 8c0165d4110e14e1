import process from "node:process";
import { createLakeward } from "lakeward";

const { env } = process;
const { fetch } = await createLakeward({
  basePath: "/catalog",
  databaseUrl: env.LAKEWARD_DATABASE_URL,
  warehouse: env.LAKEWARD_WAREHOUSE,
  storage: JSON.parse(env.LAKEWARD_STORAGE),
  adminToken: env.LAKEWARD_ADMIN_TOKEN,
  secretKey: env.LAKEWARD_SECRET_KEY,
});

const address = { hostname: "127.0.0.1", port: 0 };
const { port } = globalThis.Bun ? Bun.serve({ ...address, fetch }) : Deno.serve(address, fetch).addr;
console.log(`http://127.0.0.1:${port}`);
