import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/content.css";
import "./styles/shell.css";
import "./styles/navigation.css";
import "./styles/tabs.css";
import "./styles/table-page.css";
import "./styles/maintenance.css";
import "./styles/reference.css";
import "./styles/setup.css";
import "./styles/search.css";
import "./styles/phone.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { BrowserRouter } from "react-router";
import { queryClient } from "./data/api.ts";
import { startHeartbeat } from "./data/heartbeat.ts";
import { CONSOLE_PATH } from "./session/addresses.ts";
import { App } from "./shell/app.tsx";
import { applyTheme } from "./shell/theme.tsx";

// The server also answers without its base path, but the router knows only the full address.
if (!location.pathname.startsWith(CONSOLE_PATH)) {
  history.replaceState(null, "", location.pathname.replace("/console", CONSOLE_PATH) + location.search);
}
applyTheme();
startHeartbeat();

createRoot(document.body).render(
  <QueryClientProvider client={queryClient}>
    <BrowserRouter basename={`${CONSOLE_PATH}/`}>
      <App />
    </BrowserRouter>
  </QueryClientProvider>,
);
