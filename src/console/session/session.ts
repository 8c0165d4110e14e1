import { createContext, useContext } from "react";
import { bearer } from "../../client/auth.ts";
import { createClient } from "../../client/client.ts";
import type { GetCallerResponse } from "../../generated/types.ts";
import { CONSOLE_PATH, SERVER_URI } from "./addresses.ts";

/** Servers under different base paths share an origin, and so its storage. */
const TOKEN = `${CONSOLE_PATH}:token`;
const LAPSED = `${CONSOLE_PATH}:lapsed`;
/** When someone last signed out in this browser. A tab keeps the value that it saw when it signed in. */
const SIGNED_OUT = `${CONSOLE_PATH}:signed-out`;

function lastSignOut(): string {
  return localStorage.getItem(SIGNED_OUT) ?? "";
}

const signOutAtLoad = lastSignOut();

// This tab may have been closed, discarded or on another site at the time.
if ((sessionStorage.getItem(SIGNED_OUT) ?? "") !== signOutAtLoad) sessionStorage.removeItem(TOKEN);

/** Fixed for the life of the page. Signing in or out loads a new one, so no user sees another's cached replies. */
export const sessionToken = sessionStorage.getItem(TOKEN) ?? localStorage.getItem(TOKEN);

export const hasLapsed = sessionStorage.getItem(LAPSED) !== null;
sessionStorage.removeItem(LAPSED);

// The first tells of another tab's sign-out. The second comes with Back, which can show a page without loading it.
for (const event of ["storage", "pageshow"]) {
  addEventListener(event, () => {
    if (sessionToken && lastSignOut() !== signOutAtLoad) location.reload();
  });
}

/** Keeps the token if the server accepts it: for this tab, or with `remember` for this browser. */
export async function keepToken(token: string, remember: boolean): Promise<void> {
  await createClient({ uri: SERVER_URI, auth: bearer(token) }).call("getCaller");
  sessionStorage.setItem(SIGNED_OUT, lastSignOut());
  (remember ? localStorage : sessionStorage).setItem(TOKEN, token);
}

function forgetToken(): void {
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(TOKEN);
}

/** Of every tab of this console in this browser, whichever token it holds. */
export function signOut(): void {
  forgetToken();
  localStorage.setItem(SIGNED_OUT, String(Date.now()));
  location.assign(`${CONSOLE_PATH}/`);
}

/** Asks for a new sign-in at the same address, after the server has stopped accepting the token. */
export function lapse(): void {
  forgetToken();
  sessionStorage.setItem(LAPSED, "");
  location.reload();
}

export const CallerContext = createContext<GetCallerResponse>({
  name: "",
  roles: [],
  admin: false,
  privileges: [],
  trusted: false,
});

export function useCaller(): GetCallerResponse {
  return useContext(CallerContext);
}
