import { SearchX } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { NavLink, useParams } from "react-router";
import { Empty } from "./states.tsx";

export interface Tab {
  readonly label: string;
  /** Under the page's own address. Empty for the first tab. */
  readonly path: string;
  /** It has no link, though its address still leads somewhere. */
  readonly hidden?: boolean;
  render(): ReactNode;
}

/** Links to every tab, and shows the one that the route's `tab` parameter names. */
export function Tabs({ base, search, tabs }: { base: string; search?: string; tabs: readonly Tab[] }): ReactNode {
  const { tab = "" } = useParams();
  const shown = tabs.find(({ path }) => path === tab);
  return (
    <>
      <nav className="tabs" aria-label="Sections">
        {tabs
          .filter(({ hidden }) => !hidden)
          .map(({ label, path }) => (
            <NavLink key={path} end to={{ pathname: path ? `${base}/${path}` : base, search }}>
              {label}
            </NavLink>
          ))}
      </nav>
      <Fragment key={`${base}/${tab}${search}`}>
        {shown ? shown.render() : <Empty icon={SearchX} title="There is no page at this address" />}
      </Fragment>
    </>
  );
}
