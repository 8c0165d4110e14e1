/** The `--oidc-` settings of `lakeward serve`. */
export interface OidcOptions {
  readonly oidcIssuer?: string | undefined;
  readonly oidcAudience?: string | undefined;
  readonly oidcClientId?: string | undefined;
  readonly oidcUserClaim?: string | undefined;
  readonly oidcGroupsClaim?: string | undefined;
  /** `GROUP=ROLE`, separated by commas. */
  readonly oidcRoles?: string | undefined;
  /** Ids of the clients whose JWTs are trusted credentials, separated by commas. */
  readonly oidcTrustedClients?: string | undefined;
}
