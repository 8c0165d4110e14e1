import { useQuery } from "@tanstack/react-query";
import {
  BookOpen,
  CircleUser,
  Cpu,
  Database,
  FileCog,
  Layers,
  Library,
  LogOut,
  Menu,
  ScrollText,
  Shield,
  Users,
  Warehouse,
  Webhook,
} from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { Link, NavLink, useLocation } from "react-router";
import { visible } from "../../expression/visible.ts";
import { useCatalogs } from "../catalog/known-catalogs.ts";
import { api } from "../data/api.ts";
import { links, useName } from "../data/links.ts";
import { signOut, useCaller } from "../session/session.ts";
import mark from "./mark.svg";
import { Search } from "./search.tsx";
import { ThemeSwitch } from "./theme.tsx";

const DATABASES_SHOWN = 8;

function keepInView(link: HTMLElement | null): void {
  link?.scrollIntoView({ block: "nearest" });
}

function Databases({ catalog }: { catalog: string }): ReactNode {
  const { data } = useQuery({
    queryKey: ["sidebar", "databases", catalog],
    queryFn: () => api.call("listDatabases", { path: { prefix: catalog }, query: { maxResults: DATABASES_SHOWN } }),
  });
  const open = useName("database");
  const first = data?.databases ?? [];
  // Only a list that is cut short can lack a database that exists.
  const names = open && data?.nextPageToken && !first.includes(open) ? [...first.slice(0, -1), open] : first;
  return (
    <div className="nested">
      {names.map((name) => (
        <NavLink
          key={name}
          ref={name === open ? keepInView : undefined}
          caseSensitive
          to={links.database(catalog, name)}
          title={visible(name)}
        >
          <Database size={14} />
          <span>{visible(name)}</span>
        </NavLink>
      ))}
      {data?.nextPageToken && <Link to={links.catalog(catalog)}>All databases…</Link>}
    </div>
  );
}

export function Sidebar(): ReactNode {
  const caller = useCaller();
  const current = useName("catalog");
  const inDatabase = useName("database") !== "";
  const known = useCatalogs().data?.map(({ name }) => name) ?? [];
  const catalogs = current && !known.includes(current) ? [...known, current] : known;
  // On a phone. Going anywhere closes it.
  const { key } = useLocation();
  const [menuOpenAt, setMenuOpenAt] = useState<string>();
  const isOpen = menuOpenAt === key;
  return (
    <aside className="sidebar">
      <Link to="/" className="brand">
        <img src={mark} alt="" width={24} height={24} />
        Lakeward
      </Link>
      <Search catalogs={current ? [current, ...catalogs.filter((name) => name !== current)] : catalogs} />
      <button
        type="button"
        className="menu"
        aria-expanded={isOpen}
        onClick={() => setMenuOpenAt(isOpen ? undefined : key)}
      >
        <Menu size={15} />
        Menu
      </button>
      <nav aria-label="Main">
        <NavLink to="/" end>
          <Layers size={15} />
          Catalogs
        </NavLink>
        {catalogs.map((name) => (
          <Fragment key={name}>
            <NavLink caseSensitive to={links.catalog(name)} end={inDatabase}>
              <Library size={15} />
              <span>{name}</span>
            </NavLink>
            {name === current && <Databases catalog={name} />}
          </Fragment>
        ))}
        {caller.privileges.includes("AUDIT") && (
          <>
            <h2>Administration</h2>
            <NavLink to="/users">
              <Users size={15} />
              Users
            </NavLink>
            <NavLink to="/roles">
              <Shield size={15} />
              Roles
            </NavLink>
            {caller.admin && (
              <>
                <NavLink to="/warehouses">
                  <Warehouse size={15} />
                  Warehouses
                </NavLink>
                <NavLink to="/engines">
                  <Cpu size={15} />
                  Engines
                </NavLink>
                <NavLink to="/webhooks">
                  <Webhook size={15} />
                  Webhooks
                </NavLink>
                <NavLink to="/setup">
                  <FileCog size={15} />
                  Set-up
                </NavLink>
              </>
            )}
            <NavLink to="/audit">
              <ScrollText size={15} />
              Audit log
            </NavLink>
          </>
        )}
        <h2>Develop</h2>
        <NavLink to="/api">
          <BookOpen size={15} />
          API reference
        </NavLink>
      </nav>
      <footer className="row">
        <Link to={links.user(caller.name)} title="Your roles and tokens">
          <CircleUser size={16} />
          <span>{visible(caller.name)}</span>
        </Link>
        <ThemeSwitch />
        <button type="button" className="quiet icon" title="Sign out" aria-label="Sign out" onClick={signOut}>
          <LogOut size={15} />
        </button>
      </footer>
    </aside>
  );
}
