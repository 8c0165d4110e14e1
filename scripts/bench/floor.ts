/**
 * The least that a Hono server on postgres.js can do for each measured request. It authenticates, validates and logs
 * nothing. A read is one prepared statement. A commit is Lakeward's two statements on Lakeward's tables, and its two
 * files with Lakeward's own system calls, under no deadline or limit; the table's directory and branch are simply
 * remembered. Given a branch's id, it instead lists that branch's partitions, from Lakeward's rows.
 */
import { randomUUID } from "node:crypto";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import postgres from "postgres";
import type { CommitTableRequest } from "../../src/generated/types.ts";
import { parseStored, stringifyJson, utf8 } from "../../src/paimon/json.ts";
import type { FileCalls } from "../../src/runtime/disk/operation.ts";
import { create, write } from "../../src/runtime/disk/publish.ts";
import { invokeHere } from "../../src/runtime/disk/system-calls.ts";

const LEASE_MS = 12_000;
const RECEIPT_LIFE_MS = 3_900_000;

const sql = postgres(process.argv[2] ?? "", { max: 10 });
const atOnce: FileCalls["call"] = (name, ...args) => invokeHere(name, args);
const disk: FileCalls = { call: atOnce, change: atOnce, finish: atOnce };
const places = new Map<string, Place>();

interface Place {
  readonly location: string;
  readonly branchId: string;
}

async function placeOf(tableId: string): Promise<Place> {
  const [place] = await sql<Place[]>`
    select location, branches.id as "branchId" from tables join branches on table_id = tables.id where tables.id = ${tableId}`;
  if (!place) throw new Error(`There is no table ${tableId}.`);
  places.set(tableId, place);
  return place;
}

async function commit(name: string, body: string): Promise<boolean> {
  const request = parseStored<CommitTableRequest>(body);
  const { snapshot, statistics } = request;
  const [tableId, base, uuid] = [request.tableId ?? "", request.baseSnapshotUuid ?? "", snapshot.uuid ?? ""];
  const { location, branchId } = places.get(tableId) ?? (await placeOf(tableId));
  const [id, holder, now, text] = [String(snapshot.id), randomUUID(), Date.now(), stringifyJson(snapshot)];

  const recorded = await sql`
    with recorded as (
      update tables set holder = ${holder}, lease_until = ${now + LEASE_MS}, intent_kind = 'commit', intent = ${body},
        version = version + 1
      where id = ${tableId} and holder is null returning id
    )
    insert into receipts (branch_id, snapshot_id, fingerprint, base, state, created_at, review_at)
    select ${branchId}::uuid, ${id}::bigint, ${uuid}::text, ${base}::text, 'pending', ${now}::bigint, ${now + RECEIPT_LIFE_MS}::bigint
    from recorded`;
  if (recorded.count === 0) return false;

  const folder = `${location.slice("file://".length)}/snapshot`;
  if (!(await create(disk, `${folder}/snapshot-${id}`, utf8.encode(text)))) return false;
  await write(disk, `${folder}/LATEST`, utf8.encode(id));

  const added = statistics?.[0];
  const finalised = await sql`
    with finalised as (
      update tables set holder = null, lease_until = null, intent_kind = null, intent = null, version = version + 1
      where id = ${tableId} and holder = ${holder} returning id
    ), head as (
      update branches set head = ${text}, head_id = ${id}, head_uuid = ${uuid}, record_count = ${String(snapshot.totalRecordCount)},
        file_size_in_bytes = file_size_in_bytes + ${String(added?.fileSizeInBytes)},
        file_count = file_count + ${String(added?.fileCount)},
        last_file_creation_time = greatest(last_file_creation_time, ${String(added?.lastFileCreationTime)})
      where id = ${branchId} and exists (select from finalised)
    ), receipt as (
      update receipts set state = 'landed', undo = (
        select jsonb_build_object('bytes', file_size_in_bytes, 'files', file_count, 'time', last_file_creation_time, 'partitions', '[]'::jsonb)
        from branches where id = ${branchId})
      where branch_id = ${branchId} and snapshot_id = ${id} and fingerprint = ${uuid} and base = ${base}
        and exists (select from finalised)
    )
    insert into audit_entries (time, actor, operation, outcome, catalog, resource_type, resource_name, request_id, detail)
    select ${now}::bigint, 'floor', 'commitTable', 'changed', 'default', 'TABLE', ${name}::text, ${holder}::text,
      ${`{"snapshotId":${id}}`}::text
    from finalised`;
  return finalised.count > 0;
}

/** Of the ways in which Postgres can render a page, this is the quickest: `row_to_json` takes half as long again. */
async function partitionPage(branchId: string, before: string, size: number): Promise<string> {
  const [page] = await sql<{ items: string | null; last: string | null }[]>`
    select case when count(*) = ${size}::int then min(name) end as last, string_agg(concat(
      '{"spec":', spec, ',"recordCount":', record_count, ',"fileSizeInBytes":', file_size_in_bytes,
      ',"fileCount":', file_count, ',"lastFileCreationTime":', last_file_creation_time, ',"totalBuckets":', total_buckets,
      case when done then ',"done":true,"createdAt":' else ',"done":false,"createdAt":' end, created_at,
      ',"createdBy":', to_json(created_by), ',"updatedAt":', updated_at, ',"updatedBy":', to_json(updated_by),
      ',"options":' || options, '}'), ',') as items
    from (
      select * from partitions where branch_id = ${branchId} and name < ${before}
      order by name desc limit (select ${size}::int)) as page`;
  return `{"partitions":[${page?.items ?? ""}],"nextPageToken":${JSON.stringify(page?.last)}}`;
}

function json(text: string): Response {
  return new Response(text, { headers: { "content-type": "application/json" } });
}

const app = new Hono()
  .get("/v1/*", async (c) => {
    const [row] = await sql<{ body: string }[]>`select body from floor_replies where path = ${c.req.path}`;
    return row ? json(row.body) : c.notFound();
  })
  .post("/v1/:prefix/databases/:database/tables/:table/commit", async (c) =>
    json(`{"success":${await commit(c.req.param("table"), await c.req.text())}}`),
  );

/** A server of its own, so that the routes above have no rival. */
function partitionsOf(branchId: string): Hono {
  return new Hono().get("/v1/*", async (c) =>
    json(await partitionPage(branchId, c.req.query("pageToken") ?? "", Number(c.req.query("maxResults")))),
  );
}

const listedBranch = process.argv[3];
const { fetch } = listedBranch ? partitionsOf(listedBranch) : app;
serve({ fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => console.log(`http://127.0.0.1:${port}`));
