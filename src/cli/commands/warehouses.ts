import type { Command } from "commander";
import { ApiError } from "../../client/errors.ts";
import { userMessage } from "../../client/user-message.ts";
import type { Warehouse } from "../../generated/types.ts";
import { group, option, remote, type Session } from "../remote/command.ts";
import { exitCodeOf } from "../remote/exit.ts";
import { location } from "../remote/names.ts";
import { commandLine, plain, tabulate, time } from "../remote/output.ts";
import { moveCommand } from "./move.ts";

/** A location that is not registered yet has no known state. */
type Target = Pick<Warehouse, "catalog" | "location"> & Partial<Warehouse>;

async function survey({ call, namedCatalog }: Session<object>) {
  // A mistyped name must not pass for a catalog with nothing to take over.
  if (namedCatalog) await call("getCatalog", { path: { catalog: namedCatalog } });
  const { deployment, warehouses } = await call("listWarehouses");
  return { deployment, warehouses: warehouses.filter(({ catalog }) => catalog === (namedCatalog ?? catalog)) };
}

function targets(session: Session<object>, warehouses: Warehouse[], given: string | undefined): Target[] {
  // A recovery often needs --force, which must not also mark a mount point that happens to be empty.
  if (given === undefined) return warehouses.filter(({ state }) => state === "foreign" || state === "unclaimed");
  const wanted = location(given)
    .replace(/^(file:)?\/+/, "file:///")
    .replace(/\/+$/, "");
  const registered = warehouses.filter((one) => one.location === wanted);
  return registered.length > 0 ? registered : [{ catalog: session.at.catalog, location: wanted }];
}

function describeTarget({ location, state, owner, ownerSeenAt }: Target): string {
  if (state === "owned") return `${location} (owned already; its guests are declared retired)`;
  if (state === "missing") return `${location} (its files are missing)`;
  if (state === "foreign") return `${location} (its owner ${owner} was last seen ${time(ownerSeenAt) || "never"})`;
  return `${location} (${state ?? "not registered here, so its owner is not known"})`;
}

function missingAdvice({ catalog, location }: Warehouse): string {
  const takeOver = commandLine("warehouses", "take-over", location, "--catalog", catalog, "--force");
  return plain(
    `The warehouse ${location} of catalog ${catalog} is missing, and is left alone. Mount its storage or, if it is ` +
      `lost for good, run: ${takeOver}`,
  );
}

const list = (): Command =>
  remote({
    usage: "list",
    description: "show who owns each warehouse, as storage says now",
    examples: ["warehouses list"],
    async run(session) {
      const found = await survey(session);
      session.out.show(found, () =>
        [
          `This deployment is ${found.deployment}.`,
          tabulate(found.warehouses, {
            CATALOG: (one) => one.catalog,
            LOCATION: (one) => one.location,
            STATE: (one) => (one.movedTo ? `${one.state}, moved away` : one.state),
            OWNER: (one) => (one.owner === found.deployment ? "this deployment" : one.owner),
            "OWNER LAST SEEN": (one) => time(one.ownerSeenAt),
          }),
          ...found.warehouses
            .filter(({ state, movedTo }) => state !== "owned" || movedTo)
            .map(({ catalog, detail }) => plain(`${catalog}: ${detail}`)),
        ].join("\n\n"),
      );
    },
  });

const takeOver = (): Command =>
  remote<{ force?: boolean }>({
    usage: "take-over [location]",
    description: "become the owner of warehouses, so that this deployment deletes there and no other does",
    examples: ["warehouses take-over", "warehouses take-over s3://bucket/lake --catalog lake --force"],
    notes:
      "Without a location it takes every warehouse that is foreign or unclaimed, unless --catalog narrows it.\n" +
      "Never run it in a restore drill: the warehouses there are production's.",
    options: [
      option("--force", "also if the owner seems to be running; for a named location, also if it is missing or owned"),
    ],
    confirm: "later",
    async run(session, given?: string) {
      const { call, flags, out, confirm } = session;
      const { warehouses } = await survey(session);
      const wanted = targets(session, warehouses, given);
      const missing = given === undefined ? warehouses.filter(({ state }) => state === "missing") : [];
      for (const warehouse of missing) out.note(missingAdvice(warehouse));
      if (wanted.length === 0) {
        const finding = missing.length > 0 ? "No other warehouse" : "No warehouse";
        return out.done(`${finding} is foreign or unclaimed. Nothing was changed.`, []);
      }
      await confirm(`Take over ${wanted.map(describeTarget).join(", ")}? No other deployment can then delete there.`);

      const taken: Warehouse[] = [];
      for (const { catalog, location: warehouse } of wanted) {
        try {
          taken.push(await call("takeOverWarehouse", { path: { catalog }, body: { warehouse, force: flags.force } }));
        } catch (error) {
          // One refusal does not keep the others from being taken.
          if (!(error instanceof ApiError)) throw error;
          out.note(`error: ${userMessage(error)}`);
          process.exitCode = exitCodeOf(error);
        }
      }
      const lines = taken.map((one) => plain(`Took over ${one.location} for catalog ${one.catalog}.`));
      out.show(taken, () => lines.join("\n") || "Nothing was taken over.");
    },
  });

export function warehouseCommands(): Command {
  return group("warehouses", "see who owns the warehouses, take them over, and move them", [
    list(),
    takeOver(),
    moveCommand(),
  ]);
}
