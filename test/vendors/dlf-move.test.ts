import { expect, it } from "vitest";
import { runMove } from "../../src/client/move.ts";
import { PARQUET, useDlf } from "./dlf-scene.ts";

const { server, create } = useDlf();

it("a move corrects the locations that a Hive client has stored with a table, its versions and its partitions", async () => {
  const { call } = await create();
  const at = (path) => ({ ...PARQUET, SerDeInfo: { ...PARQUET.SerDeInfo, Parameters: { path } } });
  const { Table } = await call("GetTable");
  const { TableName, PartitionKeys, Sd } = Table;
  for (const Description of ["first", "second"])
    await call("UpdateTable", { TableInput: { TableName, PartitionKeys, Description, Sd: at(Sd.Location) } });
  await call("CreatePartition", { PartitionInput: { Values: ["1", "2"], Sd: at(`${Sd.Location}/dt=1/hr=2`) } });
  const everything = async () =>
    JSON.stringify([
      (await call("GetTable")).Table,
      (await call("ListTableVersions")).TableVersions,
      (await call("GetPartition", { PartitionValues: ["1", "2"] })).Partition,
    ]);
  const before = await everything();
  expect(before.split(`"path":"${Sd.Location}`).length).toBeGreaterThan(3);

  const [from, to] = [server.platform.warehouse, `${server.platform.warehouse}-new`];
  expect((await runMove(server.admin.call, "default", { to })).moved).toBe(true);
  expect(await everything()).toBe(before.replaceAll(from, to));
});
