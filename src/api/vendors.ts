import type { Hono } from "hono";
import { mountDlf } from "./dlf/mount.ts";
import { mountLas } from "./las/mount.ts";
import type { HttpEnv } from "./request.ts";
import type { Serve } from "./serve.ts";

/** A few routes, whatever the number of operations. Mount them ahead of the console, which also answers at `/`. */
export function mountVendorApis(app: Hono<HttpEnv>, serve: Serve): void {
  mountLas(app, serve);
  mountDlf(app, serve);
}
