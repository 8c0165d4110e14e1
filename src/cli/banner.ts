import type { RunningServer } from "../runtime/server.ts";

/** The address, and settings to paste into each engine. A token is shown only by the start that generated it. */
export function banner({ url, keptAdminToken: kept }: RunningServer): string {
  const settings = Object.entries({
    metastore: "rest",
    uri: url,
    warehouse: "default",
    "token.provider": "bear",
    token: kept?.isNew ? kept.value : "TOKEN",
  });
  const whereabouts = kept ? `the contents of ${kept.file}` : "the value of LAKEWARD_ADMIN_TOKEN";
  const token = kept?.isNew
    ? `The administrator's token is shown below, this once. It is kept in ${kept.file}`
    : `For TOKEN below, the administrator uses ${whereabouts}`;

  return `Lakeward is ready at ${url}
${token}
The console is at ${url}/console/

Flink SQL
  CREATE CATALOG lakeward WITH (
    'type' = 'paimon',
${settings.map(([name, value]) => `    '${name}' = '${value}'`).join(",\n")}
  );

Spark
  spark-sql \\
    --conf spark.sql.extensions=org.apache.paimon.spark.extensions.PaimonSparkSessionExtensions \\
    --conf spark.sql.catalog.lakeward=org.apache.paimon.spark.SparkCatalog \\
${settings.map(([name, value]) => `    --conf spark.sql.catalog.lakeward.${name}=${value}`).join(" \\\n")}

Python
from pypaimon import CatalogFactory
catalog = CatalogFactory.create({
${settings.map(([name, value]) => `    "${name}": "${value}",`).join("\n")}
})
`;
}
