import { sql } from "drizzle-orm";

/** Postgres numbers the database and its tables anew when a dump is loaded, and keeps the numbers in a failover. */
export const THIS_DATABASE = sql<string>`(
  select oid || '/' || 'server_state'::regclass::oid || '/' || 'objects'::regclass::oid
  from pg_database where datname = current_database())`;
