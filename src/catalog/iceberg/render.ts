import { tableMetadata } from "../../iceberg/metadata.ts";
import { type Reader, readsMilliseconds } from "../../iceberg/readers.ts";
import { RawJson, stringifyJson, utf8 } from "../../paimon/json.ts";
import { digest } from "../state/head.ts";
import type { TableState } from "../state/table.ts";
import { CHECKPOINT_ENDING } from "./checkpoint.ts";
import { mappingOf } from "./judge.ts";
import type { Served, View } from "./view.ts";

export interface Rendered {
  readonly metadataLocation: string;
  readonly metadata: RawJson;
  /** It changes whenever the metadata does. */
  readonly version: string;
}

/**
 * Should such metadata reach Spark all the same, as through Trino's settings, Spark fails with this text when it reads
 * a number from the property. No other engine reads it.
 */
const STOP_SPARK = {
  "read.parquet.vectorization.enabled": "true",
  "read.parquet.vectorization.batch-size":
    "Spark misreads this table's millisecond timestamps. Use Paimon's connector.",
};

/** The table's metadata, which is also written as a file, since readers are told of one. */
export async function render(
  view: View,
  { table, branch }: TableState,
  reader: Reader,
  former?: Rendered,
): Promise<Rendered> {
  const { files, schemas, behindSince } = view;
  const isRight = ({ millisecondColumns }: Served): boolean =>
    readsMilliseconds(reader) || millisecondColumns.length === 0;
  const history = view.history.filter(isRight);
  const refs = view.refs.filter(({ target }) => isRight(target));
  const hasMilliseconds = [...history, ...refs.map(({ target }) => target)].some(
    ({ millisecondColumns }) => millisecondColumns.length > 0,
  );
  const lag = behindSince !== undefined && {
    "lakeward.behind-since": new Date(behindSince).toISOString(),
    "lakeward.max-age-seconds": String(table.icebergMaxAge),
  };
  const properties = { ...lag, ...(hasMilliseconds && STOP_SPARK) };
  const location = files.root;
  const text = stringifyJson(
    tableMetadata({
      uuid: branch.id,
      location,
      schema: schemas.current,
      mapping: () => mappingOf(schemas),
      history,
      refs,
      properties,
      reader,
    }),
  );
  const version = `${view.checkpoint.replace(CHECKPOINT_ENDING, "")}.${digest(text)}`;
  if (former?.version === version) return former;
  const name = `${version}.metadata.json`;
  await files.create(name, utf8.encode(text));
  return { metadataLocation: files.locationOf(name), metadata: new RawJson(text), version };
}
