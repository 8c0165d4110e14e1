import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { visible } from "../../expression/visible.ts";
import type { Rights } from "../../generated/types.ts";
import { NO_RIGHTS, RightsContext } from "../data/rights.ts";
import { type Fetched, Loaded } from "./states.tsx";

export type Crumb = readonly [label: string, to: string];

interface PageProps {
  title: string;
  icon: LucideIcon;
  crumbs?: readonly Crumb[];
  badges?: ReactNode;
  about?: ReactNode;
  actions?: ReactNode;
  /** The viewer's rights on the page's object, which decide the actions that it offers. */
  rights?: Fetched<Rights>;
  children: ReactNode;
}

export function Page({
  title,
  icon: Icon,
  crumbs = [],
  badges,
  about,
  actions,
  rights,
  children,
}: PageProps): ReactNode {
  return (
    <RightsContext value={rights?.data ?? NO_RIGHTS}>
      <title>{`${visible(title)} · Lakeward`}</title>
      <header className="page-head">
        <nav aria-label="Breadcrumbs">
          {crumbs.map(([label, to]) => (
            <Link key={to} to={to}>
              {visible(label)}
            </Link>
          ))}
        </nav>
        <div className="row">
          <Icon size={20} className="muted" />
          <h1>{visible(title)}</h1>
          {badges}
          <div className="row end">{actions}</div>
        </div>
        {about && <p className="muted">{about}</p>}
      </header>
      {rights ? <Loaded query={rights}>{() => children}</Loaded> : children}
    </RightsContext>
  );
}

export function Section({
  title,
  about,
  actions,
  children,
}: {
  title: string;
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title}>
      <header className="row">
        <div>
          <h2>{title}</h2>
          {about && <p className="muted">{about}</p>}
        </div>
        <div className="row end">{actions}</div>
      </header>
      {children}
    </section>
  );
}
