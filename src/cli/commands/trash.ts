import type { Command } from "commander";
import { type Dropping, droppedText, dropText } from "../../client/drop-text.ts";
import { paginate } from "../../client/paging.ts";
import type { TrashEntry } from "../../generated/types.ts";
import { group, option, remote, type Session } from "../remote/command.ts";
import { CommandError } from "../remote/exit.ts";
import { RESOURCE_FORMS, resource } from "../remote/names.ts";
import { commandLine, inCatalog, time } from "../remote/output.ts";

interface Doomed extends Pick<TrashEntry, "database" | "name"> {
  readonly kind: "table" | "database";
  /** How the question and the report name it. */
  readonly subject: string;
  look(): Promise<Omit<Dropping, "kind"> & { id?: string }>;
  drop(): Promise<unknown>;
}

/** Says what becomes of the object, asks, drops it, and tells the way back. */
export async function askAndDrop(session: Session<object>, doomed: Doomed): Promise<void> {
  const { kind, subject } = doomed;
  const dropping = { kind, ...(await doomed.look()) };
  const contents = kind === "database" ? ", with all its tables, views and functions" : "";
  await session.confirm(`Drop ${subject}${contents}? ${dropText(dropping)}`);
  const now = await doomed.look();
  if (now.id !== dropping.id || now.trashRetentionSeconds !== dropping.trashRetentionSeconds) {
    const change =
      now.id === dropping.id ? "The catalog's trash time has changed" : `Another ${kind} has taken its name`;
    throw new CommandError(`${change}, so ${subject} was not dropped. Run the command again.`);
  }
  await doomed.drop();
  session.out.done(droppedText(subject, dropping));
  if (dropping.isExternal) session.out.note("It is external, so its files stay where they are.");
  if (dropping.trashRetentionSeconds > 0) await noteWayBack(session, doomed);
}

/** Only what the trash lists to the caller is promised to them. */
async function noteWayBack({ call, at, out }: Session<object>, { kind, database, name }: Doomed): Promise<void> {
  // The drop has succeeded, whatever becomes of this request.
  const trash = await call("listTrash", { path: at }).catch(() => undefined);
  if (!trash) return;
  const entry = trash.entries.find((one) => one.kind === kind && one.database === database && one.name === name);
  if (entry)
    out.note(
      `Until ${time(entry.purgeAt)}, \`${commandLine("trash", "restore", entry.id, ...inCatalog(at))}\` brings it back.`,
    );
  else out.note(`To restore it, ask an administrator: that takes the right to create a ${kind}.`);
}

function protection(verb: "protect" | "unprotect", description: string): Command {
  return remote({
    usage: `${verb} <resource>`,
    description,
    examples: [`trash ${verb} table:sales.orders`],
    notes: RESOURCE_FORMS,
    async run({ call, at, out }, name) {
      await call("setProtection", { path: at, body: { resource: resource(name), protected: verb === "protect" } });
      out.done(`${name} is ${verb}ed.`);
    },
  });
}

export function trashCommands(): Command {
  return group("trash", "restore or purge dropped objects, and protect others from drop", [
    remote({
      usage: "list",
      description: "list the dropped objects that you may restore, newest first",
      examples: ["trash list"],
      run: ({ call, at, out }) =>
        out.table(
          paginate("entries", (pageToken) => call("listTrash", { path: at, query: { pageToken } })),
          {
            ID: (entry) => entry.id,
            KIND: (entry) => entry.kind,
            NAME: (entry) => (entry.kind === "database" ? entry.name : `${entry.database}.${entry.name}`),
            DROPPED: (entry) => time(entry.droppedAt),
            BY: (entry) => entry.droppedBy,
            PURGE: (entry) => time(entry.purgeAt),
            "KEPT BECAUSE": (entry) => entry.purgeBlocker,
          },
        ),
    }),
    remote<{ name?: string; database?: string }>({
      usage: "restore <id>",
      description: "bring a dropped object back, with its history and grants",
      examples: ["trash restore 0b6f3c1e-5d0a-4e43-9a53-7c1f0e2d8a11 --name orders_old"],
      options: [option("--name <name>", "under this name"), option("--database <name>", "into this database")],
      async run({ call, at, flags, out }, id) {
        await call("restoreFromTrash", { path: { ...at, id }, body: { name: flags.name, database: flags.database } });
        out.done(`Restored ${id}.`);
      },
    }),
    remote({
      usage: "purge <id>",
      description: "delete a dropped object and its files now",
      examples: ["trash purge 0b6f3c1e-5d0a-4e43-9a53-7c1f0e2d8a11 --yes"],
      confirm: (id) => `Delete ${id} and its files for good?`,
      async run({ call, at, out }, id) {
        await call("purgeFromTrash", { path: { ...at, id } });
        out.done(`Purged ${id}. The files of a large table go on being deleted in the background.`);
      },
    }),
    protection("protect", "keep an object from being dropped"),
    protection("unprotect", "let an object be dropped again"),
  ]);
}
