import type { Command } from "commander";
import { paginate } from "../../client/paging.ts";
import { byReader, RULE_KINDS, signsInWithJwts, UNBOUND_LEFT_OUT } from "../../client/reach-text.ts";
import { resourceText } from "../../expression/resource-text.ts";
import type { NarrowedReader } from "../../generated/types.ts";
import { remote } from "../remote/command.ts";
import { collect, tabulate } from "../remote/output.ts";
import { inNamedCatalog } from "./reach.ts";

function credentials({ reader }: NarrowedReader, count: number): number | string {
  return signsInWithJwts(reader) ? "by client" : count;
}

export function narrowedCommand(): Command {
  return remote({
    usage: "narrowed",
    description: "list who needs a protected copy or a trusted credential for which table",
    examples: ["narrowed", "narrowed --json"],
    notes: `TRUSTED and UNTRUSTED count the user's live tokens and access keys. An untrusted one gets no keys to the table.
Where COPY says yes, any credential reads a protected copy, and only writing needs trust.
A role stands for whoever gets it from a group of the identity provider. A JWT is trusted by --oidc-trusted-clients.
${UNBOUND_LEFT_OUT} \`lakeward users access\` marks their rules.`,
    async run(session) {
      const { call, namedCatalog, out } = session;
      const all = await collect(
        paginate("readers", (pageToken) => call("listNarrowedReaders", { query: { pageToken } })),
      );
      const readers = inNamedCatalog(session, all).sort(byReader);
      out.note(UNBOUND_LEFT_OUT);
      out.show(readers, () =>
        readers.length === 0
          ? `Nobody needs a trusted credential${namedCatalog ? ` in catalog ${namedCatalog}` : ""}.`
          : tabulate(readers, {
              READER: ({ reader }) => reader,
              CATALOG: ({ catalog }) => catalog,
              RESOURCE: ({ database, table }) => resourceText({ type: "TABLE", database, table }),
              TRUSTED: (row) => credentials(row, row.trustedCredentials),
              UNTRUSTED: (row) => credentials(row, row.untrustedCredentials),
              COPY: ({ readsCopy }) => (readsCopy ? "yes" : "no"),
              RULES: ({ rules }) =>
                [...new Set(rules.map(({ type, principal }) => `${RULE_KINDS[type]} of ${principal}`))].join(", "),
            }),
      );
    },
  });
}
