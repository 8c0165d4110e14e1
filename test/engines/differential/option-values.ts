import { text } from "node:stream/consumers";
import { CatalogError } from "../../../src/paimon/errors.ts";
import { checkOptionValues } from "../../../src/paimon/schema/option-values.ts";
import { tableKind } from "../../../src/paimon/schema/table-kind.ts";

// Reads a list of {key, value}, and prints those that we refuse.

for (const { key, value } of JSON.parse(await text(process.stdin))) {
  try {
    checkOptionValues({ [key]: value });
    tableKind({ [key]: value });
  } catch (error) {
    if (!(error instanceof CatalogError)) throw error;
    console.log(JSON.stringify({ key, value }));
  }
}
