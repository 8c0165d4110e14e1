import { SearchX } from "lucide-react";
import { lazy, type ReactNode } from "react";
import { Route, Routes, useMatch } from "react-router";
import { AuditPage } from "../admin/audit.tsx";
import { EnginesPage } from "../admin/engines.tsx";
import { RolePage, RolesPage } from "../admin/roles.tsx";
import { UserPage, UsersPage } from "../admin/users.tsx";
import { WarehousesPage } from "../admin/warehouses.tsx";
import { CatalogPage } from "../catalog/catalog.tsx";
import { CatalogsPage } from "../catalog/catalogs.tsx";
import { DatabasePage } from "../catalog/database.tsx";
import { FunctionPage } from "../catalog/function.tsx";
import { SearchPage } from "../catalog/search.tsx";
import { SemanticViewPage, ViewPage } from "../catalog/view.tsx";
import { useCall } from "../data/api.ts";
import { CallerContext, sessionToken } from "../session/session.ts";
import { TablePage } from "../table/table.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Toasts } from "../ui/toast.tsx";
import { WebhookPage } from "../webhooks/webhook.tsx";
import { WebhooksPage } from "../webhooks/webhooks.tsx";
import { Layout } from "./layout.tsx";
import { SignIn } from "./sign-in.tsx";

const SetupPage = lazy(() => import("../admin/setup.tsx"));
const ReferencePage = lazy(() => import("../reference/reference.tsx"));

export function App(): ReactNode {
  const isCallback = useMatch("/callback") !== null;
  return sessionToken && !isCallback ? <SignedIn /> : <SignIn />;
}

function SignedIn(): ReactNode {
  return (
    <Loaded query={useCall("getCaller", {})}>
      {(caller) => (
        <CallerContext value={caller}>
          <Toasts>
            <Routes>
              <Route element={<Layout />}>
                <Route index element={<CatalogsPage />} />
                <Route path="catalogs/:catalog/:tab?" element={<CatalogPage />} />
                <Route path="catalogs/:catalog/search" element={<SearchPage />} />
                <Route path="catalogs/:catalog/databases/:database">
                  <Route path=":tab?" element={<DatabasePage />} />
                  <Route path="tables/:name/:tab?" element={<TablePage />} />
                  <Route path="views/:name/:tab?" element={<ViewPage />} />
                  <Route path="semantic-views/:name/:tab?" element={<SemanticViewPage />} />
                  <Route path="functions/:name/:tab?" element={<FunctionPage />} />
                </Route>
                <Route path="users" element={<UsersPage />} />
                <Route path="users/:name" element={<UserPage />} />
                <Route path="roles" element={<RolesPage />} />
                <Route path="roles/:name" element={<RolePage />} />
                <Route path="warehouses" element={<WarehousesPage />} />
                <Route path="engines" element={<EnginesPage />} />
                <Route path="webhooks" element={<WebhooksPage />} />
                <Route path="webhooks/:name" element={<WebhookPage />} />
                <Route path="setup" element={<SetupPage />} />
                <Route path="audit" element={<AuditPage />} />
                <Route path="api/:tag?" element={<ReferencePage />} />
                <Route path="*" element={<Empty icon={SearchX} title="There is no page at this address" />} />
              </Route>
            </Routes>
          </Toasts>
        </CallerContext>
      )}
    </Loaded>
  );
}
