import { backUp } from "../../catalog/backup.ts";
import { runDoctor } from "../../catalog/doctor/doctor.ts";
import { importListing } from "../../catalog/import/listing.ts";
import { importWarehouse } from "../../catalog/import/warehouse.ts";
import type { Handlers } from "../handler.ts";

export const maintenanceHandlers = {
  importWarehouse: ({ catalog, body }) => importWarehouse(catalog, body),
  importListing: ({ catalog, body }) => importListing(catalog, body),
  runDoctor: ({ server, body }) => runDoctor(server, body),
  getBackup: ({ server }) => backUp(server),
} satisfies Handlers<"maintenance">;
