import { createContext, useContext } from "react";
import { bearer } from "../../client/auth.ts";
import { createClient } from "../../client/client.ts";
import type { GetCallerResponse } from "../../generated/types.ts";
import { CONSOLE_PATH, SERVER_URI } from "./addresses.ts";

/** Servers under different base paths share an origin, and so its storage. */
const TOKEN = `${CONSOLE_PATH}:token`;
const LAPSED = `${CONSOLE_PATH}:lapsed`;

/** Fixed for the life of the page. Signing in or out loads a new one, so no user sees another's cached replies. */
export const sessionToken = sessionStorage.getItem(TOKEN) ?? localStorage.getItem(TOKEN);

export const hasLapsed = sessionStorage.getItem(LAPSED) !== null;
sessionStorage.removeItem(LAPSED);

/** Keeps the token if the server accepts it: for this tab, or with `remember` for this browser. */
export async function keepToken(token: string, remember: boolean): Promise<void> {
  await createClient({ uri: SERVER_URI, auth: bearer(token) }).call("getCaller");
  (remember ? localStorage : sessionStorage).setItem(TOKEN, token);
}

function forgetToken(): void {
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(TOKEN);
}

export function signOut(): void {
  forgetToken();
  location.assign(`${CONSOLE_PATH}/`);
}

/** Asks for a new sign-in at the same address, after the server has stopped accepting the token. */
export function lapse(): void {
  forgetToken();
  sessionStorage.setItem(LAPSED, "");
  location.reload();
}

export const CallerContext = createContext<GetCallerResponse>({ name: "", roles: [], admin: false });

export function useCaller(): GetCallerResponse {
  return useContext(CallerContext);
}
