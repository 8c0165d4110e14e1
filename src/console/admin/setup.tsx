import { useQuery } from "@tanstack/react-query";
import { Download, FileCog } from "lucide-react";
import type { ReactNode } from "react";
import { setupOf, setupYaml } from "../../client/setup/export.ts";
import { readState } from "../../client/setup/state.ts";
import { api } from "../data/api.ts";
import { SERVER_URI } from "../session/addresses.ts";
import { Code } from "../ui/code.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Loaded } from "../ui/states.tsx";
import { SetupPlan } from "./setup-plan.tsx";

const FILE_NAME = "lakeward.yaml";

function download(text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  Object.assign(document.createElement("a"), { href, download: FILE_NAME }).click();
  URL.revokeObjectURL(href);
}

export default function SetupPage(): ReactNode {
  const exported = useQuery({
    queryKey: ["setup"],
    queryFn: async () => setupYaml(setupOf(await readState(api.call)), SERVER_URI.replace(/\/$/, "")),
    staleTime: 0,
  });
  return (
    <Page
      title="Set-up"
      icon={FileCog}
      about="Catalogs, users, access, maintenance and webhooks as one file, to review and to keep in version control."
    >
      <Loaded query={exported}>
        {(text) => (
          <div className="setup">
            <Section
              title="Export"
              about={
                <>
                  What <code>lakeward export</code> prints. Secrets are references to the environment.
                </>
              }
              actions={
                <button type="button" disabled={exported.isFetching} onClick={() => download(text)}>
                  <Download size={14} />
                  Download
                </button>
              }
            >
              <Code variants={{ [FILE_NAME]: text }} />
            </Section>
            <SetupPlan />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
