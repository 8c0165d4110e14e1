import { useQuery } from "@tanstack/react-query";
import { BookOpen, Download, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { NavLink, useParams } from "react-router";
import { parse } from "yaml";
import { nameFilter } from "../../expression/search-terms.ts";
import { fetchPublic, SERVER_URI } from "../session/addresses.ts";
import { FilterBox, useFilter } from "../ui/filter.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { type Contract, type Operation, operationsOf } from "./contract.ts";
import { Fold, Property, Prose, Shape } from "./shape.tsx";

const JSON_TYPE = "application/json";

function heading(tag: string): string {
  return tag
    .replaceAll(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/^./, (letter) => letter.toUpperCase());
}

function OperationFold({ contract, operation }: { contract: Contract; operation: Operation }): ReactNode {
  const { method, path, summary, description, operationId, parameters, requestBody, responses } = operation;
  const body = requestBody?.content?.[JSON_TYPE]?.schema;
  const replies = responses["200"]?.content ?? {};
  const reply = replies[JSON_TYPE]?.schema;
  return (
    <Fold
      className="operation"
      summary={
        <>
          <b data-method={method}>{method}</b>
          <span>
            {summary}
            <code className="muted">{path}</code>
          </span>
          <code className="muted end">{operationId}</code>
        </>
      }
    >
      <div>
        <p>
          <Prose text={description} />
        </p>
        {parameters.length > 0 && (
          <>
            <h3>Parameters</h3>
            <ul className="properties">
              {parameters.map(({ name, in: place, required = false, description: about, schema }) => (
                <Property
                  key={name}
                  contract={contract}
                  name={place === "query" ? `?${name}` : name}
                  schema={{ ...schema, description: about }}
                  required={required}
                />
              ))}
            </ul>
          </>
        )}
        {body && (
          <>
            <h3>Request body</h3>
            <Shape contract={contract} schema={body} />
          </>
        )}
        <h3>Reply</h3>
        {reply ? (
          <Shape contract={contract} schema={reply} />
        ) : (
          <p className="muted">200, with {Object.keys(replies)[0] ?? "no body"}.</p>
        )}
      </div>
    </Fold>
  );
}

function Conventions({ contract }: { contract: Contract }): ReactNode {
  const [lead, ...rules] = contract.info.description.split(/^- /m);
  return (
    <>
      <Section title="Conventions" about={<Prose text={lead} />}>
        <ul className="prose">
          <li>
            Send a token as <code>Authorization: Bearer TOKEN</code> to <code>{SERVER_URI}</code>.
          </li>
          {rules.map((rule) => (
            <li key={rule}>
              <Prose text={rule} />
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Errors">
        <Shape contract={contract} schema={{ $ref: "ErrorResponse" }} />
      </Section>
    </>
  );
}

function Topic({ contract }: { contract: Contract }): ReactNode {
  const { tag } = useParams();
  const filter = useFilter().trim();
  const matches = nameFilter(filter);
  if (!tag && !filter) return <Conventions contract={contract} />;
  const shown = operationsOf(contract).filter(({ tags, path, summary, operationId }) =>
    filter ? matches(`${operationId} ${path} ${summary}`) : tags.includes(tag ?? ""),
  );
  const about = filter ? undefined : contract.tags.find(({ name }) => name === tag)?.description;
  if (shown.length === 0) return <Empty icon={SearchX} title="No operation matches" />;
  return (
    <Section title={filter ? "Matches" : heading(tag ?? "")} about={about && <Prose text={about} />}>
      <div className="operations">
        {shown.map((operation) => (
          <OperationFold key={operation.operationId} contract={contract} operation={operation} />
        ))}
      </div>
    </Section>
  );
}

export default function ReferencePage(): ReactNode {
  const query = useQuery({
    queryKey: ["contract"],
    staleTime: "static",
    queryFn: async (): Promise<Contract> => parse(await (await fetchPublic("/openapi.yaml")).text()),
  });
  return (
    <Page
      title="API reference"
      icon={BookOpen}
      about="Everything that this console, the command line and engines do goes through these routes."
      actions={
        <a className="button" href={`${SERVER_URI}/openapi.yaml`} download>
          <Download size={14} />
          openapi.yaml
        </a>
      }
    >
      <Loaded query={query}>
        {(contract) => (
          <div className="reference">
            <nav aria-label="Topics">
              <FilterBox label="Find an operation" />
              <NavLink to="/api" end>
                Conventions
              </NavLink>
              {contract.tags.map(({ name }) => (
                <NavLink key={name} to={`/api/${name}`}>
                  {heading(name)}
                </NavLink>
              ))}
            </nav>
            <div>
              <Topic contract={contract} />
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}
