import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useMatch } from "react-router";
import { userMessage } from "../../client/user-message.ts";
import { fetchPublic, wantedAddress } from "../session/addresses.ts";
import type { Provider } from "../session/provider.ts";
import { hasLapsed, keepToken } from "../session/session.ts";
import { Check, submitted, TextField } from "../ui/fields.tsx";
import { Notice } from "../ui/states.tsx";
import { useSubmission } from "../ui/submission.ts";
import mark from "./mark.svg";

export function SignIn(): ReactNode {
  const isCallback = useMatch("/callback") !== null;
  const settings = useQuery({
    queryKey: ["settings"],
    queryFn: async (): Promise<{ oidc: Provider | null }> => (await fetchPublic("/console/settings.json")).json(),
  });
  const provider = settings.data?.oidc;

  const callback = useQuery({
    queryKey: ["callback"],
    enabled: isCallback && Boolean(provider),
    retry: false,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    async queryFn() {
      if (provider) await (await import("../session/oidc.ts")).finishSignIn(provider);
      return null;
    },
  });
  const singleSignOn = useSubmission({
    mutationFn: async (chosen: Provider) => (await import("../session/oidc.ts")).beginSignIn(chosen),
  });
  const withToken = useSubmission({
    mutationFn: ({ token, remember }: { token: string; remember: boolean }) => keepToken(token, remember),
    onSuccess() {
      history.replaceState(null, "", wantedAddress());
      location.reload();
    },
  });
  const isSigningOn = callback.isFetching || singleSignOn.isBusy;
  const error = isSigningOn ? null : (withToken.error ?? singleSignOn.error ?? callback.error ?? settings.error);

  return (
    <main className="sign-in">
      <title>Sign in · Lakeward</title>
      <form
        onSubmit={submitted((form) =>
          withToken.submit({ token: form.text("token").trim(), remember: form.has("remember") }),
        )}
      >
        <header>
          <img src={mark} alt="" width={40} height={40} />
          <h1>Sign in to Lakeward</h1>
          <p className="muted">A catalog for Apache Paimon</p>
        </header>
        {error && <Notice tone="danger">{userMessage(error)}</Notice>}
        {hasLapsed && !error && <Notice>Your session has ended. Sign in again to go on where you were.</Notice>}
        {provider && (
          <>
            <button
              type="button"
              className="primary"
              disabled={isSigningOn}
              onClick={() => {
                withToken.reset();
                singleSignOn.submit(provider);
              }}
            >
              {isSigningOn ? "Signing in…" : "Continue with single sign-on"}
            </button>
            <p className="divider">or</p>
          </>
        )}
        <TextField
          label="Token"
          name="token"
          type="password"
          required
          hint="The first start prints the administrator's, and keeps it in the data directory."
        />
        <Check name="remember" label="Stay signed in on this device" />
        <button type="submit" className={provider ? undefined : "primary"} disabled={withToken.isBusy}>
          Sign in
        </button>
      </form>
    </main>
  );
}
