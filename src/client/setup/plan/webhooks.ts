import { counted } from "../../../expression/quantities.ts";
import { secretFingerprint } from "../../../expression/webhook-secrets.ts";
import type { WebhookEntry } from "../../../generated/setup/types.ts";
import type { Webhook } from "../../../generated/types.ts";
import { sortedFilter } from "../export.ts";
import { didYouMean, type Path } from "../faults.ts";
import { isSame } from "../values.ts";
import type { Draft } from "./draft.ts";
import { tokenChange } from "./token.ts";

/** In the place of an address that is not at hand, so that the rest can be checked. It is never saved. */
const UNKNOWN_URL = "https://unset.invalid/";

function filterText(filter: Webhook["filter"]): string {
  const parts = Object.entries(filter).flatMap(([key, value]) => (value ? `${key} ${[value].flat().join(" ")}` : []));
  return parts.length > 0 ? `only ${parts.join("; ")}` : "every event";
}

function checkCatalog(draft: Draft, at: Path, catalog: string | undefined): void {
  const { setup, state } = draft.inputs;
  const known = [...Object.keys(setup.catalogs ?? {}), ...state.catalogs.keys()];
  if (catalog !== undefined && !known.includes(catalog))
    draft.fault(at, `There is no catalog ${catalog}, in the file or on the server.${didYouMean(catalog, known)}`);
}

function planWebhook(draft: Draft, name: string, entry: WebhookEntry): void {
  const { secrets, state } = draft.inputs;
  const [at, present] = [["webhooks", name], state.webhooks.get(name)];
  const filter = sortedFilter(entry.filter);
  const secret = entry.secret && secrets.valueOf(entry.secret);
  const reference = typeof entry.url === "object" ? entry.url : undefined;
  const given = typeof entry.url === "object" ? (secrets.valueOf(entry.url) ?? present?.url ?? UNKNOWN_URL) : entry.url;
  if (!present && !entry.secret)
    draft.fault(at, "A new webhook needs the key secret, since its receiver must know it: { env: NAME }.");
  if (!reference && given.includes("?"))
    draft.fault(
      [...at, "url"],
      "An address with a query may hold a secret. Write { env: NAME }, and set that variable.",
    );
  checkCatalog(draft, [...at, "filter", "catalog"], filter.catalog);
  draft.ask(at, { check: "name", of: "webhook", name });
  // The catalog may be yet to come.
  const { stored: url } = draft.ask(at, {
    check: "webhook",
    webhook: { url: given, secret, filter: { ...filter, catalog: undefined } },
  });
  if (url === undefined) return;

  const moves = !present || new URL(present.url).origin !== new URL(url).origin;
  const {
    token,
    text: tokenText,
    unset,
  } = tokenChange(draft, at, entry.token, { of: "webhook", name, hasToken: present?.hasToken, moves });
  const texts = [
    url !== present?.url && (reference ? `url from $${reference.env}` : url),
    !(present && isSame(sortedFilter(present.filter), filter)) && filterText(filter),
    (!present || (secret && secretFingerprint(secret) !== present.secretFingerprint)) &&
      `secret from $${entry.secret?.env}`,
    tokenText,
  ].filter(Boolean);
  if (texts.length === 0) return;
  draft.add({
    action: present ? "change" : "add",
    text: `webhook ${name}: ${texts.join(", ")}`,
    note: present && `Was: ${new URL(present.url).origin}, ${filterText(present.filter)}`,
    at,
    unset: [
      ...unset,
      ...secrets.unset(present ? undefined : reference, present?.secretFingerprint ? undefined : entry.secret),
    ],
    stage: "webhooks",
    work: (call) => call("saveWebhook", { path: { name }, body: { url, filter, secret, token } }),
  });
}

export function planWebhooks(draft: Draft): void {
  const {
    setup: { webhooks },
    state,
  } = draft.inputs;
  if (!webhooks) return;
  for (const [name, entry] of Object.entries(webhooks)) planWebhook(draft, name, entry);
  for (const [name, { pending }] of state.webhooks) {
    if (Object.hasOwn(webhooks, name)) continue;
    const note = pending > 0 ? `It gives up ${counted(pending, "waiting event")}.` : undefined;
    draft.remove({
      text: `webhook ${name}`,
      note,
      at: ["webhooks"],
      stage: "closing",
      work: (call) => call("deleteWebhook", { path: { name } }),
    });
  }
}
