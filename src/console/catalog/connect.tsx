import type { ReactNode } from "react";
import { Link } from "react-router";
import { links } from "../data/links.ts";
import { SERVER_URI } from "../session/addresses.ts";
import { useCaller } from "../session/session.ts";
import { Code } from "../ui/code.tsx";
import { Section } from "../ui/page.tsx";
import { icebergSnippets } from "./iceberg-snippets.ts";
import { type Connection, snippets } from "./snippets.ts";

export function Connect({
  withIceberg = true,
  ...target
}: Omit<Connection, "uri"> & { withIceberg?: boolean }): ReactNode {
  const account = links.user(useCaller().name);
  return (
    <>
      <Section
        title="Connect an engine"
        about={
          <>
            Replace YOUR_TOKEN with <Link to={account}>one of your tokens</Link>.
          </>
        }
      >
        <Code variants={snippets({ uri: SERVER_URI, ...target })} />
      </Section>
      {withIceberg && (
        <Section
          title="Read through Iceberg"
          about="For readers without Paimon. It is read-only, and each table's overview says whether it can be read this way."
        >
          <Code variants={icebergSnippets({ uri: SERVER_URI, ...target })} />
        </Section>
      )}
    </>
  );
}
