import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { TYPE_FILTERS } from "../../client/event-text.ts";
import type { EventQuery } from "../../client/latest-events.ts";
import { fromField, parseInstant, toField, ZONE } from "../text/instants.ts";
import { type FormValues, SelectField, submitted, TextField, TimeField } from "../ui/fields.tsx";

/** The page's own database and table. What it leaves open can be filtered by. */
export type Scope = Pick<EventQuery, "database" | "table">;

/** It lives in the URL, so a filtered list can be linked to. */
export function useEventFilter(scope: Scope): EventQuery {
  const [search] = useSearchParams();
  const text = (name: string): string | undefined => search.get(name) || undefined;
  return {
    database: scope.database ?? text("database"),
    table: scope.table ?? text("table"),
    types: text("types"),
    since: parseInstant(text("since") ?? ""),
  };
}

export function EventFilters({ scope, refresh }: { scope: Scope; refresh(): unknown }): ReactNode {
  const [search, setSearch] = useSearchParams();
  const shown = (name: string): string => search.get(name) ?? "";
  function apply(form: FormValues): void {
    const chosen = new URLSearchParams(search);
    for (const name of ["database", "table", "types", "since"]) {
      const value = name === "since" ? fromField(form.text(name), shown(name)) : form.text(name);
      if (value) chosen.set(name, value);
      else chosen.delete(name);
    }
    if (String(chosen) === String(search)) refresh();
    else setSearch(chosen);
  }
  // A link may name several types, which is no single choice.
  const types = [...new Set([...TYPE_FILTERS, shown("types")])].filter(Boolean);
  return (
    <form key={String(search)} className="filters" onSubmit={submitted(apply)}>
      {scope.database === undefined && <TextField label="Database" name="database" defaultValue={shown("database")} />}
      {scope.table === undefined && <TextField label="Table" name="table" defaultValue={shown("table")} />}
      <SelectField label="Type" name="types" defaultValue={shown("types")} choices={[["", "any"], ...types]} />
      <TimeField label={`From (${ZONE})`} name="since" defaultValue={toField(shown("since"))} />
      <button type="submit">Apply</button>
    </form>
  );
}
