import { useQuery } from "@tanstack/react-query";
import { Plus, Tag as TagIcon } from "lucide-react";
import type { ReactNode } from "react";
import { count, type Int64, isoSpan, timestamp } from "../../expression/quantities.ts";
import { recordWords } from "../../expression/records.ts";
import { visible } from "../../expression/visible.ts";
import type { Tag } from "../../generated/types.ts";
import { api, nullIfMissing, type PageQuery, usePages } from "../data/api.ts";
import type { OpenTable, TablePath } from "../data/table.ts";
import { latestQuery } from "../data/table-queries.ts";
import { Action } from "../ui/action.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { DurationFields, durationOf } from "../ui/duration.tsx";
import { TextField } from "../ui/fields.tsx";
import { Section } from "../ui/page.tsx";
import { useReview } from "../ui/review.ts";
import { Empty } from "../ui/states.tsx";
import { Muted } from "../ui/values.tsx";
import { NewBranch } from "./branches.tsx";
import { RollBack } from "./rewrites.tsx";

/** Each tag costs a request of its own. */
const TAGS_PER_PAGE = 20;
const MAX_KEPT = 999_999;

export function NewTag({ path, snapshotId }: { path: TablePath; snapshotId?: Int64 }): ReactNode {
  const button = snapshotId ? ({ label: "Tag", look: "quiet" } as const) : { label: "New tag", icon: Plus };
  return (
    <Action
      {...button}
      needs={["UPDATE"]}
      verb="Create"
      title={snapshotId ? `Tag snapshot ${snapshotId}` : "Tag the latest snapshot"}
      done="Tag created"
      about="A tag keeps its snapshot's data from expiring."
      run={(form) =>
        api.call("createTag", {
          path,
          body: {
            tagName: form.text("name"),
            snapshotId,
            timeRetained: form.optional("amount") && `${durationOf(form)} s`,
          },
        })
      }
    >
      <TextField label="Name" name="name" required />
      <div className="pair">
        <DurationFields label="Keep for" max={MAX_KEPT} placeholder="For ever" />
      </div>
    </Action>
  );
}

function DeleteTag({ path, tag }: { path: TablePath; tag: string }): ReactNode {
  const { facts, props } = useReview({
    load: () => api.call("getTag", { path: { ...path, tag } }),
    subjectOf: ({ snapshot }) => `${snapshot.id} ${snapshot.deltaManifestList}`,
    explain: () => "The tag has been moved to another snapshot.",
  });
  return (
    <Action
      {...props}
      label="Delete"
      needs={["UPDATE"]}
      look="quiet"
      destructive
      title={`Delete the tag ${tag}?`}
      done="Tag deleted"
      about={
        facts &&
        `It keeps snapshot ${facts.snapshot.id}. Once that has expired, that version of the table can no longer be read.`
      }
      run={() => api.call("deleteTag", { path: { ...path, tag } })}
    />
  );
}

async function fetchTags(path: TablePath, query: PageQuery): Promise<{ tags: Tag[]; nextPageToken: string | null }> {
  const { tags, nextPageToken } = await api.call("listTags", { path, query });
  const found = await Promise.all(
    tags.map((tag) => api.call("getTag", { path: { ...path, tag } }).catch(nullIfMissing)),
  );
  return { tags: found.filter((tag) => tag !== null), nextPageToken };
}

export function Tags(open: OpenTable): ReactNode {
  const { path, branch } = open;
  const pages = usePages(
    ["tags", path],
    (query) => fetchTags(path, query),
    (reply) => reply.tags,
    { maxResults: TAGS_PER_PAGE },
  );
  const latest = useQuery(latestQuery(path)).data?.snapshot.id;
  const actions = ({ tagName, snapshot }: Tag): ReactNode => (
    <>
      {latest !== undefined && snapshot.id < latest && <RollBack open={open} to={{ type: "tag", tagName }} />}
      <NewBranch path={path} fromTag={tagName} />
      <DeleteTag path={path} tag={tagName} />
    </>
  );
  return (
    <Section title={`Tags on ${visible(branch)}`} actions={<NewTag path={path} />}>
      <PagedTable
        label="Tags"
        pages={pages}
        keyOf={({ tagName }) => tagName}
        empty={
          <Empty icon={TagIcon} title="No tags">
            Tag a snapshot to keep it, or to branch from it.
          </Empty>
        }
        columns={[
          {
            head: "Name",
            cell: ({ tagName }) => (
              <span className="name">
                <TagIcon size={15} />
                {visible(tagName)}
              </span>
            ),
          },
          { head: "Snapshot", kind: "number", cell: ({ snapshot }) => String(snapshot.id) },
          {
            head: recordWords(
              open.table.schema,
              pages.data?.map(({ snapshot }) => snapshot),
            ).heading,
            kind: "number",
            cell: ({ snapshot }) => count(snapshot.totalRecordCount),
          },
          { head: "Committed", kind: "tight", cell: ({ snapshot }) => timestamp(snapshot.timeMillis) },
          {
            head: "Kept for",
            cell: ({ tagTimeRetained }) => (tagTimeRetained ? isoSpan(tagTimeRetained) : <Muted>ever</Muted>),
          },
          { head: "Actions", kind: "actions", cell: actions },
        ]}
      />
    </Section>
  );
}
