// Generated from setup.yaml by `npm run generate`. Do not edit.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /**
         * Lakeward set-up
         * @description A section that is left out is not managed.
         */
        Setup: {
            users?: {
                [key: string]: components["schemas"]["UserEntry"];
            };
            roles?: {
                [key: string]: components["schemas"]["RoleEntry"];
            };
            engines?: {
                [key: string]: components["schemas"]["EngineEntry"];
            };
            catalogs?: {
                [key: string]: components["schemas"]["CatalogEntry"];
            };
            webhooks?: {
                [key: string]: components["schemas"]["WebhookEntry"];
            };
        };
        /** @description The environment variable that holds the secret. */
        Secret: {
            env: string;
        };
        Text: string;
        /** @description `role:NAME`, `user:NAME`, or a user's bare name. */
        Principal: string;
        Duration: string;
        Options: {
            [key: string]: components["schemas"]["OptionEntry"];
        };
        OptionEntry: (string | number | boolean) | components["schemas"]["Secret"];
        Names: components["schemas"]["Text"][];
        Columns: string[];
        UserEntry: {
            /** @description Every request of theirs is refused. */
            disabled?: boolean;
        };
        RoleEntry: {
            /** @description Names of users. */
            members?: components["schemas"]["Text"][];
            privileges?: ("AUDIT" | "BACKUP")[];
        };
        EngineEntry: {
            /** @enum {string} */
            kind: "flink" | "spark";
            /** @description `http(s)://HOST:PORT` for Flink, `sc://HOST:PORT` for Spark. */
            url: string;
            /** @description This server's address, as the engine reaches it. */
            catalogUri: string;
            token?: components["schemas"]["Secret"];
            /** @default 2 */
            maxJobs?: number;
        };
        WebhookEntry: {
            /** @description The receiver's address, or the environment variable that holds it. */
            url: string | components["schemas"]["Secret"];
            secret?: components["schemas"]["Secret"];
            token?: components["schemas"]["Secret"];
            filter?: {
                catalog?: components["schemas"]["Text"];
                databases?: components["schemas"]["Names"];
                tables?: components["schemas"]["Names"];
                types?: components["schemas"]["Names"];
            };
        };
        GrantEntry: {
            to: components["schemas"]["Principal"];
            access: ("ALL" | "DESCRIBE" | "LIST" | "SELECT" | "UPDATE" | "ALTER" | "DROP" | "GRANT" | "CREATEDATABASE" | "CREATETABLE" | "CREATEVIEW" | "CREATEFUNCTION")[];
            /** @description The only columns of a table that may be read. */
            columns?: components["schemas"]["Columns"];
            /** @description The only columns that may not. */
            exceptColumns?: components["schemas"]["Columns"];
            expires?: string;
        };
        /** @description On the object itself. */
        Grants: components["schemas"]["GrantEntry"][];
        /** @description On everything in it, present and future. */
        GrantsInside: components["schemas"]["GrantEntry"][];
        TimeOfDay: string;
        MaintenanceEntry: {
            /** @description An empty list turns off the policy above. */
            tasks: ("compact" | "compactManifests" | "expirePartitions" | "expireTags" | "expireSnapshots" | "removeOrphans")[];
            engine?: components["schemas"]["Text"];
            window?: {
                start: components["schemas"]["TimeOfDay"];
                end: components["schemas"]["TimeOfDay"];
                /** @description An IANA name. UTC if absent. */
                timeZone?: string;
            };
            /** @default 2 */
            maxJobs?: number;
            /** @default 3 */
            orphanDays?: number;
        };
        CatalogEntry: {
            owner?: components["schemas"]["Principal"];
            /** @description It cannot be dropped. */
            protected?: boolean;
            description?: string;
            /** @description Where new managed tables go. The server chooses if it is absent. */
            warehouse?: string;
            storage?: components["schemas"]["StorageEntry"];
            allowedLocations?: components["schemas"]["Text"][];
            defaultTableOptions?: components["schemas"]["Options"];
            trashRetention?: components["schemas"]["Duration"];
            allowMetadataWrites?: boolean;
            /** @description False creates it without the database `default`, which Flink and Spark open at start. */
            defaultDatabase?: boolean;
            grants?: components["schemas"]["Grants"];
            grantsInside?: components["schemas"]["GrantsInside"];
            maintenance?: components["schemas"]["MaintenanceEntry"];
            databases?: {
                [key: string]: components["schemas"]["DatabaseEntry"];
            };
        };
        DatabaseEntry: {
            owner?: components["schemas"]["Principal"];
            /** @description It cannot be dropped. */
            protected?: boolean;
            options?: components["schemas"]["Options"];
            grants?: components["schemas"]["Grants"];
            grantsInside?: components["schemas"]["GrantsInside"];
            maintenance?: components["schemas"]["MaintenanceEntry"];
            /** @description They must exist. */
            tables?: {
                [key: string]: components["schemas"]["TableEntry"];
            };
            /** @description They must exist. */
            views?: {
                [key: string]: components["schemas"]["MemberEntry"];
            };
            /** @description They must exist. */
            functions?: {
                [key: string]: components["schemas"]["MemberEntry"];
            };
        };
        MemberEntry: {
            owner?: components["schemas"]["Principal"];
            /** @description It cannot be dropped. */
            protected?: boolean;
            grants?: components["schemas"]["Grants"];
        };
        TableEntry: {
            owner?: components["schemas"]["Principal"];
            /** @description It cannot be dropped. */
            protected?: boolean;
            grants?: components["schemas"]["Grants"];
            /** @description For each principal, a condition such as `region = 'eu'`, or Paimon's JSON as text. */
            filters?: {
                [key: string]: components["schemas"]["Text"];
            };
            /** @description For each principal and column, an expression such as `upper(name)`, or Paimon's JSON as text. */
            masks?: {
                [key: string]: {
                    [key: string]: string | null;
                };
            };
            /** @description Protected copies, which narrowed readers get in any client. */
            copies?: {
                maxAge: components["schemas"]["Duration"];
                engine?: components["schemas"]["Text"];
            };
            icebergMaxAge?: components["schemas"]["Duration"];
            maintenance?: components["schemas"]["MaintenanceEntry"];
        };
        StorageEntry: components["schemas"]["S3Entry"] | components["schemas"]["HdfsEntry"];
        S3Entry: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "s3" | "minio" | "r2" | "oss";
            endpoint?: components["schemas"]["Text"];
            clientEndpoint?: components["schemas"]["Text"];
            region?: components["schemas"]["Text"];
            pathStyle?: boolean;
            /** @description How the server signs its own requests. */
            credentials: {
                /** @constant */
                type: "static";
                accessKeyId: components["schemas"]["Text"];
                secretAccessKey: components["schemas"]["Secret"];
                sessionToken?: components["schemas"]["Secret"];
            } | {
                /** @constant */
                type: "webIdentity";
                roleArn: components["schemas"]["Text"];
                tokenFile: components["schemas"]["Text"];
                stsEndpoint?: components["schemas"]["Text"];
            };
            /** @description What engines are handed. */
            vending?: {
                /** @constant */
                type: "none";
            } | {
                /** @constant */
                type: "sts";
                allowBucketListing?: boolean;
                roleArn?: components["schemas"]["Text"];
                endpoint?: components["schemas"]["Text"];
                externalId?: components["schemas"]["Text"];
                durationSeconds?: number;
            } | {
                /** @constant */
                type: "static";
                accessKeyId: components["schemas"]["Text"];
                secretAccessKey: components["schemas"]["Secret"];
            };
        };
        HdfsEntry: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "hdfs";
            cluster: components["schemas"]["Text"];
            endpoints: components["schemas"]["Text"][];
            credentials: {
                /** @constant */
                type: "simple";
                user: components["schemas"]["Text"];
            } | {
                /** @constant */
                type: "basic";
                user: components["schemas"]["Text"];
                password: components["schemas"]["Secret"];
            } | {
                /** @constant */
                type: "bearer";
                token: components["schemas"]["Secret"];
            };
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Setup = components['schemas']['Setup'];
export type Secret = components['schemas']['Secret'];
export type Text = components['schemas']['Text'];
export type Principal = components['schemas']['Principal'];
export type Duration = components['schemas']['Duration'];
export type Options = components['schemas']['Options'];
export type OptionEntry = components['schemas']['OptionEntry'];
export type Names = components['schemas']['Names'];
export type Columns = components['schemas']['Columns'];
export type UserEntry = components['schemas']['UserEntry'];
export type RoleEntry = components['schemas']['RoleEntry'];
export type EngineEntry = components['schemas']['EngineEntry'];
export type WebhookEntry = components['schemas']['WebhookEntry'];
export type GrantEntry = components['schemas']['GrantEntry'];
export type Grants = components['schemas']['Grants'];
export type GrantsInside = components['schemas']['GrantsInside'];
export type TimeOfDay = components['schemas']['TimeOfDay'];
export type MaintenanceEntry = components['schemas']['MaintenanceEntry'];
export type CatalogEntry = components['schemas']['CatalogEntry'];
export type DatabaseEntry = components['schemas']['DatabaseEntry'];
export type MemberEntry = components['schemas']['MemberEntry'];
export type TableEntry = components['schemas']['TableEntry'];
export type StorageEntry = components['schemas']['StorageEntry'];
export type S3Entry = components['schemas']['S3Entry'];
export type HdfsEntry = components['schemas']['HdfsEntry'];
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
