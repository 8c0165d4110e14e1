import { Component, type ReactNode, Suspense, useLayoutEffect, useRef } from "react";
import { Outlet, useLocation } from "react-router";
import { WarehouseNotice } from "../admin/warehouse-notice.tsx";
import { useServerIsDown } from "../data/heartbeat.ts";
import { useCaller } from "../session/session.ts";
import { Failure, Loading } from "../ui/states.tsx";
import { Sidebar } from "./sidebar.tsx";
import { Staleness } from "./staleness.tsx";

interface BoundaryProps {
  path: string;
  serverIsDown: boolean;
  children: ReactNode;
}

/** Keeps the navigation usable when a page fails to render, or its code fails to load after an upgrade. */
class Boundary extends Component<BoundaryProps, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override componentDidUpdate({ path, serverIsDown }: BoundaryProps): void {
    if (!this.state.error) return;
    if (path !== this.props.path) this.setState({ error: undefined });
    // The browser does not ask again for code that it has once failed to fetch.
    else if (serverIsDown && !this.props.serverIsDown) location.reload();
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <Failure error={error} retry={() => location.reload()} /> : this.props.children;
  }
}

export function Layout(): ReactNode {
  const { pathname } = useLocation();
  const { admin } = useCaller();
  const serverIsDown = useServerIsDown();
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (pathname) scrollTo(0, 0);
  }, [pathname]);
  return (
    <div className="shell">
      <button type="button" className="skip" onClick={() => main.current?.focus()}>
        Skip to content
      </button>
      <Sidebar />
      <main ref={main} tabIndex={-1}>
        <Staleness />
        {admin && pathname !== "/warehouses" && <WarehouseNotice />}
        <Boundary path={pathname} serverIsDown={serverIsDown}>
          <Suspense fallback={<Loading />}>
            <Outlet />
          </Suspense>
        </Boundary>
      </main>
    </div>
  );
}
