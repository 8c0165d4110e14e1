// Generated from openapi.yaml by `npm run generate`. Do not edit.

export interface paths {
    "/v1/config": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a catalog's prefix and client options
         * @description A client lays its own options over `defaults`, and `overrides` over both.
         */
        get: operations["getConfig"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        /** List the databases that the caller may see */
        get: operations["listDatabases"];
        put?: never;
        /** Create a database */
        post: operations["createDatabase"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        /** Get a database */
        get: operations["getDatabase"];
        put?: never;
        /** Set and remove a database's options */
        post: operations["alterDatabase"];
        /** Drop a database and everything in it */
        delete: operations["dropDatabase"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        /** List a database's table names */
        get: operations["listTables"];
        put?: never;
        /** Create a table */
        post: operations["createTable"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/table-details": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        /** List a database's tables with their definitions */
        get: operations["listTableDetails"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/tables": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        /** List tables across databases */
        get: operations["listTablesGlobally"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/register": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Register a table that already exists on storage */
        post: operations["registerTable"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /** Get a table, or one of its branches */
        get: operations["getTable"];
        put?: never;
        /**
         * Change a table's columns, options or comment
         * @description The changes apply in order, and all or none of them do.
         */
        post: operations["alterTable"];
        /** Drop a table */
        delete: operations["dropTable"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/tables/id/{tableId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The table's id. */
                tableId: components["parameters"]["tableId"];
            };
            cookie?: never;
        };
        /** Get a table by its id */
        get: operations["getTableById"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/tables/rename": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Rename a table, or move it to another database
         * @description Its files stay where they are.
         */
        post: operations["renameTable"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/replace": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Replace a table's definition and empty it, keeping its history */
        post: operations["replaceTable"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/commit": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Commit the next snapshot
         * @description A lost race is 200 with `success: false`: the snapshot has not landed and will not. Sending a commit again is safe; one that landed answers `true`.
         */
        post: operations["commitTable"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/snapshot": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /**
         * Get the latest snapshot and the table's totals
         * @description A table with no snapshot answers 404 with the resource type `SNAPSHOT`.
         */
        get: operations["getLatestSnapshot"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/snapshots/{version}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
                /** @description `EARLIEST`, `LATEST`, a snapshot id or a tag name, tried in that order. */
                version: components["parameters"]["snapshotVersion"];
            };
            cookie?: never;
        };
        /** Get a snapshot by id or tag */
        get: operations["getSnapshot"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/snapshots": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /** List snapshots, newest first */
        get: operations["listSnapshots"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/rollback": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Roll back to a snapshot or tag
         * @description A `snapshotId` of 0 empties a branch whose latest snapshot is 1.
         */
        post: operations["rollbackTable"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/commit-lock": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Take the commit lock
         * @description Needs the table option `rest.commit.lock-enabled`. While the lease lasts only its holder can commit, and that commit ends it.
         */
        post: operations["acquireCommitLock"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/commit-lock/renew": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Extend a commit lock that has not expired */
        post: operations["renewCommitLock"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/commit-lock/release": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give up the commit lock */
        post: operations["releaseCommitLock"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/schemas": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /** List schemas, newest first */
        get: operations["listSchemas"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/schemas/{version}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
                /** @description `EARLIEST`, `LATEST` or a schema id. */
                version: components["parameters"]["schemaVersion"];
            };
            cookie?: never;
        };
        /** Get a schema by id */
        get: operations["getSchema"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/rollback-schema": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Roll back to an earlier schema
         * @description Refused while a snapshot, tag or changelog uses a later one.
         */
        post: operations["rollbackSchema"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/branches": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /** List branch names */
        get: operations["listBranches"];
        put?: never;
        /** Create a branch, empty or from a tag */
        post: operations["createBranch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/branches/{branch}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
                /** @description The branch's name. */
                branch: components["parameters"]["branch"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Drop a branch */
        delete: operations["dropBranch"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/branches/{branch}/rename": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
                /** @description The branch's name. */
                branch: components["parameters"]["branch"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Rename a branch */
        post: operations["renameBranch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/branches/{branch}/forward": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
                /** @description The branch's name. */
                branch: components["parameters"]["branch"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Fast-forward the main branch to this one */
        post: operations["forwardBranch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/tags": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /** List tag names */
        get: operations["listTags"];
        put?: never;
        /** Tag a snapshot */
        post: operations["createTag"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/tags/{tag}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
                /** @description The tag's name. */
                tag: components["parameters"]["tag"];
            };
            cookie?: never;
        };
        /** Get a tag and its snapshot */
        get: operations["getTag"];
        put?: never;
        post?: never;
        /** Delete a tag */
        delete: operations["deleteTag"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/consumers": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /** List consumers and their positions */
        get: operations["listConsumers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/consumers/reset": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Move or delete a consumer */
        post: operations["resetConsumer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/partitions": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /** List partitions, in descending order of name */
        get: operations["listPartitions"];
        put?: never;
        /** Add partitions, or report their statistics */
        post: operations["createPartitions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/partitions/drop": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Unregister partitions, leaving their files */
        post: operations["dropPartitions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/partitions/mark": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Mark partitions as done */
        post: operations["markPartitionsDone"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/partitions/list-by-names": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Get the named partitions
         * @description Every match comes in one page. Partitions that do not exist are left out.
         */
        post: operations["listPartitionsByNames"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/partitions/list-by-filter": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * List the partitions that match a predicate
         * @description A page may be empty and still have a successor. A condition that the server cannot evaluate counts as true.
         */
        post: operations["listPartitionsByFilter"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/views": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        /** List a database's view names */
        get: operations["listViews"];
        put?: never;
        /** Create a view */
        post: operations["createView"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/view-details": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        /** List a database's views with their definitions */
        get: operations["listViewDetails"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/views": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        /** List views across databases */
        get: operations["listViewsGlobally"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/views/{view}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The view's name. */
                view: components["parameters"]["view"];
            };
            cookie?: never;
        };
        /** Get a view */
        get: operations["getView"];
        put?: never;
        /** Change a view's dialects, options or comment */
        post: operations["alterView"];
        /** Drop a view */
        delete: operations["dropView"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/views/rename": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Rename a view, or move it to another database */
        post: operations["renameView"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/functions": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        /** List a database's function names */
        get: operations["listFunctions"];
        put?: never;
        /** Create a function */
        post: operations["createFunction"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/function-details": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        /** List a database's functions with their definitions */
        get: operations["listFunctionDetails"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/functions": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        /** List functions across databases */
        get: operations["listFunctionsGlobally"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/functions/{function}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The function's name. */
                function: components["parameters"]["function"];
            };
            cookie?: never;
        };
        /** Get a function */
        get: operations["getFunction"];
        put?: never;
        /** Change a function's definitions, options or comment */
        post: operations["alterFunction"];
        /** Drop a function */
        delete: operations["dropFunction"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/semantic-views": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        /** List a database's semantic view names */
        get: operations["listSemanticViews"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/semantic-views/{semanticView}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The semantic view's name. */
                semanticView: components["parameters"]["semanticView"];
            };
            cookie?: never;
        };
        /** Get a semantic view */
        get: operations["getSemanticView"];
        put?: never;
        /** Create a semantic view, or replace its definition */
        post: operations["upsertSemanticView"];
        /** Drop a semantic view */
        delete: operations["dropSemanticView"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/labels": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        /** List an object's labels */
        get: operations["listLabels"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/labels/get": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Get a label */
        post: operations["getLabel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/labels/upsert": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Set a label */
        post: operations["upsertLabel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/labels/delete": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Delete a label, if it is set */
        post: operations["deleteLabel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/labels/{entityType}/{entityName}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The kind of object. */
                entityType: components["parameters"]["entityType"];
                /** @description The object's qualified name. */
                entityName: components["parameters"]["entityName"];
            };
            cookie?: never;
        };
        /** List an object's labels (Paimon 2.1) */
        get: operations["listLabelsByPath"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/labels/{entityType}/{entityName}/{key}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The kind of object. */
                entityType: components["parameters"]["entityType"];
                /** @description The object's qualified name. */
                entityName: components["parameters"]["entityName"];
                /** @description The label's key. */
                key: components["parameters"]["key"];
            };
            cookie?: never;
        };
        /** Get a label (Paimon 2.1) */
        get: operations["getLabelByPath"];
        put?: never;
        /** Set a label (Paimon 2.1) */
        post: operations["upsertLabelByPath"];
        /** Delete a label, if it is set (Paimon 2.1) */
        delete: operations["deleteLabelByPath"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/permissions": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        /**
         * List the grants made on one object or scope
         * @description Grants that reach it from a wider scope are not listed. Expired ones may be.
         */
        get: operations["listPermissions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/permissions/grant": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Grant an access to a principal
         * @description Granting it again replaces its columns and expiry.
         */
        post: operations["grantPermission"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/permissions/revoke": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Revoke a grant, if it exists */
        post: operations["revokePermission"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/policies": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /** List a table's row filters and column masks */
        get: operations["listPolicies"];
        put?: never;
        /**
         * Add a row filter or a column mask
         * @description A principal has at most one filter on a table, and one mask on each column. A second is 409.
         */
        post: operations["createPolicy"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/policies/drop": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Remove a row filter or a column mask */
        post: operations["dropPolicy"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/token": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /**
         * Get storage credentials for one table
         * @description A caller whom a row filter, mask or column grant narrows gets 403, unless their credential is trusted.
         */
        get: operations["getTableToken"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/{prefix}/databases/{database}/tables/{table}/auth": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Authorize a read, and get the filters and masks to apply */
        post: operations["authTableQuery"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List catalogs */
        get: operations["listCatalogs"];
        put?: never;
        /** Create a catalog */
        post: operations["createCatalog"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        /** Get a catalog */
        get: operations["getCatalog"];
        put?: never;
        post?: never;
        /** Drop an empty catalog */
        delete: operations["dropCatalog"];
        options?: never;
        head?: never;
        /**
         * Change a catalog's settings
         * @description Each field given replaces the stored one whole. The others stay.
         */
        patch: operations["alterCatalog"];
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/owner": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give an object a new owner */
        post: operations["setOwner"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/protection": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Protect an object from being dropped, or lift that */
        post: operations["setProtection"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/explain": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Explain why a user has or lacks an access */
        post: operations["explainAccess"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/rights": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        /** Get an object's owner, and what the caller may do with it */
        get: operations["getRights"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/policies": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        /**
         * Replace a row filter or a column mask in one step
         * @description Every read gets the old rule or the new one. It answers 404 if there is none to replace.
         */
        put: operations["replacePolicy"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/repair-statistics": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Compute a table's statistics again from its manifests */
        post: operations["repairStatistics"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/branches/{branch}/forward": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
                /** @description The branch's name. */
                branch: components["parameters"]["branch"];
            };
            cookie?: never;
        };
        /**
         * Show what a fast-forward to this branch would discard
         * @description Send its `tableId` and `fromSnapshot` with the fast-forward, so that no later commit is discarded unseen.
         */
        get: operations["previewForward"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/rollback": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /**
         * Show what a rollback would discard
         * @description Give either `snapshotId` or `tagName`. Send the reply's `previewId` with the rollback.
         */
        get: operations["previewRollback"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/tags": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /** List tags, each with the id of its snapshot */
        get: operations["listTaggedSnapshots"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/trash": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        /** List the dropped objects that the caller may restore */
        get: operations["listTrash"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/trash/{id}/restore": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The dropped object's id. */
                id: components["parameters"]["trashId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Restore a dropped object */
        post: operations["restoreFromTrash"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/trash/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The dropped object's id. */
                id: components["parameters"]["trashId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Delete a dropped object and its files for good */
        delete: operations["purgeFromTrash"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/import": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Adopt the tables of a filesystem warehouse in place
         * @description Each call handles a few tables; repeat it with `nextPageToken`. Calling it again changes nothing.
         */
        post: operations["importWarehouse"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/import/listing": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Adopt databases and tables that a metastore lists
         * @description Send a long listing in parts, its databases first. The tables become managed ones where they lie. Calling it again changes nothing.
         */
        post: operations["importListing"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/search": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        /**
         * Find databases, tables, views and functions, best match first
         * @description Each word must be a part of a name, a column's path, a label or a comment, in any letter case. Only what the caller may see is matched and counted.
         */
        get: operations["search"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/health": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        /**
         * List the tables that need something, worst first
         * @description A table whose health is not known is listed too. Each branch has an entry of its own.
         */
        get: operations["listHealth"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/databases/{database}/tables": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        /** List a database's tables with their size, last commit and health */
        get: operations["listTableSummaries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/health": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /** Check a table's health now */
        get: operations["getTableHealth"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/partitions": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /**
         * Find partitions by any of their values, as people write them
         * @description The order is that of `listPartitions`. One request tests at most 10,000 partitions, so a page may be short or empty and still have a successor.
         */
        get: operations["findPartitions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/row-count": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /**
         * Count a table's rows, where its metadata tells the number exactly
         * @description Paimon's own statistics count stored records, which include the old versions of updated and deleted rows.
         */
        get: operations["countRows"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/rows": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /**
         * Read a table's first rows
         * @description It needs `SELECT`, refuses every narrowed caller, and is audited. The rows are of the snapshot that Iceberg readers get. Where they could differ from what Paimon reads, the answer is 400 with the reason.
         */
        get: operations["previewTable"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/iceberg": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /** Check whether a table can be read through Iceberg */
        get: operations["getIcebergStatus"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/iceberg/max-age": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        /**
         * Let Iceberg readers and previews lag behind a primary-key table
         * @description They then get its newest fully compacted snapshot, while that is no older than this. It holds for all branches. For the table's owner, and whoever may manage its grants.
         */
        put: operations["setIcebergMaxAge"];
        post?: never;
        /** Serve Iceberg readers and previews the current rows or none */
        delete: operations["deleteIcebergMaxAge"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/copies": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        /**
         * Show a table's protected copies or, while they are off, those that it would get
         * @description This and the other two operations are for whoever may manage the table's grants.
         */
        get: operations["getProtectedCopies"];
        /** Turn protected copies on, or change their settings */
        put: operations["setProtectedCopies"];
        post?: never;
        /**
         * Turn protected copies off, and delete them
         * @description From the next request on, narrowed readers need a trusted engine again.
         */
        delete: operations["deleteProtectedCopies"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/maintenance/policies": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        /** List a catalog's maintenance policies */
        get: operations["listMaintenancePolicies"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/maintenance/policy": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        /** Get the policy that applies to the catalog, a database or a table */
        get: operations["getMaintenancePolicy"];
        /**
         * Set the policy of the catalog, a database or a table
         * @description The nearest policy applies, whole. One with no tasks turns maintenance off there.
         */
        put: operations["setMaintenancePolicy"];
        post?: never;
        /** Remove a policy, so that the one above it applies */
        delete: operations["deleteMaintenancePolicy"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/maintenance/preview": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Show what a policy would do now, without setting it */
        post: operations["previewMaintenance"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/jobs": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Run a task on a table now
         * @description If that task is queued or running there already, that job is the answer.
         */
        post: operations["startJob"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/jobs": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        /** List jobs, newest first */
        get: operations["listJobs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/jobs/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The job's id. */
                id: components["parameters"]["jobId"];
            };
            cookie?: never;
        };
        /** Get a job */
        get: operations["getJob"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/jobs/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The job's id. */
                id: components["parameters"]["jobId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Cancel a job that has not ended */
        post: operations["cancelJob"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/engines": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the engines that run jobs */
        get: operations["listEngines"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/engines/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The engine's name. */
                name: components["parameters"]["engineName"];
            };
            cookie?: never;
        };
        get?: never;
        /**
         * Test an engine, and register it or change it
         * @description Nothing is saved unless the engine runs a statement that reaches this server.
         */
        put: operations["saveEngine"];
        post?: never;
        /** Remove an engine that no policy or open job uses */
        delete: operations["deleteEngine"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/engines/{name}/test": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The engine's name. */
                name: components["parameters"]["engineName"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Test a registered engine */
        post: operations["testEngine"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/events": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        /**
         * Follow the events of what the caller may read
         * @description Send each reply's `cursor` with the next request. A cursor whose events have been pruned, or that is from before the database was restored, gets 400.
         */
        get: operations["listEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the webhooks */
        get: operations["listWebhooks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/webhooks/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
            };
            cookie?: never;
        };
        /** Get a webhook and the state of its queue */
        get: operations["getWebhook"];
        /**
         * Create a webhook or change it
         * @description A new one gets the events from now on. A changed one keeps those that are waiting.
         */
        put: operations["saveWebhook"];
        post?: never;
        /** Remove a webhook, with its waiting events and its log */
        delete: operations["deleteWebhook"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/webhooks/{name}/test": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send one event of the type webhook.test, now */
        post: operations["testWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/webhooks/{name}/pause": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Stop sending, and let events wait */
        post: operations["pauseWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/webhooks/{name}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send what is waiting, without further back-off */
        post: operations["resumeWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/webhooks/{name}/replay": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Queue the events since a time again */
        post: operations["replayWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/webhooks/{name}/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
            };
            cookie?: never;
        };
        /** List a webhook's deliveries, newest first */
        get: operations["listDeliveries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/webhooks/{name}/deliveries/{number}/resend": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
                /** @description The delivery's number. */
                number: components["parameters"]["deliveryNumber"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Queue a delivery's event again, or try a pending one now */
        post: operations["resendDelivery"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/webhooks/{name}/deliveries/{number}/skip": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
                /** @description The delivery's number. */
                number: components["parameters"]["deliveryNumber"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give up a pending delivery, so that those behind it are sent */
        post: operations["skipDelivery"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/warehouses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List every catalog's warehouses, as storage shows them now */
        get: operations["listWarehouses"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/move": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check a copy of a warehouse, and point the catalog at it
         * @description Each call checks a few tables; repeat it with `nextPageToken` and the same fields. The last call makes the switch, unless any call found a problem. It answers 503 if a table has changed since it was checked; start again then. No file is copied or deleted.
         */
        post: operations["moveWarehouse"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/take-over": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Become the owner of a warehouse
         * @description The former owner can no longer purge, roll back, fast-forward or delete there.
         */
        post: operations["takeOverWarehouse"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/doctor": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Compare the database with storage
         * @description Each call checks a few tables; repeat it with `nextPageToken`.
         */
        post: operations["runDoctor"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/backup": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download all catalog state as of one moment */
        get: operations["getBackup"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get the caller's name and roles */
        get: operations["getCaller"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List users */
        get: operations["listUsers"];
        put?: never;
        /** Create a user */
        post: operations["createUser"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/users/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
            };
            cookie?: never;
        };
        /** Get a user */
        get: operations["getUser"];
        put?: never;
        post?: never;
        /** Drop a user, with their credentials and grants */
        delete: operations["dropUser"];
        options?: never;
        head?: never;
        /** Disable a user, or enable them again */
        patch: operations["alterUser"];
        trace?: never;
    };
    "/admin/v1/users/{name}/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
            };
            cookie?: never;
        };
        /** List a user's bearer tokens */
        get: operations["listTokens"];
        put?: never;
        /** Issue a bearer token */
        post: operations["createToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/users/{name}/tokens/{tokenId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
                /** @description The token's id. */
                tokenId: components["parameters"]["tokenId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke a bearer token */
        delete: operations["revokeToken"];
        options?: never;
        head?: never;
        /** Mark a bearer token as trusted, or withdraw that */
        patch: operations["alterToken"];
        trace?: never;
    };
    "/admin/v1/users/{name}/access-keys": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
            };
            cookie?: never;
        };
        /** List a user's access keys */
        get: operations["listAccessKeys"];
        put?: never;
        /** Issue an access key for signed requests */
        post: operations["createAccessKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/users/{name}/access-keys/{accessKeyId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
                /** @description The access key's id. */
                accessKeyId: components["parameters"]["accessKeyId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke an access key */
        delete: operations["revokeAccessKey"];
        options?: never;
        head?: never;
        /** Mark an access key as trusted, or withdraw that */
        patch: operations["alterAccessKey"];
        trace?: never;
    };
    "/admin/v1/roles": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List roles */
        get: operations["listRoles"];
        put?: never;
        /** Create a role */
        post: operations["createRole"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/roles/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The role's name. */
                name: components["parameters"]["roleName"];
            };
            cookie?: never;
        };
        /** Get a role */
        get: operations["getRole"];
        put?: never;
        post?: never;
        /** Drop a role, with its grants */
        delete: operations["dropRole"];
        options?: never;
        head?: never;
        /** Set a role's privileges */
        patch: operations["alterRole"];
        trace?: never;
    };
    "/admin/v1/roles/{name}/members": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The role's name. */
                name: components["parameters"]["roleName"];
            };
            cookie?: never;
        };
        /** List the names of a role's members */
        get: operations["listRoleMembers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/roles/{name}/members/{user}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The role's name. */
                name: components["parameters"]["roleName"];
                /** @description The member's user name. */
                user: components["parameters"]["user"];
            };
            cookie?: never;
        };
        get?: never;
        /** Add a user to a role */
        put: operations["addRoleMember"];
        post?: never;
        /** Remove a user from a role */
        delete: operations["removeRoleMember"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/users/{name}/reach": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
            };
            cookie?: never;
        };
        /** List what a user can reach, is narrowed by, and owns */
        get: operations["listUserReach"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/roles/{name}/reach": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The role's name. */
                name: components["parameters"]["roleName"];
            };
            cookie?: never;
        };
        /** List what a role can reach, is narrowed by, and owns */
        get: operations["listRoleReach"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/catalogs/{catalog}/setup": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        /**
         * List a catalog and every object in it, each with its owner, grants, policies and settings
         * @description What is in the trash is left out.
         */
        get: operations["listObjectSetups"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/setup/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask how settings would be stored, or why they would be refused
         * @description It changes nothing, and contacts no storage, engine or receiver.
         */
        post: operations["checkSetup"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/setup/access": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Change users, roles, owners, grants and policies in one transaction
         * @description Either every change is made or, if there are `refusals`, none. Users and roles are created and altered first, and dropped last. Each change is audited under the name of its own operation. A grant may have expired.
         */
        post: operations["changeAccess"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/narrowed-readers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List who needs a trusted credential to read which table */
        get: operations["listNarrowedReaders"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/admin/v1/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Search or follow the audit log
         * @description To follow the log, ask in ascending order and send each reply's `cursor` with the next request.
         */
        get: operations["listAuditEntries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        ErrorResponse: {
            /** @description Clients choose their exception by this. It is the HTTP status, except that a few mistakes of the caller carry 500 or 501 here, under status 400. */
            code: number;
            message: string;
            /** @description The kind of object at fault, such as `TABLE`, `COLUMN` or `SNAPSHOT`. */
            resourceType?: string | null;
            resourceName?: string | null;
        };
        Name: string;
        /** @description An exact name, or a prefix followed by `%`. Case counts, `_` is literal, a backslash escapes the next character, and the empty pattern matches everything. */
        NamePattern: string;
        /** @description Milliseconds since the epoch. */
        Time: number;
        /** @description Asks for the next page. Null on the last one. */
        NextPageToken: string | null;
        Options: {
            [key: string]: string;
        };
        /** @description A number or a boolean is stored as its text. */
        OptionValue: (string | number | boolean | null) | (number | bigint);
        /** @description Options as clients send them. */
        OptionsInput: {
            [key: string]: components["schemas"]["OptionValue"];
        } | null;
        /** @description A table, view or function, and its database. */
        Identifier: {
            database: components["schemas"]["Name"];
            object: components["schemas"]["Name"];
        };
        Rename: {
            source: components["schemas"]["Identifier"];
            destination: components["schemas"]["Identifier"];
        };
        Database: {
            id: string;
            name: string;
            location: string;
            options: components["schemas"]["Options"];
            owner: string;
            createdAt: components["schemas"]["Time"];
            createdBy: string;
            updatedAt: components["schemas"]["Time"];
            updatedBy: string;
        };
        /** @description SQL text such as `DECIMAL(10, 2) NOT NULL`, or an object for `ARRAY`, `MULTISET`, `MAP`, `ROW` and `VECTOR`. Types nest at most 64 deep. */
        DataType: string | {
            type: string;
            /** @description When present, overrides a `NOT NULL` in `type`. */
            nullable?: boolean | null;
            /** @description The element type of an array, multiset or vector. */
            element?: unknown;
            /** @description The key type of a map. */
            key?: unknown;
            /** @description The value type of a map. */
            value?: unknown;
            /** @description The fields of a row. */
            fields?: unknown;
            /** @description The length of a vector. */
            length?: unknown;
        };
        /** @description A column or parameter in a request. */
        DataField: {
            id?: number | null;
            name: string;
            type: components["schemas"]["DataType"];
            description?: string | null;
            defaultValue?: string | null;
        };
        /** @description A column or parameter in a reply. What is unset is left out, never null. */
        StoredField: {
            id: number;
            name: string;
            type: components["schemas"]["DataType"];
            description?: string;
            defaultValue?: string;
        };
        /** @description A table's definition in a request. */
        Schema: {
            fields: components["schemas"]["DataField"][];
            partitionKeys?: string[] | null;
            primaryKeys?: string[] | null;
            options?: components["schemas"]["OptionsInput"];
            comment?: string | null;
        };
        /** @description A table's definition in a reply. */
        StoredSchema: {
            fields: components["schemas"]["StoredField"][];
            partitionKeys: string[];
            primaryKeys: string[];
            options: components["schemas"]["Options"];
            comment?: string | null;
        };
        /** @description One version of a table's definition, as its schema file holds it. */
        TableSchema: {
            /** @description The file format's version. */
            version: number;
            /** Format: int64 */
            id: number | bigint;
            fields: components["schemas"]["StoredField"][];
            highestFieldId: number;
            partitionKeys: string[];
            primaryKeys: string[];
            options: components["schemas"]["Options"];
            comment?: string | null;
            /** Format: int64 */
            timeMillis: number | bigint;
        };
        /** @description The names that lead to one column, outermost first. */
        FieldPath: string[];
        Move: {
            fieldName: string;
            /** @description The neighbour, for `AFTER` and `BEFORE`. */
            referenceFieldName?: string | null;
            /** @enum {string} */
            type: "FIRST" | "AFTER" | "BEFORE" | "LAST";
        };
        /** @description One change to a table's definition. */
        SchemaChange: {
            /** @constant */
            action: "setOption";
            key: string;
            value: components["schemas"]["OptionValue"];
        } | {
            /** @constant */
            action: "removeOption";
            key: string;
        } | {
            /** @constant */
            action: "updateComment";
            /** @description Null clears it. */
            comment?: string | null;
        } | {
            /** @constant */
            action: "addColumn";
            fieldNames: components["schemas"]["FieldPath"];
            dataType: components["schemas"]["DataType"];
            comment?: string | null;
            move?: components["schemas"]["Move"] | null;
        } | {
            /** @constant */
            action: "renameColumn";
            fieldNames: components["schemas"]["FieldPath"];
            newName: string;
        } | {
            /** @constant */
            action: "dropColumn";
            fieldNames: components["schemas"]["FieldPath"];
        } | {
            /** @constant */
            action: "updateColumnType";
            fieldNames: components["schemas"]["FieldPath"];
            newDataType: components["schemas"]["DataType"];
            keepNullability?: boolean | null;
        } | {
            /** @constant */
            action: "updateColumnNullability";
            fieldNames: components["schemas"]["FieldPath"];
            newNullability: boolean;
        } | {
            /** @constant */
            action: "updateColumnComment";
            fieldNames: components["schemas"]["FieldPath"];
            newComment?: string | null;
        } | {
            /** @constant */
            action: "updateColumnDefaultValue";
            fieldNames: components["schemas"]["FieldPath"];
            newDefaultValue?: string | null;
        } | {
            /** @constant */
            action: "updateColumnPosition";
            move: components["schemas"]["Move"];
        } | {
            /** @constant */
            action: "dropPrimaryKey";
        };
        Table: {
            id: string;
            database: string;
            /** @description Keeps `$branch_BRANCH` when a branch was asked for. */
            name: string;
            /** @description The table's root directory, for a branch too. */
            path: string;
            isExternal: boolean;
            /** Format: int64 */
            schemaId: number | bigint;
            schema: components["schemas"]["StoredSchema"];
            owner: string;
            createdAt: components["schemas"]["Time"];
            createdBy: string;
            updatedAt: components["schemas"]["Time"];
            updatedBy: string;
        };
        /** @description A version of a table's data. It keeps every field it was committed with, listed here or not. */
        Snapshot: {
            version?: number | null;
            uuid?: string | null;
            /** Format: int64 */
            id: number | bigint;
            /** Format: int64 */
            schemaId: number | bigint;
            baseManifestList: string | null;
            /** Format: int64 */
            baseManifestListSize?: number | bigint | null;
            deltaManifestList: string | null;
            /** Format: int64 */
            deltaManifestListSize?: number | bigint | null;
            changelogManifestList?: string | null;
            /** Format: int64 */
            changelogManifestListSize?: number | bigint | null;
            indexManifest?: string | null;
            commitUser: string | null;
            /**
             * Format: int64
             * @description 9223372036854775807 for a batch commit.
             */
            commitIdentifier: number | bigint;
            /** @description `APPEND`, `COMPACT`, `OVERWRITE` or `ANALYZE`. */
            commitKind: string;
            /** Format: int64 */
            timeMillis: number | bigint;
            logOffsets?: {
                [key: string]: number | bigint;
            } | null;
            /** Format: int64 */
            totalRecordCount?: number | bigint | null;
            /** Format: int64 */
            deltaRecordCount?: number | bigint | null;
            /** Format: int64 */
            changelogRecordCount?: number | bigint | null;
            /** Format: int64 */
            watermark?: number | bigint | null;
            /** @description The name of a statistics file. */
            statistics?: string | null;
            properties?: {
                [key: string]: string | null;
            } | null;
            /** Format: int64 */
            nextRowId?: number | bigint | null;
            operation?: string | null;
            writerVersion?: string | null;
        } & {
            [key: string]: unknown;
        };
        /** @description A table's totals. A negative value is not known. */
        TableStatistics: {
            /** Format: int64 */
            recordCount: number | bigint;
            /** Format: int64 */
            fileSizeInBytes: number | bigint;
            /** Format: int64 */
            fileCount: number | bigint;
            /** Format: int64 */
            lastFileCreationTime: number | bigint;
        };
        /** @description The latest snapshot with the table's totals. A negative value is not known. */
        TableSnapshot: {
            snapshot: components["schemas"]["Snapshot"];
            /** Format: int64 */
            recordCount: number | bigint;
            /** Format: int64 */
            fileSizeInBytes: number | bigint;
            /** Format: int64 */
            fileCount: number | bigint;
            /** Format: int64 */
            lastFileCreationTime: number | bigint;
        };
        /** @description A point in a table's history. */
        Instant: {
            /** @constant */
            type: "snapshot";
            /** Format: int64 */
            snapshotId: number | bigint;
        } | {
            /** @constant */
            type: "tag";
            tagName: components["schemas"]["Name"];
        };
        CommitLockHolder: {
            tableId: components["schemas"]["Name"];
            commitUser: components["schemas"]["Name"];
        };
        CommitLock: {
            /** @description False while another writer holds the lease; both numbers are then 0. */
            acquired: boolean;
            commitUser?: string | null;
            expiresAtMillis: components["schemas"]["Time"];
            leaseMillis: number;
            /** @description The latest snapshot when the lease was granted. */
            snapshot?: components["schemas"]["Snapshot"] | null;
        };
        Tag: {
            tagName: string;
            snapshot: components["schemas"]["Snapshot"];
            /** Format: int64 */
            tagCreateTime?: number | bigint | null;
            /** @description An ISO 8601 duration, such as `PT24H`. */
            tagTimeRetained?: string | null;
        };
        Consumer: {
            consumerId: string;
            /** Format: int64 */
            nextSnapshot: number | bigint;
        };
        /** @description A value for each partition key. The table's default partition name stands for null. */
        PartitionSpec: {
            [key: string]: string;
        };
        /** @description A writer's statistics for one partition. */
        PartitionStatistics: {
            spec: components["schemas"]["PartitionSpec"];
            /** Format: int64 */
            recordCount: number | bigint;
            /** Format: int64 */
            fileSizeInBytes: number | bigint;
            /** Format: int64 */
            fileCount: number | bigint;
            /** Format: int64 */
            lastFileCreationTime: number | bigint;
            totalBuckets?: number | null;
        };
        /** @description A partition and its totals. A negative value is not known. */
        Partition: {
            spec: components["schemas"]["PartitionSpec"];
            /** Format: int64 */
            recordCount: number | bigint;
            /** Format: int64 */
            fileSizeInBytes: number | bigint;
            /** Format: int64 */
            fileCount: number | bigint;
            /** Format: int64 */
            lastFileCreationTime: number | bigint;
            totalBuckets: number;
            done: boolean;
            createdAt?: components["schemas"]["Time"];
            createdBy?: string;
            updatedAt?: components["schemas"]["Time"];
            updatedBy?: string;
            options?: components["schemas"]["Options"];
        };
        /** @description A view's definition in a request. */
        ViewSchema: {
            fields: components["schemas"]["DataField"][];
            query: string;
            /** @description The query as each engine (`flink`, `spark`) spells it. */
            dialects?: {
                [key: string]: string;
            } | null;
            comment?: string | null;
            options?: components["schemas"]["OptionsInput"];
        };
        /** @description A view's definition in a reply. */
        StoredViewSchema: {
            fields: components["schemas"]["StoredField"][];
            query: string;
            dialects: {
                [key: string]: string;
            };
            comment?: string | null;
            options: components["schemas"]["Options"];
        };
        View: {
            id: string;
            name: string;
            schema: components["schemas"]["StoredViewSchema"];
            owner: string;
            createdAt: components["schemas"]["Time"];
            createdBy: string;
            updatedAt: components["schemas"]["Time"];
            updatedBy: string;
        };
        /** @description One change to a view. */
        ViewChange: {
            /** @constant */
            action: "setOption";
            key: string;
            value: components["schemas"]["OptionValue"];
        } | {
            /** @constant */
            action: "removeOption";
            key: string;
        } | {
            /** @constant */
            action: "updateComment";
            /** @description Null clears it. */
            comment?: string | null;
        } | {
            /** @constant */
            action: "addDialect";
            dialect: components["schemas"]["Name"];
            query: string;
        } | {
            /** @constant */
            action: "updateDialect";
            dialect: components["schemas"]["Name"];
            query: string;
        } | {
            /** @constant */
            action: "dropDialect";
            dialect: components["schemas"]["Name"];
        };
        FunctionResource: {
            resourceType: string;
            uri: string;
        };
        /** @description How one engine runs a function. */
        FunctionDefinition: {
            /** @constant */
            type: "file";
            fileResources?: components["schemas"]["FunctionResource"][] | null;
            language?: string | null;
            className?: string | null;
            functionName?: string | null;
        } | {
            /** @constant */
            type: "sql";
            definition: string;
        } | {
            /** @constant */
            type: "lambda";
            definition: string;
            language?: string | null;
        };
        CatalogFunction: {
            uuid: string;
            name: string;
            inputParams?: components["schemas"]["StoredField"][] | null;
            returnParams?: components["schemas"]["StoredField"][] | null;
            deterministic: boolean;
            definitions: {
                [key: string]: components["schemas"]["FunctionDefinition"];
            };
            comment?: string | null;
            options: components["schemas"]["Options"];
            owner: string;
            createdAt: components["schemas"]["Time"];
            createdBy: string;
            updatedAt: components["schemas"]["Time"];
            updatedBy: string;
        };
        /** @description One change to a function. */
        FunctionChange: {
            /** @constant */
            action: "setOption";
            key: string;
            value: components["schemas"]["OptionValue"];
        } | {
            /** @constant */
            action: "removeOption";
            key: string;
        } | {
            /** @constant */
            action: "updateComment";
            /** @description Null clears it. */
            comment?: string | null;
        } | {
            /** @constant */
            action: "addDefinition";
            name: components["schemas"]["Name"];
            definition: components["schemas"]["FunctionDefinition"];
        } | {
            /** @constant */
            action: "updateDefinition";
            name: components["schemas"]["Name"];
            definition: components["schemas"]["FunctionDefinition"];
        } | {
            /** @constant */
            action: "dropDefinition";
            name: components["schemas"]["Name"];
        };
        SemanticViewDefinition: {
            /** @description `databricks-yaml`, `snowflake-yaml` or `ossie-yaml`. */
            format: string;
            /** @description Kept byte for byte. More than 1 MiB of UTF-8 is refused with 413. */
            content: string;
        };
        SemanticView: {
            name: string;
            definition: components["schemas"]["SemanticViewDefinition"];
        };
        /** @description `DATABASE`, `TABLE`, `COLUMN`, `VIEW` or `FUNCTION`. */
        EntityType: string;
        /** @description Names joined by dots, such as `sales`, `sales.orders` or `sales.orders.total`. */
        EntityName: string;
        LabelKey: {
            entityType: components["schemas"]["EntityType"];
            entityName: components["schemas"]["EntityName"];
            key: components["schemas"]["Name"];
        };
        Label: {
            entityType: components["schemas"]["EntityType"];
            entityName: components["schemas"]["EntityName"];
            key: components["schemas"]["Name"];
            value: string;
        };
        /** @description `user:NAME` or `role:NAME`. */
        Principal: string;
        /**
         * @description What a grant allows. `ALL` is every access that the resource's type has.
         * @enum {string}
         */
        Access: "ALL" | "DESCRIBE" | "LIST" | "SELECT" | "UPDATE" | "ALTER" | "DROP" | "GRANT" | "CREATEDATABASE" | "CREATETABLE" | "CREATEVIEW" | "CREATEFUNCTION";
        /**
         * @description Only the two `_ALL` scopes reach the objects inside a catalog or database, present and future.
         * @enum {string}
         */
        ResourceType: "CATALOG" | "CATALOG_ALL" | "DATABASE" | "DATABASE_ALL" | "TABLE" | "COLUMN" | "VIEW" | "FUNCTION";
        /** @description An object or scope. It carries exactly the names that its type needs. */
        PermissionResource: {
            type: components["schemas"]["ResourceType"];
            database?: components["schemas"]["Name"];
            table?: components["schemas"]["Name"];
            view?: components["schemas"]["Name"];
            function?: components["schemas"]["Name"];
        };
        /** @description The top-level columns of a `COLUMN` grant. Exactly one of the two lists is given, without repeats. */
        PermissionColumns: {
            columnNames?: string[];
            excludedColumnNames?: string[];
        };
        PermissionAssignment: {
            resource: components["schemas"]["PermissionResource"];
            access: components["schemas"]["Access"];
            principal: components["schemas"]["Principal"];
            columns?: components["schemas"]["PermissionColumns"];
            /** @description When the grant ends, in UTC, such as `2030-01-01T00:00:00Z`. */
            expireTime?: string;
        };
        /** @enum {string} */
        PolicyType: "ROW_FILTER" | "COLUMN_MASKING";
        RowFilter: {
            /** @description A Paimon predicate as JSON text, at most 61,440 bytes. */
            predicate: string;
        };
        ColumnMask: {
            onColumn: string;
            /** @description A Paimon transform as JSON text, at most 61,440 bytes. It yields the column's type. */
            transform: string;
        };
        /** @description A row filter or a column mask, for one principal on one table. */
        Policy: {
            resource: {
                /** @constant */
                type: "TABLE";
                database: string;
                table: string;
            };
            principal: components["schemas"]["Principal"];
            rowFilter?: components["schemas"]["RowFilter"];
            columnMask?: components["schemas"]["ColumnMask"];
        };
        GetConfigResponse: {
            defaults: components["schemas"]["Options"];
            overrides: components["schemas"]["Options"];
        };
        ListDatabasesResponse: {
            databases: string[];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        CreateDatabaseRequest: {
            name: components["schemas"]["Name"];
            options?: components["schemas"]["OptionsInput"];
        };
        AlterDatabaseRequest: {
            removals?: string[] | null;
            updates?: components["schemas"]["OptionsInput"];
        };
        AlterDatabaseResponse: {
            removed: string[];
            updated: string[];
            /** @description The removals that named no option. */
            missing: string[];
        };
        ListTablesResponse: {
            tables: string[];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        ListTableDetailsResponse: {
            tableDetails: components["schemas"]["Table"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        ListTablesGloballyResponse: {
            tables: components["schemas"]["Identifier"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        CreateTableRequest: {
            identifier: components["schemas"]["Identifier"];
            schema: components["schemas"]["Schema"];
        };
        RegisterTableRequest: {
            identifier: components["schemas"]["Identifier"];
            /** @description The table's root directory. */
            path: string;
        };
        AlterTableRequest: {
            changes: components["schemas"]["SchemaChange"][];
        };
        RenameTableRequest: components["schemas"]["Rename"];
        ReplaceTableRequest: {
            schema: components["schemas"]["Schema"];
        };
        CommitTableRequest: {
            /** @description Guards against a table that was dropped and created again. */
            tableId?: string | null;
            /** @description What pypaimon 1.3 calls `tableId`. */
            tableUuid?: string | null;
            /** @description The `uuid` of the snapshot that this one builds on, null if it has none. Not checked when absent. */
            baseSnapshotUuid?: string | null;
            snapshot: components["schemas"]["Snapshot"];
            /** @description What the commit adds to each partition; negative for what it removes. */
            statistics?: components["schemas"]["PartitionStatistics"][] | null;
        };
        CommitTableResponse: {
            success: boolean;
        };
        GetLatestSnapshotResponse: {
            snapshot: components["schemas"]["TableSnapshot"];
        };
        GetSnapshotResponse: {
            snapshot: components["schemas"]["Snapshot"];
        };
        ListSnapshotsResponse: {
            snapshots: components["schemas"]["Snapshot"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        RollbackTableRequest: {
            instant: components["schemas"]["Instant"];
            /**
             * Format: int64
             * @description Refuse unless this is the latest snapshot.
             */
            fromSnapshot?: number | bigint | null;
            /** @description Refuse unless this is the table's id. */
            tableId?: string | null;
            /** @description Refuse unless a preview would still have this id. */
            previewId?: string | null;
            /** @description Also adds a schema that has the columns of that snapshot, with their values. It needs `ALTER` too. */
            restoreColumns?: boolean | null;
        };
        AcquireCommitLockRequest: components["schemas"]["CommitLockHolder"];
        RenewCommitLockRequest: components["schemas"]["CommitLockHolder"];
        ReleaseCommitLockRequest: components["schemas"]["CommitLockHolder"];
        ListSchemasResponse: {
            schemas: components["schemas"]["TableSchema"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        GetSchemaResponse: {
            schema: components["schemas"]["TableSchema"];
        };
        RollbackSchemaRequest: {
            /** Format: int64 */
            schemaId: number | bigint;
        };
        ListBranchesResponse: {
            branches: string[];
        };
        CreateBranchRequest: {
            branch: components["schemas"]["Name"];
            fromTag?: components["schemas"]["Name"] | null;
        };
        RenameBranchRequest: {
            toBranch: components["schemas"]["Name"];
        };
        ForwardBranchRequest: {
            /**
             * Format: int64
             * @description Refuse unless this is the latest snapshot of the branch being changed. 0 stands for none.
             */
            fromSnapshot?: number | bigint | null;
            /** @description Refuse unless this is the table's id. */
            tableId?: string | null;
            /** @description Refuse unless a preview would still have this id. */
            previewId?: string | null;
        };
        /** @description A consumer that was beyond the new head, with its next snapshot before and after. */
        MovedConsumer: {
            consumerId: string;
            /** Format: int64 */
            from: number | bigint;
            /** Format: int64 */
            to: number | bigint;
        };
        /** @description A consumer that misses some of the snapshots that a fast-forward brings, unless it is reset. */
        SkippingConsumer: {
            consumerId: string;
            /**
             * Format: int64
             * @description The first of the new snapshots.
             */
            resetTo: number | bigint;
        };
        /** @description What a rollback or a fast-forward did. Snapshot 0 stands for an empty branch. */
        HistoryChange: {
            /** Format: int64 */
            fromSnapshot: number | bigint;
            /** Format: int64 */
            toSnapshot: number | bigint;
            deletedTags: string[];
            movedConsumers: components["schemas"]["MovedConsumer"][];
            /** @description Only for a fast-forward. */
            skippingConsumers?: components["schemas"]["SkippingConsumer"][];
        };
        TaggedSnapshot: {
            tagName: string;
            /** Format: int64 */
            snapshotId: number | bigint;
        };
        ListTaggedSnapshotsResponse: {
            tags: components["schemas"]["TaggedSnapshot"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        /** @description What a rollback or a fast-forward would do now. Snapshot 0 stands for an empty branch. */
        HistoryPreview: {
            /** @description Changes with the table, either snapshot, the schema, and the tags and consumers that are named here. */
            previewId: string;
            tableId: string;
            /**
             * Format: int64
             * @description The latest snapshot of the branch being changed.
             */
            fromSnapshot: number | bigint;
            /** Format: int64 */
            toSnapshot: number | bigint;
            /**
             * Format: int64
             * @description The commits that would no longer be in the branch's past.
             */
            discardedSnapshots: number | bigint;
            /**
             * Format: int64
             * @description The rows that those commits added.
             */
            discardedRows: number | bigint;
            /** @description What a fast-forward changes in the schema. A rollback makes these changes only with `restoreColumns`. */
            schemaChanges: components["schemas"]["DefinitionChange"][];
            deletedTags: string[];
            movedConsumers: components["schemas"]["MovedConsumer"][];
            /** @description Only for a fast-forward. */
            skippingConsumers?: components["schemas"]["SkippingConsumer"][];
        };
        ListTagsResponse: {
            tags: string[];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        CreateTagRequest: {
            tagName: components["schemas"]["Name"];
            /**
             * Format: int64
             * @description The latest when unset.
             */
            snapshotId?: number | bigint | null;
            /** @description How long to keep the tag, such as `7 d`. For ever when unset. */
            timeRetained?: string | null;
        };
        ListConsumersResponse: {
            consumers: components["schemas"]["Consumer"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        ResetConsumerRequest: {
            consumerId: components["schemas"]["Name"];
            /**
             * Format: int64
             * @description Deletes the consumer when unset.
             */
            nextSnapshotId?: number | bigint | null;
        };
        ListPartitionsResponse: {
            partitions: components["schemas"]["Partition"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        CreatePartitionsRequest: {
            partitionSpecs: components["schemas"]["PartitionSpec"][];
            /** @description True when unset. If false, a partition that exists is 409. */
            ignoreIfExists?: boolean | null;
            /** @description Matched by spec. A negative value leaves the stored one. */
            partitionStatistics?: components["schemas"]["PartitionStatistics"][] | null;
            /** @description Whether the statistics replace the stored ones, or add to them. */
            replaceStatistics?: boolean | null;
            /** @description One for each spec, in order; `{}` for none. `path` sets a custom location, and the partition's default directory resets it. */
            partitionOptions?: components["schemas"]["Options"][] | null;
        };
        CreatePartitionsResponse: {
            created: components["schemas"]["PartitionSpec"][];
            existed: components["schemas"]["PartitionSpec"][];
        };
        DropPartitionsRequest: {
            partitionSpecs: components["schemas"]["PartitionSpec"][];
            /** @description True when unset. If false, a missing partition is 404. */
            ignoreIfNotExists?: boolean | null;
        };
        DropPartitionsResponse: {
            dropped: components["schemas"]["PartitionSpec"][];
            missing: components["schemas"]["PartitionSpec"][];
        };
        MarkPartitionsDoneRequest: {
            specs: components["schemas"]["PartitionSpec"][];
        };
        ListPartitionsByNamesRequest: {
            specs: components["schemas"]["PartitionSpec"][];
        };
        ListPartitionsByNamesResponse: {
            partitions: components["schemas"]["Partition"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        ListPartitionsByFilterRequest: {
            /** @description A Paimon predicate over the partition keys, as JSON text. */
            filter?: string | null;
            partitionNamePattern?: components["schemas"]["NamePattern"] | null;
            maxResults?: number | null;
            pageToken?: string | null;
        };
        ListPartitionsByFilterResponse: {
            partitions: components["schemas"]["Partition"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        ListViewsResponse: {
            views: string[];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        ListViewDetailsResponse: {
            viewDetails: components["schemas"]["View"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        ListViewsGloballyResponse: {
            views: components["schemas"]["Identifier"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        CreateViewRequest: {
            identifier: components["schemas"]["Identifier"];
            schema: components["schemas"]["ViewSchema"];
        };
        AlterViewRequest: {
            changes: components["schemas"]["ViewChange"][];
        };
        RenameViewRequest: components["schemas"]["Rename"];
        ListFunctionsResponse: {
            functions: string[];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        ListFunctionDetailsResponse: {
            functionDetails: components["schemas"]["CatalogFunction"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        ListFunctionsGloballyResponse: {
            functions: components["schemas"]["Identifier"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        CreateFunctionRequest: {
            /** @description Letters, digits, `.`, `_` and `-`, with at least one letter. */
            name: components["schemas"]["Name"];
            inputParams?: components["schemas"]["DataField"][] | null;
            returnParams?: components["schemas"]["DataField"][] | null;
            deterministic?: boolean | null;
            /** @description By engine, such as `flink` or `spark`. */
            definitions?: {
                [key: string]: components["schemas"]["FunctionDefinition"];
            } | null;
            comment?: string | null;
            options?: components["schemas"]["OptionsInput"];
        };
        AlterFunctionRequest: {
            changes: components["schemas"]["FunctionChange"][];
        };
        ListSemanticViewsResponse: {
            semanticViews: string[];
            /** @description Absent on the last page. */
            nextPageToken?: string;
        };
        UpsertSemanticViewRequest: {
            definition: components["schemas"]["SemanticViewDefinition"];
        };
        LabelPage: {
            labels: components["schemas"]["Label"][];
            /** @description Absent on the last page. */
            nextPageToken?: string;
        };
        GetLabelRequest: components["schemas"]["LabelKey"];
        UpsertLabelRequest: components["schemas"]["Label"];
        DeleteLabelRequest: components["schemas"]["LabelKey"];
        UpsertLabelByPathRequest: {
            value: string;
        };
        ListPermissionsResponse: {
            permissions: components["schemas"]["PermissionAssignment"][];
            /** @description Absent on the last page. */
            nextPageToken?: string;
        };
        GrantPermissionRequest: components["schemas"]["PermissionAssignment"];
        RevokePermissionRequest: {
            resource: components["schemas"]["PermissionResource"];
            access: components["schemas"]["Access"];
            principal: components["schemas"]["Principal"];
        };
        ListPoliciesResponse: {
            policies: components["schemas"]["Policy"][];
            /** @description Absent on the last page. */
            nextPageToken?: string;
        };
        /** @description Holds exactly one of `rowFilter` and `columnMask`. */
        CreatePolicyRequest: {
            principal: components["schemas"]["Principal"];
            rowFilter?: components["schemas"]["RowFilter"];
            columnMask?: components["schemas"]["ColumnMask"];
        };
        /** @description Holds exactly one of `rowFilter` and `columnMask`. */
        ReplacePolicyRequest: {
            principal: components["schemas"]["Principal"];
            rowFilter?: components["schemas"]["RowFilter"];
            columnMask?: components["schemas"]["ColumnMask"];
            /** @description The present predicate or transform, as listed. If it has changed since, the answer is 409. */
            replaces?: string;
        };
        DropPolicyRequest: {
            type: components["schemas"]["PolicyType"];
            principal: components["schemas"]["Principal"];
            /** @description Given for a mask, and only then. */
            column?: string;
        };
        GetTableTokenResponse: {
            /** @description File system options. Empty if the catalog hands out no credentials. */
            token: components["schemas"]["Options"];
            expiresAtMillis: components["schemas"]["Time"];
        };
        AuthTableQueryRequest: {
            /** @description The top-level columns to be read; all of them when unset. */
            select?: string[] | null;
        };
        /** @description Empty when nothing restricts the caller. */
        AuthTableQueryResponse: {
            /** @description Predicates as JSON text. A row must pass them all. */
            filter?: string[];
            /** @description A transform as JSON text, by column. */
            columnMasking?: {
                [key: string]: string;
            };
        };
        /** @description How the server signs its own requests. */
        StorageCredentials: {
            /** @constant */
            type: "static";
            accessKeyId: string;
            secretAccessKey: string;
            sessionToken?: string;
        } | {
            /** @constant */
            type: "webIdentity";
            roleArn: string;
            tokenFile: string;
            stsEndpoint?: string;
        };
        /** @description What engines are handed: nothing, temporary keys for one table, or fixed keys. */
        StorageVending: {
            /** @constant */
            type: "none";
        } | {
            /** @constant */
            type: "sts";
            /** @description Lets engines list every file name in the bucket, which pypaimon needs in order to write. */
            allowBucketListing?: boolean;
            roleArn?: string;
            endpoint?: string;
            externalId?: string;
            durationSeconds?: number;
        } | {
            /** @constant */
            type: "static";
            accessKeyId: string;
            secretAccessKey: string;
        };
        /** @description How to reach a catalog's storage. */
        StorageSettings: components["schemas"]["S3Settings"] | components["schemas"]["HdfsSettings"];
        /** @description A plain user name, or what a gateway asks for. */
        HdfsCredentials: {
            /** @constant */
            type: "simple";
            user: string;
        } | {
            /** @constant */
            type: "basic";
            user: string;
            password: string;
        } | {
            /** @constant */
            type: "bearer";
            token: string;
        };
        /** @description How to reach one HDFS cluster, over WebHDFS or HttpFS. */
        HdfsSettings: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "hdfs";
            /** @description The name service, or the NameNode's RPC address, as it stands in hdfs://CLUSTER/path. */
            cluster: string;
            /** @description The HTTP address of each NameNode or gateway, with any path that precedes /webhdfs/v1. */
            endpoints: string[];
            credentials: components["schemas"]["HdfsCredentials"];
        };
        /** @description How to reach an object store. */
        S3Settings: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "s3" | "minio" | "r2" | "oss";
            /** @description The address that the server uses. */
            endpoint?: string;
            /** @description The address that engines use, if it differs. */
            clientEndpoint?: string;
            region?: string;
            /** @description Whether the bucket goes in the path, not the host name. */
            pathStyle?: boolean;
            credentials: components["schemas"]["StorageCredentials"];
            vending?: components["schemas"]["StorageVending"];
        };
        /** @description Changes a catalog's own storage settings, whose type it names. Each field given replaces the stored one whole, and null restores its default. The others stay, secrets included, but a stored secret is never sent to a new address. */
        StorageChange: components["schemas"]["S3Change"] | components["schemas"]["HdfsChange"];
        HdfsChange: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "hdfs";
            cluster?: string;
            endpoints?: string[];
            credentials?: components["schemas"]["HdfsCredentials"];
        };
        S3Change: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "s3" | "minio" | "r2" | "oss";
            endpoint?: string | null;
            clientEndpoint?: string | null;
            region?: string | null;
            pathStyle?: boolean | null;
            credentials?: components["schemas"]["StorageCredentials"];
            vending?: components["schemas"]["StorageVending"];
        };
        /** @description Storage settings without their secrets. */
        StorageSummary: components["schemas"]["S3Summary"] | components["schemas"]["HdfsSummary"];
        /** @description The settings of an HDFS cluster without their secrets. */
        HdfsSummary: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "hdfs";
            cluster: string;
            endpoints: string[];
            credentials: {
                /** @enum {string} */
                type: "simple" | "basic" | "bearer";
                user?: string;
            };
        };
        /** @description The settings of an object store without their secrets. */
        S3Summary: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "s3" | "minio" | "r2" | "oss";
            /** @description The address that the server uses. */
            endpoint?: string;
            /** @description The address that engines use, if it differs. */
            clientEndpoint?: string;
            region?: string;
            /** @description Whether the bucket goes in the path, not the host name. */
            pathStyle?: boolean;
            /** @description How the server signs its own requests. */
            credentials: {
                /** @constant */
                type: "static";
                accessKeyId: string;
            } | {
                /** @constant */
                type: "webIdentity";
                roleArn: string;
                tokenFile: string;
                stsEndpoint?: string;
            };
            /** @description What engines are handed. */
            vending?: {
                /** @constant */
                type: "none";
            } | {
                /** @constant */
                type: "sts";
                /** @description Lets engines list every file name in the bucket, which pypaimon needs in order to write. */
                allowBucketListing?: boolean;
                roleArn?: string;
                endpoint?: string;
                externalId?: string;
                durationSeconds?: number;
            } | {
                /** @constant */
                type: "static";
                accessKeyId: string;
            };
        };
        Catalog: {
            id: string;
            name: string;
            /** @description Where new managed tables go. */
            warehouse: string;
            description: string;
            /** @description Where users may put external tables and custom partitions. */
            allowedLocations: string[];
            /** @description Given to each new table that does not set them. */
            defaultTableOptions: components["schemas"]["Options"];
            /** @description How long a dropped object can be restored. */
            trashRetentionSeconds: number;
            /** @description Lets a writer's storage credentials put schema and snapshot files. */
            allowMetadataWrites: boolean;
            /** @description Null for a warehouse on disk. */
            storage: components["schemas"]["StorageSummary"] | null;
            /** @description False if it uses the server's storage settings, or none. */
            hasOwnStorage: boolean;
            protected: boolean;
            owner: string;
            createdAt: components["schemas"]["Time"];
            createdBy: string;
            updatedAt: components["schemas"]["Time"];
            updatedBy: string;
        };
        AccessDecision: {
            /** @enum {string} */
            type: "administrator" | "owner" | "grant";
            principal: string;
            grant?: components["schemas"]["PermissionAssignment"];
        };
        TrashEntry: {
            id: string;
            /** @enum {string} */
            kind: "database" | "table" | "view" | "semanticView" | "function";
            database: string;
            name: string;
            droppedAt: components["schemas"]["Time"];
            droppedBy: string;
            purgeAt: components["schemas"]["Time"];
            /** @description Why it is still here, though its time is up. */
            purgeBlocker?: string;
        };
        /** @description A user's or role's name, without `user:` or `role:`. */
        PrincipalName: string;
        /** @description The engine that holds the credential is trusted to apply row filters, masks and column grants, so it gets keys to the tables on which its user is narrowed. Only an administrator sets this. */
        Trusted: boolean;
        /**
         * @description A part of the role admin that another role can have. `AUDIT` reads the audit log, users, roles and who can reach what. `BACKUP` downloads backups.
         * @enum {string}
         */
        Privilege: "AUDIT" | "BACKUP";
        AlterCredentialRequest: {
            trusted: components["schemas"]["Trusted"];
        };
        AlterUserRequest: {
            disabled: boolean;
        };
        AlterRoleRequest: {
            privileges: components["schemas"]["Privilege"][];
        };
        User: {
            name: string;
            roles: string[];
            /** @description Every request of theirs is refused, however they sign in. */
            disabled: boolean;
            /** @description Those that the identity provider last listed. */
            groups: string[];
            groupsSeenAt: components["schemas"]["Time"] | null;
            createdAt: components["schemas"]["Time"];
            createdBy: string;
        };
        Role: {
            name: string;
            privileges: components["schemas"]["Privilege"][];
            createdAt: components["schemas"]["Time"];
            createdBy: string;
        };
        /** @description A bearer token, without its value. */
        Token: {
            trusted: components["schemas"]["Trusted"];
            id: string;
            description: string | null;
            createdAt: components["schemas"]["Time"];
            expiresAt: components["schemas"]["Time"] | null;
        };
        /** @description An access key, without its secret. */
        AccessKey: {
            trusted: components["schemas"]["Trusted"];
            accessKeyId: string;
            description: string | null;
            createdAt: components["schemas"]["Time"];
        };
        /**
         * @description Something was changed, a credential, a backup or a preview was issued, or a request was refused.
         * @enum {string}
         */
        AuditOutcome: "changed" | "issued" | "refused";
        AuditEntry: {
            cursor: string;
            time: components["schemas"]["Time"];
            /** @description Null if the request was not authenticated. */
            actor: string | null;
            operation: string;
            outcome: components["schemas"]["AuditOutcome"];
            catalog: string | null;
            resourceType: string | null;
            resourceName: string | null;
            requestId: string | null;
            detail: {
                [key: string]: unknown;
            } | null;
        };
        ListCatalogsResponse: {
            catalogs: components["schemas"]["Catalog"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        CreateCatalogRequest: {
            name: components["schemas"]["Name"];
            /** @description Where new managed tables go. The server chooses when unset. */
            warehouse?: string;
            description?: string;
            /** @description Where users may put external tables and custom partitions. */
            allowedLocations?: string[];
            /** @description Given to each new table that does not set them. */
            defaultTableOptions?: components["schemas"]["Options"];
            /** @description How long a dropped object can be restored. */
            trashRetentionSeconds?: number;
            /** @description Lets a writer's storage credentials put schema and snapshot files. */
            allowMetadataWrites?: boolean;
            storage?: components["schemas"]["StorageSettings"];
            protected?: boolean;
            /** @description False leaves out the database `default`, which Flink and Spark open at start. */
            defaultDatabase?: boolean;
        };
        AlterCatalogRequest: {
            description?: string;
            /** @description Where users may put external tables and custom partitions. */
            allowedLocations?: string[];
            /** @description Given to each new table that does not set them. */
            defaultTableOptions?: components["schemas"]["Options"];
            /** @description How long a dropped object can be restored. */
            trashRetentionSeconds?: number;
            /** @description Lets a writer's storage credentials put schema and snapshot files. */
            allowMetadataWrites?: boolean;
            storage?: components["schemas"]["StorageSettings"];
            storageChange?: components["schemas"]["StorageChange"];
        };
        SetOwnerRequest: {
            resource: components["schemas"]["PermissionResource"];
            owner: components["schemas"]["Principal"];
        };
        SetProtectionRequest: {
            resource: components["schemas"]["PermissionResource"];
            protected: boolean;
        };
        ExplainAccessRequest: {
            user: components["schemas"]["Name"];
            resource: components["schemas"]["PermissionResource"];
            access: components["schemas"]["Access"];
        };
        ExplainAccessResponse: {
            allowed: boolean;
            reason: string;
            /** @description Null when nothing allows it. */
            decidedBy: components["schemas"]["AccessDecision"] | null;
            /** @description The principals that the user holds. */
            principals: string[];
            /** @description How they hold each. */
            held: components["schemas"]["HeldPrincipal"][];
            /** @description What narrows their reads of the table. */
            rules: components["schemas"]["Rule"][];
            /** @description Why those rules refuse every read. */
            conflicts: string[];
            /** @description They get keys to the table's files only with a trusted credential. */
            needsTrust: boolean;
            /** @description Without one they are given a protected copy, whenever that can be served. */
            readsCopy: boolean;
            unguardedFiles: components["schemas"]["UnguardedFiles"];
            groupsUnseen?: components["schemas"]["GroupsUnseen"];
        };
        /** @description Set if groups may give the user roles, and none of their JWTs has listed their groups yet. */
        GroupsUnseen: boolean;
        /** @description How a table's files can be read past its grants and rules. Null if the server guards them. */
        UnguardedFiles: string | null;
        Rights: {
            /** @description How long it would stay in the trash if it were dropped now. */
            trashRetentionSeconds: number;
            owner: string;
            /** @description Those that the caller holds on it. */
            accesses: components["schemas"]["Access"][];
            /** @description The caller may give it a new owner. */
            owns: boolean;
            /** @description The caller may list and change its grants and policies. */
            manages: boolean;
            /** @description The caller is narrowed on this table, and is refused its own keys, history and partitions. */
            needsTrust: boolean;
            /** @description In their place, the caller is given those of a protected copy, whenever that can be served. */
            readsCopy: boolean;
            unguardedFiles: components["schemas"]["UnguardedFiles"];
        };
        HeldPrincipal: {
            principal: string;
            /** @enum {string} */
            through: "self" | "everyone" | "membership" | "group";
            /** @description The identity provider's groups that give it. */
            groups?: string[];
        };
        /** @description A row filter, mask or column grant, which narrows everyone who holds its principal. */
        Rule: {
            /** @enum {string} */
            type: "ROW_FILTER" | "COLUMN_MASKING" | "COLUMN_GRANT" | "MASKING_FUNCTION";
            principal: string;
            rowFilter?: components["schemas"]["RowFilter"];
            columnMask?: components["schemas"]["ColumnMask"];
            columns?: components["schemas"]["PermissionColumns"];
            /** @description The column that a masking function is bound to. */
            column?: string;
            /** @description Set on a column grant that gives no access any more, and still narrows. */
            expired?: boolean;
        };
        /** @enum {string} */
        ReachKind: "grant" | "rule" | "owned";
        ReachEntry: {
            kind: components["schemas"]["ReachKind"];
            catalog: string;
            resource: components["schemas"]["PermissionResource"];
            /** @description The user or role that has the grant or the rule, or is the owner. */
            principal: string;
            inTrash: boolean;
            access?: components["schemas"]["Access"];
            columns?: components["schemas"]["PermissionColumns"];
            expireTime?: string;
            expired?: boolean;
            rule?: components["schemas"]["Rule"];
            /** @description The user or role that was asked about holds GRANT on this rule's table, so can read past it. */
            mayLift?: boolean;
            /** @description Set on a rule that they cannot lift, if its table has protected copies turned on. */
            readsCopy?: boolean;
        };
        ListReachResponse: {
            held: components["schemas"]["HeldPrincipal"][];
            /** @description Holds the role admin, and so reaches everything. */
            admin: boolean;
            privileges: components["schemas"]["Privilege"][];
            groupsUnseen?: components["schemas"]["GroupsUnseen"];
            entries: components["schemas"]["ReachEntry"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        ObjectSetup: {
            resource: components["schemas"]["PermissionResource"];
            owner: components["schemas"]["Principal"];
            createdBy: string;
            protected: boolean;
            /** @description It holds nothing, not even in the trash. A catalog may hold an empty `default`. */
            isEmpty?: boolean;
            /** @description False for a catalog whose warehouse the server chose. */
            hasOwnWarehouse?: boolean;
            /** @description Of a database. */
            options?: components["schemas"]["Options"];
            grants: components["schemas"]["PermissionAssignment"][];
            policies: components["schemas"]["Policy"][];
            maintenance?: components["schemas"]["MaintenanceSettings"];
            copies?: components["schemas"]["CopySettings"];
            icebergMaxAgeSeconds?: number;
        };
        ListObjectSetupsResponse: {
            objects: components["schemas"]["ObjectSetup"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        SetupCheck: {
            /** @constant */
            check: "name";
            /** @enum {string} */
            of: "catalog" | "database" | "engine" | "webhook";
            name: string;
        } | {
            /** @constant */
            check: "access";
            type: components["schemas"]["ResourceType"];
            access: components["schemas"]["Access"];
        } | {
            /** @constant */
            check: "location";
            location: string;
        } | {
            /** @constant */
            check: "catalogLocations";
            catalog: string;
            isNew: boolean;
            warehouse?: string;
            allowedLocations: string[];
        } | {
            /** @constant */
            check: "tableOptions";
            options: components["schemas"]["Options"];
        } | {
            /** @constant */
            check: "storage";
            storage: components["schemas"]["StorageSettings"];
        } | {
            /** @constant */
            check: "storageSecret";
            catalog: components["schemas"]["Name"];
            /** @description Such as `credentials.password`. */
            field: string;
            secret: string;
        } | {
            /** @constant */
            check: "engineUrl";
            kind: components["schemas"]["EngineKind"];
            url: string;
        } | {
            /** @constant */
            check: "catalogUri";
            url: string;
        } | {
            /** @constant */
            check: "token";
            /** @enum {string} */
            of: "engine" | "webhook";
            name: components["schemas"]["Name"];
            secret: string;
        } | {
            /** @constant */
            check: "webhook";
            webhook: components["schemas"]["SaveWebhookRequest"];
        } | {
            /** @constant */
            check: "maintenance";
            settings: components["schemas"]["MaintenanceSettings"];
        } | {
            /** @constant */
            check: "table";
            catalog: components["schemas"]["Name"];
            database: components["schemas"]["Name"];
            table: components["schemas"]["Name"];
            /** @enum {string} */
            setting: "maintenance" | "copies" | "icebergMaxAge";
        };
        CheckSetupRequest: {
            checks: components["schemas"]["SetupCheck"][];
        };
        SetupVerdict: {
            refusal?: string;
            /** @description A location or an address as it would be stored. */
            stored?: string;
            /** @description The secret is the stored one. */
            isCurrent?: boolean;
        };
        CheckSetupResponse: {
            /** @description One for each check. */
            verdicts: components["schemas"]["SetupVerdict"][];
        };
        AccessChange: {
            /** @constant */
            operation: "createUser";
            name: components["schemas"]["PrincipalName"];
        } | {
            /** @constant */
            operation: "alterUser";
            name: components["schemas"]["PrincipalName"];
            disabled: boolean;
        } | {
            /** @constant */
            operation: "dropUser";
            name: components["schemas"]["PrincipalName"];
        } | {
            /** @constant */
            operation: "createRole";
            name: components["schemas"]["PrincipalName"];
        } | {
            /** @constant */
            operation: "alterRole";
            name: components["schemas"]["PrincipalName"];
            privileges: components["schemas"]["Privilege"][];
        } | {
            /** @constant */
            operation: "dropRole";
            name: components["schemas"]["PrincipalName"];
        } | {
            /** @constant */
            operation: "addRoleMember";
            name: components["schemas"]["PrincipalName"];
            user: components["schemas"]["PrincipalName"];
        } | {
            /** @constant */
            operation: "removeRoleMember";
            name: components["schemas"]["PrincipalName"];
            user: components["schemas"]["PrincipalName"];
        } | {
            /** @constant */
            operation: "setOwner";
            catalog: components["schemas"]["Name"];
            resource: components["schemas"]["PermissionResource"];
            owner: components["schemas"]["Principal"];
        } | {
            /** @constant */
            operation: "setProtection";
            catalog: components["schemas"]["Name"];
            resource: components["schemas"]["PermissionResource"];
            protected: boolean;
        } | {
            /** @constant */
            operation: "grantPermission";
            catalog: components["schemas"]["Name"];
            resource: components["schemas"]["PermissionResource"];
            access: components["schemas"]["Access"];
            principal: components["schemas"]["Principal"];
            columns?: components["schemas"]["PermissionColumns"];
            expireTime?: string;
        } | {
            /** @constant */
            operation: "revokePermission";
            catalog: components["schemas"]["Name"];
            resource: components["schemas"]["PermissionResource"];
            access: components["schemas"]["Access"];
            principal: components["schemas"]["Principal"];
        } | {
            /** @constant */
            operation: "createPolicy";
            catalog: components["schemas"]["Name"];
            resource: components["schemas"]["PermissionResource"];
            principal: components["schemas"]["Principal"];
            /** @description The masked column. Absent for a row filter. */
            column?: string;
            rule: string;
        } | {
            /** @constant */
            operation: "replacePolicy";
            catalog: components["schemas"]["Name"];
            resource: components["schemas"]["PermissionResource"];
            principal: components["schemas"]["Principal"];
            /** @description The masked column. Absent for a row filter. */
            column?: string;
            rule: string;
            replaces: string;
        } | {
            /** @constant */
            operation: "dropPolicy";
            catalog: components["schemas"]["Name"];
            resource: components["schemas"]["PermissionResource"];
            principal: components["schemas"]["Principal"];
            /** @description The masked column. Absent for a row filter. */
            column?: string;
        };
        ChangeAccessRequest: {
            changes: components["schemas"]["AccessChange"][];
            /** @description Gives the same answer and keeps nothing. */
            dryRun?: boolean;
        };
        ChangeAccessResponse: {
            refusals: {
                /** @description The change's place in the request, from 0. */
                index: number;
                message: string;
            }[];
            /** @description The places of the rules that are stored just so. */
            unchanged: number[];
        };
        NarrowedReader: {
            catalog: string;
            database: string;
            table: string;
            /** @description A user, or a role that the identity provider's groups give. */
            reader: string;
            rules: components["schemas"]["Rule"][];
            /** @description They are given a protected copy, whenever that can be served, and need trust only to write. */
            readsCopy: boolean;
            /** @description The user's live tokens and access keys that are trusted. */
            trustedCredentials: number;
            untrustedCredentials: number;
        };
        ListNarrowedReadersResponse: {
            readers: components["schemas"]["NarrowedReader"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        RepairStatisticsRequest: Record<string, never>;
        ListTrashResponse: {
            entries: components["schemas"]["TrashEntry"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        RestoreFromTrashRequest: {
            /** @description Another name, if its own is taken. */
            name?: components["schemas"]["Name"];
            /** @description Another database to restore it into. */
            database?: components["schemas"]["Name"];
        };
        GetCallerResponse: {
            name: string;
            roles: string[];
            admin: boolean;
            privileges: components["schemas"]["Privilege"][];
            trusted: components["schemas"]["Trusted"];
        };
        ListUsersResponse: {
            users: components["schemas"]["User"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        CreateUserRequest: {
            name: components["schemas"]["PrincipalName"];
        };
        ListTokensResponse: {
            tokens: components["schemas"]["Token"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        CreateTokenRequest: {
            description?: string | null;
            /** @description It never expires when unset. */
            expiresAt?: components["schemas"]["Time"] | null;
            trusted?: components["schemas"]["Trusted"];
        };
        CreateTokenResponse: {
            trusted: components["schemas"]["Trusted"];
            id: string;
            description: string | null;
            createdAt: components["schemas"]["Time"];
            expiresAt: components["schemas"]["Time"] | null;
            /** @description Shown only here. */
            token: string;
        };
        ListAccessKeysResponse: {
            accessKeys: components["schemas"]["AccessKey"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        CreateAccessKeyRequest: {
            trusted?: components["schemas"]["Trusted"];
            description?: string | null;
        };
        CreateAccessKeyResponse: {
            trusted: components["schemas"]["Trusted"];
            accessKeyId: string;
            /** @description Shown only here. */
            secretAccessKey: string;
            description: string | null;
            createdAt: components["schemas"]["Time"];
        };
        ListRolesResponse: {
            roles: components["schemas"]["Role"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        CreateRoleRequest: {
            name: components["schemas"]["PrincipalName"];
            privileges?: components["schemas"]["Privilege"][];
        };
        ListRoleMembersResponse: {
            members: string[];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        ListAuditEntriesResponse: {
            entries: components["schemas"]["AuditEntry"][];
            /** @description Where to continue. Null if there is no position yet. */
            cursor: string | null;
            /** @description The page is full, by its count or its bytes, so more entries may follow. */
            more: boolean;
        };
        ImportWarehouseRequest: {
            /** @description The directory that holds the `NAME.db` directories. */
            warehouse: string;
            /** @description Read and report, but change nothing. */
            dryRun?: boolean;
            pageToken?: string;
        };
        /** @enum {string} */
        ImportOutcome: "imported" | "importable" | "present" | "skipped";
        ImportedTable: {
            database: string;
            table: string;
            location: string;
            outcome: components["schemas"]["ImportOutcome"];
            /** @description Why it was skipped. */
            reason?: string;
            /** @description What to know about one that was not skipped. */
            note?: string;
        };
        ImportWarehouseResponse: {
            tables: components["schemas"]["ImportedTable"][];
            /** @description On the first page, what directories alone cannot bring over. */
            notes: string[];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        ListedDatabase: {
            name: string;
            /** @description Its properties and `comment`. `location` and `owner` are kept as `metastore.location` and `metastore.owner`. A database that exists gets those that it lacks. */
            options?: components["schemas"]["Options"];
        };
        ListedTable: {
            database: string;
            name: string;
            location: string;
            /** @description A drop used to keep its files, so it is protected from drop. By default, true if its schema has the option `path` or `external`. */
            external?: boolean;
        };
        ImportListingRequest: {
            databases?: components["schemas"]["ListedDatabase"][];
            tables?: components["schemas"]["ListedTable"][];
            /** @description Read and report, but change nothing. */
            dryRun?: boolean;
        };
        ImportedDatabase: {
            database: string;
            outcome: components["schemas"]["ImportOutcome"];
            /** @description Why it was skipped. */
            reason?: string;
            /** @description What to know about one that was not skipped. */
            note?: string;
        };
        ImportListingResponse: {
            databases: components["schemas"]["ImportedDatabase"][];
            tables: components["schemas"]["ImportedTable"][];
        };
        Warehouse: {
            catalog: string;
            location: string;
            /**
             * @description `owned`: this deployment's. `foreign`: another deployment's. `unclaimed`: it has no owner's mark, and may be another's. `missing`: its files are not there. `unreachable`: its storage failed.
             * @enum {string}
             */
            state: "owned" | "foreign" | "unclaimed" | "missing" | "unreachable";
            /** @description What the state means here, and the way out. */
            detail: string;
            /** @description The id of the deployment that its mark names. */
            owner?: string;
            /** @description The owner's last heartbeat there. */
            ownerSeenAt?: components["schemas"]["Time"];
            /** @description Set if a note there says that the catalog has moved to this place, unknown to this database. */
            movedTo?: string;
        };
        ListWarehousesResponse: {
            /** @description This deployment's id. A restored or copied database gets a new one. */
            deployment: string;
            warehouses: components["schemas"]["Warehouse"][];
        };
        TakeOverWarehouseRequest: {
            /** @description By default, the one where the catalog puts new tables. */
            warehouse?: string;
            /** @description Also if its owner seems to be running, or if its files are missing. */
            force?: boolean;
        };
        MoveWarehouseRequest: {
            /** @description The copy: the directory that holds the `NAME.db` directories. */
            to: string;
            /** @description One of the catalog's warehouses. By default, the one for new tables. */
            from?: string;
            /** @description Settings that reach the copy. They replace the catalog's when it moves. */
            storage?: components["schemas"]["StorageSettings"];
            /** @description Check and report, but change nothing. */
            dryRun?: boolean;
            pageToken?: string;
        };
        MoveProblem: {
            table: string;
            /** @description Relative to the table's directory. Empty if it is about the whole table. */
            file: string;
            detail: string;
        };
        MoveWarehouseResponse: {
            from: string;
            to: string;
            /** @description How many tables this call checked. */
            checked: number;
            problems: components["schemas"]["MoveProblem"][];
            moved: boolean;
            /** @description On the last page of a sound copy: who owns it, and what stays behind. */
            notes: string[];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        RunDoctorRequest: {
            catalog?: components["schemas"]["Name"];
            database?: components["schemas"]["Name"];
            table?: components["schemas"]["Name"];
            /** @description Also compare the statistics with the manifests. */
            statistics?: boolean;
            repair?: boolean;
            /** @description Give up the files that are missing, and carry on from what storage still holds. */
            acceptLoss?: boolean;
            pageToken?: string;
        };
        Finding: {
            catalog: string;
            /** @description A table's name with its branch, or a directory. */
            subject: string;
            /** @enum {string} */
            problem: "unfinishedChange" | "branchesDiffer" | "headDiffers" | "schemaDiffers" | "wrongHint" | "snapshotGap" | "wrongStatistics" | "missingFiles" | "unreadable" | "unknownTable" | "missingManifests" | "unpinnedBranch" | "unprovenDrop" | "blockedPurge" | "consumerAhead" | "movedWarehouse" | "nameClash" | "optionOutsideKeys" | "damagedFile" | "damagedCopy" | "strayCopy";
            detail: string;
            repaired: boolean;
            /** @description Set if `acceptLoss` would settle it. These fields narrow a request to the table. */
            lossIn?: {
                database: string;
                table: string;
            };
        };
        RunDoctorResponse: {
            /** @description How many tables this call checked. */
            checked: number;
            findings: components["schemas"]["Finding"][];
            /** @description This deployment does not own all of its warehouses. */
            purgePaused: boolean;
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        /**
         * @description `unknown`: it is yet to be checked, or a check could not see all that it needs.
         * @enum {string}
         */
        HealthStatus: "critical" | "warning" | "unknown" | "healthy";
        /** @enum {string} */
        HealthFindingKind: "missingFiles" | "maintenanceFailing" | "copiesBlocked" | "copyTooOld" | "copyFailing" | "readersWithoutCopy" | "consumerAhead" | "stalledConsumer" | "commitsStopped" | "icebergLag" | "uncompactedRows" | "smallFiles" | "skewedPartition" | "snapshotsPilingUp" | "manyManifests" | "expiredPartitions" | "expiredTags" | "notChecked";
        HealthFinding: {
            kind: components["schemas"]["HealthFindingKind"];
            /** @enum {string} */
            severity: "critical" | "warning" | "unknown";
            title: string;
            /** @description The figures that raised it. */
            detail: string;
            advice: string;
            /** @description A job of this task mends it. */
            task?: components["schemas"]["Task"];
            /** @description The ids of the consumers that it is about. */
            consumers?: string[];
            /** @description A statement that mends it, for each kind of engine. */
            sql?: {
                flink: string;
                spark: string;
            };
        };
        /** @description What is not known is left out. */
        TableFigures: {
            /** Format: int64 */
            fileCount?: number | bigint;
            /** Format: int64 */
            fileSizeInBytes?: number | bigint;
            /** Format: int64 */
            recordCount?: number | bigint;
            lastCommitAt?: components["schemas"]["Time"];
        };
        TableHealth: {
            database: string;
            table: string;
            branch: string;
            status: components["schemas"]["HealthStatus"];
            /** @description Worst first. */
            findings: components["schemas"]["HealthFinding"][];
            figures: components["schemas"]["TableFigures"];
            checkedAt?: components["schemas"]["Time"];
        };
        /** @description Up to 16 words or qualified names, such as `sales.orders`. Backticks keep spaces and dots in one word. */
        SearchWords: string;
        /** @enum {string} */
        SearchKind: "DATABASE" | "TABLE" | "VIEW" | "SEMANTIC_VIEW" | "FUNCTION";
        SearchMatch: {
            /**
             * @description `database` is the name of the object's database, and `definition` a semantic view's model.
             * @enum {string}
             */
            in: "name" | "database" | "column" | "label" | "comment" | "definition";
            /** @description The path of the column whose comment or label it is. */
            column?: string;
            /** @description A name, a column's path, a label as `key=value`, or the part of a long text that matched. */
            text: string;
        };
        SearchResult: {
            kind: components["schemas"]["SearchKind"];
            /** @description For a database, its own name. */
            database: string;
            name: string;
            /** @description The start of the object's comment. */
            comment?: string;
            matches: components["schemas"]["SearchMatch"][];
            /** @description How many further texts of the object matched. */
            moreMatches: number;
        };
        SearchResponse: {
            results: components["schemas"]["SearchResult"][];
            /** @description The results on all pages; 0 with an empty page. */
            total: number;
            /** @description False while the index is still being made, as after an upgrade. Results may then be missing. */
            complete: boolean;
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        ListHealthResponse: {
            tables: components["schemas"]["TableHealth"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        /** @description Only a Paimon table has health. A narrowed caller gets no figures, and `unknown`. */
        TableSummary: {
            name: string;
            owner: string;
            comment?: string;
            hasPrimaryKey: boolean;
            /** @description The table's `type` option. */
            type: string;
            figures: components["schemas"]["TableFigures"];
            health?: components["schemas"]["HealthStatus"];
        };
        ListTableSummariesResponse: {
            tables: components["schemas"]["TableSummary"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        /**
         * @description Why a table's files cannot be read exactly without Paimon.
         * @enum {string}
         */
        IcebergReason: "notPaimon" | "tableOption" | "columnType" | "fileFormat" | "externalFiles" | "typeChange" | "notCompacted" | "tooOld" | "ambiguousName" | "foreignFieldIds" | "fileLayout" | "millisecondTimestamps" | "notWritable" | "tooLarge";
        RowCount: {
            /** @description The latest snapshot, or 0. */
            snapshotId: number;
            /**
             * Format: int64
             * @description Absent if only a read of the data could tell.
             */
            rows?: number | bigint;
        };
        IcebergStatus: {
            readable: boolean;
            reason?: components["schemas"]["IcebergReason"];
            /** @description The cause and the way out, if it is not readable. */
            message?: string;
            /** @description The Paimon snapshot that is served. */
            snapshotId?: number;
            /** @description Since the first commit that this snapshot lacks, if it lacks one. */
            ageSeconds?: number;
            maxAgeSeconds?: number;
            /** @description A maximum age can matter for this table. */
            mayLag: boolean;
            /** @description Timestamps of precision 0 to 3. With any, only readers that are known to get them right are served. */
            millisecondColumns: string[];
            /** @description Files whose footers are left for the first load to check. */
            uncheckedFiles: number;
        };
        IcebergMaxAge: {
            /** @description At most 365 days. */
            seconds: number;
        };
        /**
         * @description What ended a preview before the table's last row.
         * @enum {string}
         */
        PreviewBound: "rows" | "replySize" | "bytesRead" | "bytesDecoded" | "memory" | "time";
        TablePreview: {
            columns: components["schemas"]["StoredField"][];
            /** @description Each has a value for each column. A value is null, a boolean, an array or text. Numbers are text, binary is `0x` and hexadecimal digits, and a timestamp with a time zone is in UTC and ends in `Z`. A `ROW` is the array of its fields' values, and a `MAP` or `MULTISET` an array of `[key, value]`. */
            rows: unknown[][];
            /** @description The values in which a text, a binary value or a collection has lost its end. Both count from 0. */
            shortened: {
                row: number;
                column: number;
            }[];
            cutShortBy?: components["schemas"]["PreviewBound"];
            /** @description Absent before the first commit. */
            snapshotId?: number;
            /** @description Since the first commit that this snapshot lacks, if it lacks one. */
            ageSeconds?: number;
        };
        /** @enum {string} */
        Task: "compact" | "compactManifests" | "expirePartitions" | "expireTags" | "expireSnapshots" | "removeOrphans";
        /**
         * @description A task of maintenance, or the refresh of a protected copy, which only the server starts.
         * @enum {string}
         */
        JobTask: "compact" | "compactManifests" | "expirePartitions" | "expireTags" | "expireSnapshots" | "removeOrphans" | "refreshCopy";
        CopySettings: {
            /** @description A copy that has lacked a change of its table for longer is not served. At most 365 days. */
            maxAgeSeconds: number;
            /** @description If absent, the one that it has, that of the table's maintenance policy, or the only one. */
            engine?: components["schemas"]["Name"];
        };
        /**
         * @description Readers are served only a copy that is `current` or `behind`. One is `planned` while copies are off, `failing` if its first refresh has failed, and `overLimit` or `impossible` if it will not be made.
         * @enum {string}
         */
        CopyState: "planned" | "building" | "failing" | "current" | "behind" | "tooOld" | "overLimit" | "impossible";
        /** @description One distinct set of rules that some readers hold, and the copy that they share. */
        ProtectedCopy: {
            /** @description Absent until the server has begun to make it. */
            id?: string;
            state: components["schemas"]["CopyState"];
            /** @description Why it will not be made, or why its last refresh failed. */
            cause?: string;
            /** @description Those whose rules its readers hold. */
            principals: string[];
            readerCount: number;
            /** @description The first 100 users, for administrators and auditors, who alone are told who holds a role. */
            readers?: string[];
            filters: components["schemas"]["RowFilter"][];
            masks: components["schemas"]["ColumnMask"][];
            hiddenColumns: string[];
            /** @description For how long it has lacked a change of the table. 0 if it lacks none. */
            ageSeconds?: number;
            refreshedAt?: components["schemas"]["Time"];
            recordCount?: number;
            fileCount?: number;
            fileSizeInBytes?: number;
        };
        ProtectedCopies: {
            /** @description Absent while copies are off. */
            settings?: components["schemas"]["CopySettings"];
            /** @description Why the table can have no copies now. */
            obstacle?: string;
            /** @description How many copies a table may have. */
            limit: number;
            /** @description The size of the table's current files, if it is known. */
            sourceBytes?: number;
            copies: components["schemas"]["ProtectedCopy"][];
        };
        /** @description Jobs start only between these times of day. It may span midnight. */
        MaintenanceWindow: {
            start: string;
            end: string;
            /** @description An IANA name. UTC if absent. */
            timeZone?: string;
        };
        MaintenanceSettings: {
            tasks: components["schemas"]["Task"][];
            /** @description It may be left out while there is only one. */
            engine?: components["schemas"]["Name"];
            window?: components["schemas"]["MaintenanceWindow"];
            /** @description How many of its jobs run at once. 2 if absent. */
            maxJobs?: number;
            /** @description How old an orphan must be. 3 if absent. */
            orphanDays?: number;
        };
        /** @description Without `database` it is the catalog's, and without `table` a database's. */
        MaintenancePolicy: {
            database?: string;
            table?: string;
            tasks: components["schemas"]["Task"][];
            engine?: string;
            window?: components["schemas"]["MaintenanceWindow"];
            maxJobs: number;
            orphanDays: number;
            updatedAt: components["schemas"]["Time"];
            updatedBy: string;
        };
        GetMaintenancePolicyResponse: {
            /** @description The caller may set or remove the policy there. */
            mayChange: boolean;
            /** @description Its own, or the nearest above it. */
            policy?: components["schemas"]["MaintenancePolicy"];
        };
        ListMaintenancePoliciesResponse: {
            policies: components["schemas"]["MaintenancePolicy"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        PlannedTask: {
            database: string;
            table: string;
            branch: string;
            task: components["schemas"]["Task"];
            /** @description What there is to do. */
            detail: string;
            /** @description Why the policy would not do it. */
            leftAlone?: string;
        };
        PreviewMaintenanceResponse: {
            tasks: components["schemas"]["PlannedTask"][];
            /** @description How many tables are yet to be checked, or have files missing. */
            unchecked: number;
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        /** @enum {string} */
        JobState: "queued" | "running" | "succeeded" | "failed" | "cancelled";
        /** @description The table as a job found it or left it. What is not known is left out. */
        JobFigures: {
            /** Format: int64 */
            fileCount?: number | bigint;
            /** Format: int64 */
            fileSizeInBytes?: number | bigint;
            snapshotCount?: number;
        };
        Job: {
            id: string;
            database: string;
            table: string;
            branch: string;
            task: components["schemas"]["JobTask"];
            /** @description The protected copy that it refreshes. */
            copyId?: string;
            state: components["schemas"]["JobState"];
            engine?: string;
            /** @description A user, or `system:lakeward` for a policy or a copy. */
            requestedBy: string;
            attempts: number;
            /** @description Why it waits, failed or was cancelled. */
            cause?: string;
            /** @description What it is doing, or did. */
            summary?: string;
            before?: components["schemas"]["JobFigures"];
            after?: components["schemas"]["JobFigures"];
            createdAt: components["schemas"]["Time"];
            startedAt?: components["schemas"]["Time"];
            endedAt?: components["schemas"]["Time"];
            retryAt?: components["schemas"]["Time"];
        };
        StartJobRequest: {
            task: components["schemas"]["Task"];
            /** @description By default the policy's, or the only one. */
            engine?: components["schemas"]["Name"];
        };
        ListJobsResponse: {
            jobs: components["schemas"]["Job"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        /** @enum {string} */
        EventType: "database.created" | "database.altered" | "database.dropped" | "database.restored" | "table.created" | "table.altered" | "table.renamed" | "table.dropped" | "table.restored" | "table.committed" | "table.rolledBack" | "table.fastForwarded" | "branch.created" | "branch.renamed" | "branch.dropped" | "tag.created" | "tag.deleted" | "partition.added" | "partition.dropped" | "partition.done" | "view.created" | "view.altered" | "view.renamed" | "view.dropped" | "view.restored" | "function.created" | "function.altered" | "function.renamed" | "function.dropped" | "function.restored" | "label.set" | "label.removed" | "health.found" | "health.cleared" | "job.started" | "job.succeeded" | "job.failed" | "job.cancelled" | "webhook.test";
        /** @description One difference between two definitions. In an event, long values are cut and secret ones left out. */
        DefinitionChange: {
            /** @enum {string} */
            kind: "columnAdded" | "columnDropped" | "columnRenamed" | "columnRetyped" | "columnCommentChanged" | "columnDefaultChanged" | "columnsReordered" | "primaryKeyChanged" | "partitionKeysChanged" | "commentChanged" | "optionSet" | "optionRemoved" | "definitionChanged";
            /** @description The column's path, joined by dots, after the change if it still exists. */
            column?: string;
            option?: string;
            from?: string;
            to?: string;
        };
        EventPartition: {
            /** @description As Paimon spells it, such as `day=20514`. */
            name: string;
            /** @description As people write them, such as `2026-03-02`. */
            values: {
                [key: string]: string | null;
            };
            /**
             * Format: int64
             * @description In a commit.
             */
            recordChange?: number | bigint;
        };
        /** @description Which of the optional fields an event has depends on its type. */
        EventData: {
            catalog?: string;
            database?: string;
            /** @description The table, view or function, as it was called then. */
            name?: string;
            /** @description It stays the same through a rename. */
            objectId?: string;
            /** @description A user, or `system:lakeward`. */
            actor?: string;
            branch?: string;
            /** @description The name after a rename. */
            to?: components["schemas"]["Identifier"];
            /** @description The branch's name after a rename. */
            toBranch?: string;
            /** @description The source of a fast-forward. */
            fromBranch?: string;
            /** Format: int64 */
            snapshotId?: number | bigint;
            /**
             * Format: int64
             * @description The head before it was moved.
             */
            formerSnapshotId?: number | bigint;
            /** @description `APPEND`, `COMPACT`, `OVERWRITE` or `ANALYZE`. */
            commitKind?: string;
            /**
             * Format: int64
             * @description Records added less records removed. With a primary key, each version of a row is a record.
             */
            recordChange?: number | bigint;
            /** @description The first 100. */
            partitions?: components["schemas"]["EventPartition"][];
            partitionCount?: number;
            partition?: components["schemas"]["EventPartition"];
            /** Format: int64 */
            schemaId?: number | bigint;
            /** @description The first 100. */
            changes?: components["schemas"]["DefinitionChange"][];
            changeCount?: number;
            /** @description The change went past the server and was found on storage. */
            fromStorage?: boolean;
            tag?: string;
            /** @description The label's key. */
            label?: string;
            /** @description The column that has the label. */
            column?: string;
            finding?: components["schemas"]["HealthFinding"];
            findingKind?: components["schemas"]["HealthFindingKind"];
            jobId?: string;
            task?: components["schemas"]["JobTask"];
            attempt?: number;
            summary?: string;
            cause?: string;
            /** @description The caller is narrowed on the table, or may not read it where it went. */
            withheld?: boolean;
        };
        /** @description A CloudEvent in its JSON format. A webhook is sent the same. */
        CatalogEvent: {
            /** @enum {string} */
            specversion: "1.0";
            /** @description The same in every delivery of this event. */
            id: string;
            /** @description `/catalogs/NAME`. */
            source: string;
            type: components["schemas"]["EventType"];
            /** @description `DATABASE` or `DATABASE.NAME`. */
            subject?: string;
            /** @description RFC 3339. */
            time: string;
            /** @enum {string} */
            datacontenttype: "application/json";
            data: components["schemas"]["EventData"];
        };
        ListEventsResponse: {
            events: components["schemas"]["CatalogEvent"][];
            /** @description Where to continue. */
            cursor: string;
            /** @description The end has not been reached, even if this page is short or empty. */
            more: boolean;
        };
        /** @description An event must pass each part that is given. With `databases` and `tables`, either will do. */
        WebhookFilter: {
            catalog?: components["schemas"]["Name"];
            databases?: components["schemas"]["Name"][];
            /** @description Each is `DATABASE.NAME`, or the start of that and `*`. */
            tables?: string[];
            /** @description Each is a type, or a group such as `job.*`. */
            types?: string[];
        };
        SaveWebhookRequest: {
            url: string;
            filter?: components["schemas"]["WebhookFilter"];
            /** @description `whsec_` and 24 to 64 bytes in base64. If absent, the stored one stays, or one is made. */
            secret?: string;
            /** @description A bearer token, if the receiver wants one. Empty for none. If absent, the stored one stays, unless the address has another origin. */
            token?: string;
        };
        Webhook: {
            name: string;
            url: string;
            filter: components["schemas"]["WebhookFilter"];
            /** @description The first 16 hex digits of the SHA-256 of the secret's text. */
            secretFingerprint?: string;
            hasToken: boolean;
            /**
             * @description Events wait in every state. `stopped` needs an administrator, for the reason in `problem`.
             * @enum {string}
             */
            state: "active" | "failing" | "paused" | "stopped";
            problem?: string;
            /** @description How many deliveries are waiting. */
            pending: number;
            oldestPendingAt?: components["schemas"]["Time"];
            /** @description How many were given up, and have not been replayed. */
            expired: number;
            /** @description The time of the oldest such event. */
            expiredSince?: components["schemas"]["Time"];
            updatedAt: components["schemas"]["Time"];
            updatedBy: string;
        };
        SaveWebhookResponse: {
            webhook: components["schemas"]["Webhook"];
            /** @description Only if the server made it. It is not shown again. */
            secret?: string;
        };
        ListWebhooksResponse: {
            webhooks: components["schemas"]["Webhook"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        ReplayWebhookRequest: {
            since: components["schemas"]["Time"];
        };
        ReplayWebhookResponse: {
            /** @description The time of the first event since then. */
            from?: components["schemas"]["Time"];
            /** @description False if events of that period may have been pruned from the log. */
            complete: boolean;
        };
        DeliveryAttempt: {
            time: components["schemas"]["Time"];
            milliseconds: number;
            /** @description The receiver's HTTP status, if it answered. */
            status?: number;
            /** @description Absent if the receiver took the event. */
            problem?: string;
        };
        Delivery: {
            number: number;
            event: components["schemas"]["CatalogEvent"];
            /** @enum {string} */
            state: "pending" | "delivered" | "skipped";
            queuedAt: components["schemas"]["Time"];
            attempts: number;
            /** @description The latest 10 attempts, newest first. */
            log: components["schemas"]["DeliveryAttempt"][];
            retryAt?: components["schemas"]["Time"];
        };
        ListDeliveriesResponse: {
            deliveries: components["schemas"]["Delivery"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
        /**
         * @description A Flink SQL Gateway or a Spark Connect server.
         * @enum {string}
         */
        EngineKind: "flink" | "spark";
        SaveEngineRequest: {
            kind: components["schemas"]["EngineKind"];
            /** @description `http(s)://HOST:PORT` for Flink, `sc://HOST:PORT` for Spark. */
            url: string;
            /** @description This server's address, as the engine reaches it. */
            catalogUri: string;
            /** @description A bearer token, if the engine wants one. */
            token?: string;
            /** @description How many jobs it runs at once. 2 if absent. */
            maxJobs?: number;
        };
        /** @description Only an administrator is shown its addresses. */
        Engine: {
            name: string;
            kind: components["schemas"]["EngineKind"];
            maxJobs: number;
            url?: string;
            catalogUri?: string;
            hasToken?: boolean;
        };
        ListEnginesResponse: {
            engines: components["schemas"]["Engine"][];
            nextPageToken: components["schemas"]["NextPageToken"];
        };
    };
    responses: {
        /** @description Done. The reply has no body. */
        Done: {
            headers: {
                [name: string]: unknown;
            };
            content?: never;
        };
        /** @description The request is invalid (400), not authenticated (401) or not allowed (403); an object is missing (404) or exists already (409); the body stopped coming (408) or is too large (413); or the server failed (500) or cannot serve it now (503). */
        Error: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ErrorResponse"];
            };
        };
    };
    parameters: {
        /** @description The catalog's `prefix`, from `GET /v1/config`. */
        prefix: components["schemas"]["Name"];
        /** @description The database's name. */
        database: components["schemas"]["Name"];
        /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
        table: string;
        /** @description The table's id. */
        tableId: components["schemas"]["Name"];
        /** @description The branch's name. */
        branch: components["schemas"]["Name"];
        /** @description The tag's name. */
        tag: components["schemas"]["Name"];
        /** @description The view's name. */
        view: components["schemas"]["Name"];
        /** @description The function's name. */
        function: components["schemas"]["Name"];
        /** @description The semantic view's name. */
        semanticView: components["schemas"]["Name"];
        /** @description `EARLIEST`, `LATEST`, a snapshot id or a tag name, tried in that order. */
        snapshotVersion: components["schemas"]["Name"];
        /** @description `EARLIEST`, `LATEST` or a schema id. */
        schemaVersion: components["schemas"]["Name"];
        /** @description The kind of object. */
        entityType: components["schemas"]["EntityType"];
        /** @description The object's qualified name. */
        entityName: components["schemas"]["EntityName"];
        /** @description The label's key. */
        key: components["schemas"]["Name"];
        /** @description The catalog's name. */
        catalog: components["schemas"]["Name"];
        /** @description The dropped object's id. */
        trashId: components["schemas"]["Name"];
        /** @description Only this database. */
        inDatabase: components["schemas"]["Name"];
        /** @description Only this table of `database`. */
        ofTable: components["schemas"]["Name"];
        /** @description The job's id. */
        jobId: components["schemas"]["Name"];
        /** @description The engine's name. */
        engineName: components["schemas"]["Name"];
        /** @description The webhook's name. */
        webhookName: components["schemas"]["Name"];
        /** @description The delivery's number. */
        deliveryNumber: string;
        /** @description The user's name. */
        userName: components["schemas"]["Name"];
        /** @description The role's name. */
        roleName: components["schemas"]["Name"];
        /** @description The member's user name. */
        user: components["schemas"]["Name"];
        /** @description The token's id. */
        tokenId: components["schemas"]["Name"];
        /** @description The access key's id. */
        accessKeyId: components["schemas"]["Name"];
        /** @description The principal who gets what the dropped one owns. `role:admin` when unset. */
        successor: components["schemas"]["Principal"];
        /** @description Keeps the entries of this kind. */
        reachKind: components["schemas"]["ReachKind"];
        /** @description Leaves out what comes through roles. */
        directOnly: boolean;
        /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
        maxResults: number;
        /** @description The most items in a page. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
        strictMaxResults: number;
        /** @description The `nextPageToken` of the page before. */
        pageToken: string;
        /** @description Lakeward's own. Keeps the names that hold each of these words, in any letter case, as a search does. */
        nameFilter: components["schemas"]["SearchWords"];
        /** @description Keeps the databases whose name matches. */
        databaseNamePattern: components["schemas"]["NamePattern"];
        /** @description Keeps the tables whose name matches. */
        tableNamePattern: components["schemas"]["NamePattern"];
        /** @description Keeps the views whose name matches. */
        viewNamePattern: components["schemas"]["NamePattern"];
        /** @description Keeps the functions whose name matches. */
        functionNamePattern: components["schemas"]["NamePattern"];
        /** @description Keeps the tables with this `type` option. `table` also matches those that have none. */
        tableType: string;
    };
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type ErrorResponse = components['schemas']['ErrorResponse'];
export type Name = components['schemas']['Name'];
export type NamePattern = components['schemas']['NamePattern'];
export type Time = components['schemas']['Time'];
export type NextPageToken = components['schemas']['NextPageToken'];
export type Options = components['schemas']['Options'];
export type OptionValue = components['schemas']['OptionValue'];
export type OptionsInput = components['schemas']['OptionsInput'];
export type Identifier = components['schemas']['Identifier'];
export type Rename = components['schemas']['Rename'];
export type Database = components['schemas']['Database'];
export type DataType = components['schemas']['DataType'];
export type DataField = components['schemas']['DataField'];
export type StoredField = components['schemas']['StoredField'];
export type Schema = components['schemas']['Schema'];
export type StoredSchema = components['schemas']['StoredSchema'];
export type TableSchema = components['schemas']['TableSchema'];
export type FieldPath = components['schemas']['FieldPath'];
export type Move = components['schemas']['Move'];
export type SchemaChange = components['schemas']['SchemaChange'];
export type Table = components['schemas']['Table'];
export type Snapshot = components['schemas']['Snapshot'];
export type TableStatistics = components['schemas']['TableStatistics'];
export type TableSnapshot = components['schemas']['TableSnapshot'];
export type Instant = components['schemas']['Instant'];
export type CommitLockHolder = components['schemas']['CommitLockHolder'];
export type CommitLock = components['schemas']['CommitLock'];
export type Tag = components['schemas']['Tag'];
export type Consumer = components['schemas']['Consumer'];
export type PartitionSpec = components['schemas']['PartitionSpec'];
export type PartitionStatistics = components['schemas']['PartitionStatistics'];
export type Partition = components['schemas']['Partition'];
export type ViewSchema = components['schemas']['ViewSchema'];
export type StoredViewSchema = components['schemas']['StoredViewSchema'];
export type View = components['schemas']['View'];
export type ViewChange = components['schemas']['ViewChange'];
export type FunctionResource = components['schemas']['FunctionResource'];
export type FunctionDefinition = components['schemas']['FunctionDefinition'];
export type CatalogFunction = components['schemas']['CatalogFunction'];
export type FunctionChange = components['schemas']['FunctionChange'];
export type SemanticViewDefinition = components['schemas']['SemanticViewDefinition'];
export type SemanticView = components['schemas']['SemanticView'];
export type EntityType = components['schemas']['EntityType'];
export type EntityName = components['schemas']['EntityName'];
export type LabelKey = components['schemas']['LabelKey'];
export type Label = components['schemas']['Label'];
export type Principal = components['schemas']['Principal'];
export type Access = components['schemas']['Access'];
export type ResourceType = components['schemas']['ResourceType'];
export type PermissionResource = components['schemas']['PermissionResource'];
export type PermissionColumns = components['schemas']['PermissionColumns'];
export type PermissionAssignment = components['schemas']['PermissionAssignment'];
export type PolicyType = components['schemas']['PolicyType'];
export type RowFilter = components['schemas']['RowFilter'];
export type ColumnMask = components['schemas']['ColumnMask'];
export type Policy = components['schemas']['Policy'];
export type GetConfigResponse = components['schemas']['GetConfigResponse'];
export type ListDatabasesResponse = components['schemas']['ListDatabasesResponse'];
export type CreateDatabaseRequest = components['schemas']['CreateDatabaseRequest'];
export type AlterDatabaseRequest = components['schemas']['AlterDatabaseRequest'];
export type AlterDatabaseResponse = components['schemas']['AlterDatabaseResponse'];
export type ListTablesResponse = components['schemas']['ListTablesResponse'];
export type ListTableDetailsResponse = components['schemas']['ListTableDetailsResponse'];
export type ListTablesGloballyResponse = components['schemas']['ListTablesGloballyResponse'];
export type CreateTableRequest = components['schemas']['CreateTableRequest'];
export type RegisterTableRequest = components['schemas']['RegisterTableRequest'];
export type AlterTableRequest = components['schemas']['AlterTableRequest'];
export type RenameTableRequest = components['schemas']['RenameTableRequest'];
export type ReplaceTableRequest = components['schemas']['ReplaceTableRequest'];
export type CommitTableRequest = components['schemas']['CommitTableRequest'];
export type CommitTableResponse = components['schemas']['CommitTableResponse'];
export type GetLatestSnapshotResponse = components['schemas']['GetLatestSnapshotResponse'];
export type GetSnapshotResponse = components['schemas']['GetSnapshotResponse'];
export type ListSnapshotsResponse = components['schemas']['ListSnapshotsResponse'];
export type RollbackTableRequest = components['schemas']['RollbackTableRequest'];
export type AcquireCommitLockRequest = components['schemas']['AcquireCommitLockRequest'];
export type RenewCommitLockRequest = components['schemas']['RenewCommitLockRequest'];
export type ReleaseCommitLockRequest = components['schemas']['ReleaseCommitLockRequest'];
export type ListSchemasResponse = components['schemas']['ListSchemasResponse'];
export type GetSchemaResponse = components['schemas']['GetSchemaResponse'];
export type RollbackSchemaRequest = components['schemas']['RollbackSchemaRequest'];
export type ListBranchesResponse = components['schemas']['ListBranchesResponse'];
export type CreateBranchRequest = components['schemas']['CreateBranchRequest'];
export type RenameBranchRequest = components['schemas']['RenameBranchRequest'];
export type ForwardBranchRequest = components['schemas']['ForwardBranchRequest'];
export type MovedConsumer = components['schemas']['MovedConsumer'];
export type SkippingConsumer = components['schemas']['SkippingConsumer'];
export type HistoryChange = components['schemas']['HistoryChange'];
export type TaggedSnapshot = components['schemas']['TaggedSnapshot'];
export type ListTaggedSnapshotsResponse = components['schemas']['ListTaggedSnapshotsResponse'];
export type HistoryPreview = components['schemas']['HistoryPreview'];
export type ListTagsResponse = components['schemas']['ListTagsResponse'];
export type CreateTagRequest = components['schemas']['CreateTagRequest'];
export type ListConsumersResponse = components['schemas']['ListConsumersResponse'];
export type ResetConsumerRequest = components['schemas']['ResetConsumerRequest'];
export type ListPartitionsResponse = components['schemas']['ListPartitionsResponse'];
export type CreatePartitionsRequest = components['schemas']['CreatePartitionsRequest'];
export type CreatePartitionsResponse = components['schemas']['CreatePartitionsResponse'];
export type DropPartitionsRequest = components['schemas']['DropPartitionsRequest'];
export type DropPartitionsResponse = components['schemas']['DropPartitionsResponse'];
export type MarkPartitionsDoneRequest = components['schemas']['MarkPartitionsDoneRequest'];
export type ListPartitionsByNamesRequest = components['schemas']['ListPartitionsByNamesRequest'];
export type ListPartitionsByNamesResponse = components['schemas']['ListPartitionsByNamesResponse'];
export type ListPartitionsByFilterRequest = components['schemas']['ListPartitionsByFilterRequest'];
export type ListPartitionsByFilterResponse = components['schemas']['ListPartitionsByFilterResponse'];
export type ListViewsResponse = components['schemas']['ListViewsResponse'];
export type ListViewDetailsResponse = components['schemas']['ListViewDetailsResponse'];
export type ListViewsGloballyResponse = components['schemas']['ListViewsGloballyResponse'];
export type CreateViewRequest = components['schemas']['CreateViewRequest'];
export type AlterViewRequest = components['schemas']['AlterViewRequest'];
export type RenameViewRequest = components['schemas']['RenameViewRequest'];
export type ListFunctionsResponse = components['schemas']['ListFunctionsResponse'];
export type ListFunctionDetailsResponse = components['schemas']['ListFunctionDetailsResponse'];
export type ListFunctionsGloballyResponse = components['schemas']['ListFunctionsGloballyResponse'];
export type CreateFunctionRequest = components['schemas']['CreateFunctionRequest'];
export type AlterFunctionRequest = components['schemas']['AlterFunctionRequest'];
export type ListSemanticViewsResponse = components['schemas']['ListSemanticViewsResponse'];
export type UpsertSemanticViewRequest = components['schemas']['UpsertSemanticViewRequest'];
export type LabelPage = components['schemas']['LabelPage'];
export type GetLabelRequest = components['schemas']['GetLabelRequest'];
export type UpsertLabelRequest = components['schemas']['UpsertLabelRequest'];
export type DeleteLabelRequest = components['schemas']['DeleteLabelRequest'];
export type UpsertLabelByPathRequest = components['schemas']['UpsertLabelByPathRequest'];
export type ListPermissionsResponse = components['schemas']['ListPermissionsResponse'];
export type GrantPermissionRequest = components['schemas']['GrantPermissionRequest'];
export type RevokePermissionRequest = components['schemas']['RevokePermissionRequest'];
export type ListPoliciesResponse = components['schemas']['ListPoliciesResponse'];
export type CreatePolicyRequest = components['schemas']['CreatePolicyRequest'];
export type ReplacePolicyRequest = components['schemas']['ReplacePolicyRequest'];
export type DropPolicyRequest = components['schemas']['DropPolicyRequest'];
export type GetTableTokenResponse = components['schemas']['GetTableTokenResponse'];
export type AuthTableQueryRequest = components['schemas']['AuthTableQueryRequest'];
export type AuthTableQueryResponse = components['schemas']['AuthTableQueryResponse'];
export type StorageCredentials = components['schemas']['StorageCredentials'];
export type StorageVending = components['schemas']['StorageVending'];
export type StorageSettings = components['schemas']['StorageSettings'];
export type HdfsCredentials = components['schemas']['HdfsCredentials'];
export type HdfsSettings = components['schemas']['HdfsSettings'];
export type S3Settings = components['schemas']['S3Settings'];
export type StorageChange = components['schemas']['StorageChange'];
export type HdfsChange = components['schemas']['HdfsChange'];
export type S3Change = components['schemas']['S3Change'];
export type StorageSummary = components['schemas']['StorageSummary'];
export type HdfsSummary = components['schemas']['HdfsSummary'];
export type S3Summary = components['schemas']['S3Summary'];
export type Catalog = components['schemas']['Catalog'];
export type AccessDecision = components['schemas']['AccessDecision'];
export type TrashEntry = components['schemas']['TrashEntry'];
export type PrincipalName = components['schemas']['PrincipalName'];
export type Trusted = components['schemas']['Trusted'];
export type Privilege = components['schemas']['Privilege'];
export type AlterCredentialRequest = components['schemas']['AlterCredentialRequest'];
export type AlterUserRequest = components['schemas']['AlterUserRequest'];
export type AlterRoleRequest = components['schemas']['AlterRoleRequest'];
export type User = components['schemas']['User'];
export type Role = components['schemas']['Role'];
export type Token = components['schemas']['Token'];
export type AccessKey = components['schemas']['AccessKey'];
export type AuditOutcome = components['schemas']['AuditOutcome'];
export type AuditEntry = components['schemas']['AuditEntry'];
export type ListCatalogsResponse = components['schemas']['ListCatalogsResponse'];
export type CreateCatalogRequest = components['schemas']['CreateCatalogRequest'];
export type AlterCatalogRequest = components['schemas']['AlterCatalogRequest'];
export type SetOwnerRequest = components['schemas']['SetOwnerRequest'];
export type SetProtectionRequest = components['schemas']['SetProtectionRequest'];
export type ExplainAccessRequest = components['schemas']['ExplainAccessRequest'];
export type ExplainAccessResponse = components['schemas']['ExplainAccessResponse'];
export type GroupsUnseen = components['schemas']['GroupsUnseen'];
export type UnguardedFiles = components['schemas']['UnguardedFiles'];
export type Rights = components['schemas']['Rights'];
export type HeldPrincipal = components['schemas']['HeldPrincipal'];
export type Rule = components['schemas']['Rule'];
export type ReachKind = components['schemas']['ReachKind'];
export type ReachEntry = components['schemas']['ReachEntry'];
export type ListReachResponse = components['schemas']['ListReachResponse'];
export type ObjectSetup = components['schemas']['ObjectSetup'];
export type ListObjectSetupsResponse = components['schemas']['ListObjectSetupsResponse'];
export type SetupCheck = components['schemas']['SetupCheck'];
export type CheckSetupRequest = components['schemas']['CheckSetupRequest'];
export type SetupVerdict = components['schemas']['SetupVerdict'];
export type CheckSetupResponse = components['schemas']['CheckSetupResponse'];
export type AccessChange = components['schemas']['AccessChange'];
export type ChangeAccessRequest = components['schemas']['ChangeAccessRequest'];
export type ChangeAccessResponse = components['schemas']['ChangeAccessResponse'];
export type NarrowedReader = components['schemas']['NarrowedReader'];
export type ListNarrowedReadersResponse = components['schemas']['ListNarrowedReadersResponse'];
export type RepairStatisticsRequest = components['schemas']['RepairStatisticsRequest'];
export type ListTrashResponse = components['schemas']['ListTrashResponse'];
export type RestoreFromTrashRequest = components['schemas']['RestoreFromTrashRequest'];
export type GetCallerResponse = components['schemas']['GetCallerResponse'];
export type ListUsersResponse = components['schemas']['ListUsersResponse'];
export type CreateUserRequest = components['schemas']['CreateUserRequest'];
export type ListTokensResponse = components['schemas']['ListTokensResponse'];
export type CreateTokenRequest = components['schemas']['CreateTokenRequest'];
export type CreateTokenResponse = components['schemas']['CreateTokenResponse'];
export type ListAccessKeysResponse = components['schemas']['ListAccessKeysResponse'];
export type CreateAccessKeyRequest = components['schemas']['CreateAccessKeyRequest'];
export type CreateAccessKeyResponse = components['schemas']['CreateAccessKeyResponse'];
export type ListRolesResponse = components['schemas']['ListRolesResponse'];
export type CreateRoleRequest = components['schemas']['CreateRoleRequest'];
export type ListRoleMembersResponse = components['schemas']['ListRoleMembersResponse'];
export type ListAuditEntriesResponse = components['schemas']['ListAuditEntriesResponse'];
export type ImportWarehouseRequest = components['schemas']['ImportWarehouseRequest'];
export type ImportOutcome = components['schemas']['ImportOutcome'];
export type ImportedTable = components['schemas']['ImportedTable'];
export type ImportWarehouseResponse = components['schemas']['ImportWarehouseResponse'];
export type ListedDatabase = components['schemas']['ListedDatabase'];
export type ListedTable = components['schemas']['ListedTable'];
export type ImportListingRequest = components['schemas']['ImportListingRequest'];
export type ImportedDatabase = components['schemas']['ImportedDatabase'];
export type ImportListingResponse = components['schemas']['ImportListingResponse'];
export type Warehouse = components['schemas']['Warehouse'];
export type ListWarehousesResponse = components['schemas']['ListWarehousesResponse'];
export type TakeOverWarehouseRequest = components['schemas']['TakeOverWarehouseRequest'];
export type MoveWarehouseRequest = components['schemas']['MoveWarehouseRequest'];
export type MoveProblem = components['schemas']['MoveProblem'];
export type MoveWarehouseResponse = components['schemas']['MoveWarehouseResponse'];
export type RunDoctorRequest = components['schemas']['RunDoctorRequest'];
export type Finding = components['schemas']['Finding'];
export type RunDoctorResponse = components['schemas']['RunDoctorResponse'];
export type HealthStatus = components['schemas']['HealthStatus'];
export type HealthFindingKind = components['schemas']['HealthFindingKind'];
export type HealthFinding = components['schemas']['HealthFinding'];
export type TableFigures = components['schemas']['TableFigures'];
export type TableHealth = components['schemas']['TableHealth'];
export type SearchWords = components['schemas']['SearchWords'];
export type SearchKind = components['schemas']['SearchKind'];
export type SearchMatch = components['schemas']['SearchMatch'];
export type SearchResult = components['schemas']['SearchResult'];
export type SearchResponse = components['schemas']['SearchResponse'];
export type ListHealthResponse = components['schemas']['ListHealthResponse'];
export type TableSummary = components['schemas']['TableSummary'];
export type ListTableSummariesResponse = components['schemas']['ListTableSummariesResponse'];
export type IcebergReason = components['schemas']['IcebergReason'];
export type RowCount = components['schemas']['RowCount'];
export type IcebergStatus = components['schemas']['IcebergStatus'];
export type IcebergMaxAge = components['schemas']['IcebergMaxAge'];
export type PreviewBound = components['schemas']['PreviewBound'];
export type TablePreview = components['schemas']['TablePreview'];
export type Task = components['schemas']['Task'];
export type JobTask = components['schemas']['JobTask'];
export type CopySettings = components['schemas']['CopySettings'];
export type CopyState = components['schemas']['CopyState'];
export type ProtectedCopy = components['schemas']['ProtectedCopy'];
export type ProtectedCopies = components['schemas']['ProtectedCopies'];
export type MaintenanceWindow = components['schemas']['MaintenanceWindow'];
export type MaintenanceSettings = components['schemas']['MaintenanceSettings'];
export type MaintenancePolicy = components['schemas']['MaintenancePolicy'];
export type GetMaintenancePolicyResponse = components['schemas']['GetMaintenancePolicyResponse'];
export type ListMaintenancePoliciesResponse = components['schemas']['ListMaintenancePoliciesResponse'];
export type PlannedTask = components['schemas']['PlannedTask'];
export type PreviewMaintenanceResponse = components['schemas']['PreviewMaintenanceResponse'];
export type JobState = components['schemas']['JobState'];
export type JobFigures = components['schemas']['JobFigures'];
export type Job = components['schemas']['Job'];
export type StartJobRequest = components['schemas']['StartJobRequest'];
export type ListJobsResponse = components['schemas']['ListJobsResponse'];
export type EventType = components['schemas']['EventType'];
export type DefinitionChange = components['schemas']['DefinitionChange'];
export type EventPartition = components['schemas']['EventPartition'];
export type EventData = components['schemas']['EventData'];
export type CatalogEvent = components['schemas']['CatalogEvent'];
export type ListEventsResponse = components['schemas']['ListEventsResponse'];
export type WebhookFilter = components['schemas']['WebhookFilter'];
export type SaveWebhookRequest = components['schemas']['SaveWebhookRequest'];
export type Webhook = components['schemas']['Webhook'];
export type SaveWebhookResponse = components['schemas']['SaveWebhookResponse'];
export type ListWebhooksResponse = components['schemas']['ListWebhooksResponse'];
export type ReplayWebhookRequest = components['schemas']['ReplayWebhookRequest'];
export type ReplayWebhookResponse = components['schemas']['ReplayWebhookResponse'];
export type DeliveryAttempt = components['schemas']['DeliveryAttempt'];
export type Delivery = components['schemas']['Delivery'];
export type ListDeliveriesResponse = components['schemas']['ListDeliveriesResponse'];
export type EngineKind = components['schemas']['EngineKind'];
export type SaveEngineRequest = components['schemas']['SaveEngineRequest'];
export type Engine = components['schemas']['Engine'];
export type ListEnginesResponse = components['schemas']['ListEnginesResponse'];
export type ResponseDone = components['responses']['Done'];
export type ResponseError = components['responses']['Error'];
export type ParameterPrefix = components['parameters']['prefix'];
export type ParameterDatabase = components['parameters']['database'];
export type ParameterTable = components['parameters']['table'];
export type ParameterTableId = components['parameters']['tableId'];
export type ParameterBranch = components['parameters']['branch'];
export type ParameterTag = components['parameters']['tag'];
export type ParameterView = components['parameters']['view'];
export type ParameterFunction = components['parameters']['function'];
export type ParameterSemanticView = components['parameters']['semanticView'];
export type ParameterSnapshotVersion = components['parameters']['snapshotVersion'];
export type ParameterSchemaVersion = components['parameters']['schemaVersion'];
export type ParameterEntityType = components['parameters']['entityType'];
export type ParameterEntityName = components['parameters']['entityName'];
export type ParameterKey = components['parameters']['key'];
export type ParameterCatalog = components['parameters']['catalog'];
export type ParameterTrashId = components['parameters']['trashId'];
export type ParameterInDatabase = components['parameters']['inDatabase'];
export type ParameterOfTable = components['parameters']['ofTable'];
export type ParameterJobId = components['parameters']['jobId'];
export type ParameterEngineName = components['parameters']['engineName'];
export type ParameterWebhookName = components['parameters']['webhookName'];
export type ParameterDeliveryNumber = components['parameters']['deliveryNumber'];
export type ParameterUserName = components['parameters']['userName'];
export type ParameterRoleName = components['parameters']['roleName'];
export type ParameterUser = components['parameters']['user'];
export type ParameterTokenId = components['parameters']['tokenId'];
export type ParameterAccessKeyId = components['parameters']['accessKeyId'];
export type ParameterSuccessor = components['parameters']['successor'];
export type ParameterReachKind = components['parameters']['reachKind'];
export type ParameterDirectOnly = components['parameters']['directOnly'];
export type ParameterMaxResults = components['parameters']['maxResults'];
export type ParameterStrictMaxResults = components['parameters']['strictMaxResults'];
export type ParameterPageToken = components['parameters']['pageToken'];
export type ParameterNameFilter = components['parameters']['nameFilter'];
export type ParameterDatabaseNamePattern = components['parameters']['databaseNamePattern'];
export type ParameterTableNamePattern = components['parameters']['tableNamePattern'];
export type ParameterViewNamePattern = components['parameters']['viewNamePattern'];
export type ParameterFunctionNamePattern = components['parameters']['functionNamePattern'];
export type ParameterTableType = components['parameters']['tableType'];
export type $defs = Record<string, never>;
export interface operations {
    getConfig: {
        parameters: {
            query?: {
                /** @description The catalog's name; `default` when absent. */
                warehouse?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GetConfigResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listDatabases: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
                /** @description Keeps the databases whose name matches. */
                databaseNamePattern?: components["parameters"]["databaseNamePattern"];
                /** @description Lakeward's own. Keeps the names that hold each of these words, in any letter case, as a search does. */
                q?: components["parameters"]["nameFilter"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListDatabasesResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createDatabase: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateDatabaseRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    getDatabase: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Database"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    alterDatabase: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AlterDatabaseRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AlterDatabaseResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    dropDatabase: {
        parameters: {
            query?: {
                /** @description Refuses a database that holds anything. */
                ifEmpty?: boolean;
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listTables: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
                /** @description Keeps the tables whose name matches. */
                tableNamePattern?: components["parameters"]["tableNamePattern"];
                /** @description Keeps the tables with this `type` option. `table` also matches those that have none. */
                tableType?: components["parameters"]["tableType"];
                /** @description Lakeward's own. Keeps the names that hold each of these words, in any letter case, as a search does. */
                q?: components["parameters"]["nameFilter"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListTablesResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createTable: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateTableRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listTableDetails: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
                /** @description Keeps the tables whose name matches. */
                tableNamePattern?: components["parameters"]["tableNamePattern"];
                /** @description Keeps the tables with this `type` option. `table` also matches those that have none. */
                tableType?: components["parameters"]["tableType"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListTableDetailsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listTablesGlobally: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
                /** @description Keeps the databases whose name matches. */
                databaseNamePattern?: components["parameters"]["databaseNamePattern"];
                /** @description Keeps the tables whose name matches. */
                tableNamePattern?: components["parameters"]["tableNamePattern"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListTablesGloballyResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    registerTable: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RegisterTableRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    getTable: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Table"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    alterTable: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AlterTableRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    dropTable: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    getTableById: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The table's id. */
                tableId: components["parameters"]["tableId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Table"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    renameTable: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RenameTableRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    replaceTable: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReplaceTableRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    commitTable: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CommitTableRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CommitTableResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getLatestSnapshot: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GetLatestSnapshotResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getSnapshot: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
                /** @description `EARLIEST`, `LATEST`, a snapshot id or a tag name, tried in that order. */
                version: components["parameters"]["snapshotVersion"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GetSnapshotResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listSnapshots: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListSnapshotsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    rollbackTable: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RollbackTableRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HistoryChange"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    acquireCommitLock: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AcquireCommitLockRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CommitLock"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    renewCommitLock: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RenewCommitLockRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CommitLock"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    releaseCommitLock: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReleaseCommitLockRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listSchemas: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListSchemasResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getSchema: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
                /** @description `EARLIEST`, `LATEST` or a schema id. */
                version: components["parameters"]["schemaVersion"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GetSchemaResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    rollbackSchema: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RollbackSchemaRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listBranches: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListBranchesResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createBranch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateBranchRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    dropBranch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
                /** @description The branch's name. */
                branch: components["parameters"]["branch"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    renameBranch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
                /** @description The branch's name. */
                branch: components["parameters"]["branch"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RenameBranchRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    forwardBranch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
                /** @description The branch's name. */
                branch: components["parameters"]["branch"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ForwardBranchRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HistoryChange"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listTags: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
                /** @description Keeps the tags whose name starts with this. */
                tagNamePrefix?: string;
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListTagsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createTag: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateTagRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    getTag: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
                /** @description The tag's name. */
                tag: components["parameters"]["tag"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tag"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    deleteTag: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
                /** @description The tag's name. */
                tag: components["parameters"]["tag"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listConsumers: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListConsumersResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    resetConsumer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ResetConsumerRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listPartitions: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
                /** @description Matched against names of the form `k1=v1/k2=v2`. */
                partitionNamePattern?: components["schemas"]["NamePattern"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListPartitionsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createPartitions: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreatePartitionsRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatePartitionsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    dropPartitions: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DropPartitionsRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DropPartitionsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    markPartitionsDone: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MarkPartitionsDoneRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listPartitionsByNames: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ListPartitionsByNamesRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListPartitionsByNamesResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listPartitionsByFilter: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ListPartitionsByFilterRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListPartitionsByFilterResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listViews: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
                /** @description Keeps the views whose name matches. */
                viewNamePattern?: components["parameters"]["viewNamePattern"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListViewsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createView: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateViewRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listViewDetails: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
                /** @description Keeps the views whose name matches. */
                viewNamePattern?: components["parameters"]["viewNamePattern"];
                /** @description Lakeward's own. Keeps the names that hold each of these words, in any letter case, as a search does. */
                q?: components["parameters"]["nameFilter"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListViewDetailsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listViewsGlobally: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
                /** @description Keeps the databases whose name matches. */
                databaseNamePattern?: components["parameters"]["databaseNamePattern"];
                /** @description Keeps the views whose name matches. */
                viewNamePattern?: components["parameters"]["viewNamePattern"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListViewsGloballyResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getView: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The view's name. */
                view: components["parameters"]["view"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["View"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    alterView: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The view's name. */
                view: components["parameters"]["view"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AlterViewRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    dropView: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The view's name. */
                view: components["parameters"]["view"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    renameView: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RenameViewRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listFunctions: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
                /** @description Keeps the functions whose name matches. */
                functionNamePattern?: components["parameters"]["functionNamePattern"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListFunctionsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createFunction: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateFunctionRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listFunctionDetails: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
                /** @description Keeps the functions whose name matches. */
                functionNamePattern?: components["parameters"]["functionNamePattern"];
                /** @description Lakeward's own. Keeps the names that hold each of these words, in any letter case, as a search does. */
                q?: components["parameters"]["nameFilter"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListFunctionDetailsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listFunctionsGlobally: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
                /** @description Keeps the databases whose name matches. */
                databaseNamePattern?: components["parameters"]["databaseNamePattern"];
                /** @description Keeps the functions whose name matches. */
                functionNamePattern?: components["parameters"]["functionNamePattern"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListFunctionsGloballyResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getFunction: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The function's name. */
                function: components["parameters"]["function"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CatalogFunction"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    alterFunction: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The function's name. */
                function: components["parameters"]["function"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AlterFunctionRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    dropFunction: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The function's name. */
                function: components["parameters"]["function"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listSemanticViews: {
        parameters: {
            query?: {
                /** @description The most items in a page. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["strictMaxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
                /** @description Lakeward's own. Keeps the names that hold each of these words, in any letter case, as a search does. */
                q?: components["parameters"]["nameFilter"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListSemanticViewsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getSemanticView: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The semantic view's name. */
                semanticView: components["parameters"]["semanticView"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SemanticView"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    upsertSemanticView: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The semantic view's name. */
                semanticView: components["parameters"]["semanticView"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["UpsertSemanticViewRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SemanticView"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    dropSemanticView: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The semantic view's name. */
                semanticView: components["parameters"]["semanticView"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listLabels: {
        parameters: {
            query: {
                /** @description The kind of object. */
                entityType: components["schemas"]["EntityType"];
                /** @description The object's qualified name. */
                entityName: components["schemas"]["EntityName"];
                /** @description The most items in a page. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["strictMaxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LabelPage"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getLabel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GetLabelRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Label"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    upsertLabel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["UpsertLabelRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    deleteLabel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DeleteLabelRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listLabelsByPath: {
        parameters: {
            query?: {
                /** @description The most items in a page. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["strictMaxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The kind of object. */
                entityType: components["parameters"]["entityType"];
                /** @description The object's qualified name. */
                entityName: components["parameters"]["entityName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LabelPage"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getLabelByPath: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The kind of object. */
                entityType: components["parameters"]["entityType"];
                /** @description The object's qualified name. */
                entityName: components["parameters"]["entityName"];
                /** @description The label's key. */
                key: components["parameters"]["key"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Label"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    upsertLabelByPath: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The kind of object. */
                entityType: components["parameters"]["entityType"];
                /** @description The object's qualified name. */
                entityName: components["parameters"]["entityName"];
                /** @description The label's key. */
                key: components["parameters"]["key"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["UpsertLabelByPathRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    deleteLabelByPath: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The kind of object. */
                entityType: components["parameters"]["entityType"];
                /** @description The object's qualified name. */
                entityName: components["parameters"]["entityName"];
                /** @description The label's key. */
                key: components["parameters"]["key"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listPermissions: {
        parameters: {
            query: {
                /** @description The kind of object or scope. */
                resourceType: components["schemas"]["ResourceType"];
                /** @description The database's name, if the type needs it. */
                database?: components["schemas"]["Name"];
                /** @description The table's name, if the type needs it. */
                table?: components["schemas"]["Name"];
                /** @description The view's name, if the type needs it. */
                view?: components["schemas"]["Name"];
                /** @description The function's name, if the type needs it. */
                function?: components["schemas"]["Name"];
                /** @description Keeps this principal's entries. */
                principal?: components["schemas"]["Principal"];
                /** @description Keeps the grants of this access. */
                access?: components["schemas"]["Access"];
                /** @description The most items in a page. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["strictMaxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListPermissionsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    grantPermission: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GrantPermissionRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    revokePermission: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RevokePermissionRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listPolicies: {
        parameters: {
            query?: {
                /** @description Keeps the policies of this type. */
                type?: components["schemas"]["PolicyType"];
                /** @description Keeps this principal's entries. */
                principal?: components["schemas"]["Principal"];
                /** @description Keeps the masks on this column. Needs `type=COLUMN_MASKING`. */
                column?: string;
                /** @description The most items in a page. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["strictMaxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListPoliciesResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createPolicy: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreatePolicyRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    dropPolicy: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DropPolicyRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    getTableToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GetTableTokenResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    authTableQuery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's `prefix`, from `GET /v1/config`. */
                prefix: components["parameters"]["prefix"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AuthTableQueryRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuthTableQueryResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listCatalogs: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListCatalogsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createCatalog: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateCatalogRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Catalog"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getCatalog: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Catalog"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    dropCatalog: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    alterCatalog: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AlterCatalogRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Catalog"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    setOwner: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetOwnerRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    setProtection: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetProtectionRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    explainAccess: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ExplainAccessRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExplainAccessResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getRights: {
        parameters: {
            query: {
                /** @description The kind of object. */
                type: "CATALOG" | "DATABASE" | "TABLE" | "VIEW" | "FUNCTION";
                database?: components["schemas"]["Name"];
                table?: components["schemas"]["Name"];
                view?: components["schemas"]["Name"];
                function?: components["schemas"]["Name"];
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rights"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    replacePolicy: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReplacePolicyRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    repairStatistics: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RepairStatisticsRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableStatistics"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    previewForward: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
                /** @description The branch's name. */
                branch: components["parameters"]["branch"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HistoryPreview"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    previewRollback: {
        parameters: {
            query?: {
                snapshotId?: number | bigint;
                tagName?: string;
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HistoryPreview"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listTaggedSnapshots: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListTaggedSnapshotsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listTrash: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListTrashResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    restoreFromTrash: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The dropped object's id. */
                id: components["parameters"]["trashId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RestoreFromTrashRequest"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    purgeFromTrash: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The dropped object's id. */
                id: components["parameters"]["trashId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    importWarehouse: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ImportWarehouseRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportWarehouseResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    importListing: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ImportListingRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportListingResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    search: {
        parameters: {
            query: {
                q: components["schemas"]["SearchWords"];
                /** @description Only this kind. */
                kind?: components["schemas"]["SearchKind"];
                /** @description Only this database. */
                database?: components["parameters"]["inDatabase"];
                /** @description The page size. Absent or 0 is 25; more than 200 counts as 200. */
                maxResults?: number;
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SearchResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listHealth: {
        parameters: {
            query?: {
                /** @description Only this database. */
                database?: components["parameters"]["inDatabase"];
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListHealthResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listTableSummaries: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
                /** @description Keeps the tables whose name matches. */
                tableNamePattern?: components["parameters"]["tableNamePattern"];
                /** @description Lakeward's own. Keeps the names that hold each of these words, in any letter case, as a search does. */
                q?: components["parameters"]["nameFilter"];
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListTableSummariesResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getTableHealth: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableHealth"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    findPartitions: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
                /** @description Terms that must all match, parted by spaces or slashes, in any letter case. `key=text` matches a value that starts so, `key="text"` that very value, and other text any part of a key or a value. A date is written `2026-03-02`, a time `09:30:00`, and no value `NULL`. */
                q?: string;
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListPartitionsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    countRows: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RowCount"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    previewTable: {
        parameters: {
            query?: {
                /** @description 100 if absent. */
                limit?: number;
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TablePreview"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getIcebergStatus: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IcebergStatus"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    setIcebergMaxAge: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["IcebergMaxAge"];
            };
        };
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    deleteIcebergMaxAge: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    getProtectedCopies: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProtectedCopies"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    setProtectedCopies: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CopySettings"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProtectedCopies"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    deleteProtectedCopies: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listMaintenancePolicies: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListMaintenancePoliciesResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getMaintenancePolicy: {
        parameters: {
            query?: {
                /** @description Only this database. */
                database?: components["parameters"]["inDatabase"];
                /** @description Only this table of `database`. */
                table?: components["parameters"]["ofTable"];
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GetMaintenancePolicyResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    setMaintenancePolicy: {
        parameters: {
            query?: {
                /** @description Only this database. */
                database?: components["parameters"]["inDatabase"];
                /** @description Only this table of `database`. */
                table?: components["parameters"]["ofTable"];
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MaintenanceSettings"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MaintenancePolicy"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    deleteMaintenancePolicy: {
        parameters: {
            query?: {
                /** @description Only this database. */
                database?: components["parameters"]["inDatabase"];
                /** @description Only this table of `database`. */
                table?: components["parameters"]["ofTable"];
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    previewMaintenance: {
        parameters: {
            query?: {
                /** @description Only this database. */
                database?: components["parameters"]["inDatabase"];
                /** @description Only this table of `database`. */
                table?: components["parameters"]["ofTable"];
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MaintenanceSettings"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PreviewMaintenanceResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    startJob: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The database's name. */
                database: components["parameters"]["database"];
                /** @description The table's name, or `NAME$branch_BRANCH` for one of its branches. */
                table: components["parameters"]["table"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["StartJobRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Job"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listJobs: {
        parameters: {
            query?: {
                /** @description Only this database. */
                database?: components["parameters"]["inDatabase"];
                /** @description Only this table of `database`. */
                table?: components["parameters"]["ofTable"];
                /** @description Only in this state. */
                state?: components["schemas"]["JobState"];
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListJobsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getJob: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The job's id. */
                id: components["parameters"]["jobId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Job"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    cancelJob: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
                /** @description The job's id. */
                id: components["parameters"]["jobId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Job"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listEngines: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListEnginesResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    saveEngine: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The engine's name. */
                name: components["parameters"]["engineName"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SaveEngineRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Engine"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    deleteEngine: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The engine's name. */
                name: components["parameters"]["engineName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    testEngine: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The engine's name. */
                name: components["parameters"]["engineName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listEvents: {
        parameters: {
            query?: {
                /** @description Continues after this position. */
                cursor?: string;
                /** @description Keeps the events from this time on. */
                since?: components["schemas"]["Time"];
                /** @description Where an ascending list without a cursor begins. `oldest` by default; `now` gives only a cursor. */
                start?: "oldest" | "now";
                /** @description Only this database. */
                database?: components["parameters"]["inDatabase"];
                /** @description Only the table of this name in `database`, with all its branches. */
                table?: components["schemas"]["Name"];
                /** @description Keeps these types, separated by commas. `job.*` stands for all of jobs. */
                types?: string;
                /** @description Oldest first (`asc`, the default) or newest first. */
                order?: "asc" | "desc";
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListEventsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listWebhooks: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListWebhooksResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhook"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    saveWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SaveWebhookRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SaveWebhookResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    deleteWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    testWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeliveryAttempt"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    pauseWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    resumeWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    replayWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReplayWebhookRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReplayWebhookResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listDeliveries: {
        parameters: {
            query?: {
                /** @description Keeps the deliveries in this state. `failing` keeps the pending ones that have been tried. */
                state?: "pending" | "failing" | "delivered" | "skipped";
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListDeliveriesResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    resendDelivery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
                /** @description The delivery's number. */
                number: components["parameters"]["deliveryNumber"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Delivery"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    skipDelivery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The webhook's name. */
                name: components["parameters"]["webhookName"];
                /** @description The delivery's number. */
                number: components["parameters"]["deliveryNumber"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listWarehouses: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListWarehousesResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    moveWarehouse: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MoveWarehouseRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MoveWarehouseResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    takeOverWarehouse: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TakeOverWarehouseRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Warehouse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    runDoctor: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RunDoctorRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunDoctorResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getBackup: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file that `lakeward restore` reads. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/gzip": unknown;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getCaller: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GetCallerResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listUsers: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListUsersResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createUser: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateUserRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    dropUser: {
        parameters: {
            query?: {
                /** @description The principal who gets what the dropped one owns. `role:admin` when unset. */
                successor?: components["parameters"]["successor"];
            };
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    alterUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AlterUserRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listTokens: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListTokensResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateTokenRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreateTokenResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    revokeToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
                /** @description The token's id. */
                tokenId: components["parameters"]["tokenId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    alterToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
                /** @description The token's id. */
                tokenId: components["parameters"]["tokenId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AlterCredentialRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Token"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listAccessKeys: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListAccessKeysResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createAccessKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateAccessKeyRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreateAccessKeyResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    revokeAccessKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
                /** @description The access key's id. */
                accessKeyId: components["parameters"]["accessKeyId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    alterAccessKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
                /** @description The access key's id. */
                accessKeyId: components["parameters"]["accessKeyId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AlterCredentialRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AccessKey"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listRoles: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListRolesResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createRole: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateRoleRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Role"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getRole: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The role's name. */
                name: components["parameters"]["roleName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Role"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    dropRole: {
        parameters: {
            query?: {
                /** @description The principal who gets what the dropped one owns. `role:admin` when unset. */
                successor?: components["parameters"]["successor"];
            };
            header?: never;
            path: {
                /** @description The role's name. */
                name: components["parameters"]["roleName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    alterRole: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The role's name. */
                name: components["parameters"]["roleName"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AlterRoleRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Role"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listRoleMembers: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The role's name. */
                name: components["parameters"]["roleName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListRoleMembersResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    addRoleMember: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The role's name. */
                name: components["parameters"]["roleName"];
                /** @description The member's user name. */
                user: components["parameters"]["user"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    removeRoleMember: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The role's name. */
                name: components["parameters"]["roleName"];
                /** @description The member's user name. */
                user: components["parameters"]["user"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Done"];
            default: components["responses"]["Error"];
        };
    };
    listUserReach: {
        parameters: {
            query?: {
                /** @description Keeps the entries of this kind. */
                kind?: components["parameters"]["reachKind"];
                /** @description Leaves out what comes through roles. */
                directOnly?: components["parameters"]["directOnly"];
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The user's name. */
                name: components["parameters"]["userName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListReachResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listRoleReach: {
        parameters: {
            query?: {
                /** @description Adds what the role's members, and those whose last-seen groups give it, have in other ways. */
                withHolders?: boolean;
                /** @description Keeps the entries of this kind. */
                kind?: components["parameters"]["reachKind"];
                /** @description Leaves out what comes through roles. */
                directOnly?: components["parameters"]["directOnly"];
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The role's name. */
                name: components["parameters"]["roleName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListReachResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listObjectSetups: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path: {
                /** @description The catalog's name. */
                catalog: components["parameters"]["catalog"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListObjectSetupsResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    checkSetup: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CheckSetupRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CheckSetupResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    changeAccess: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChangeAccessRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChangeAccessResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listNarrowedReaders: {
        parameters: {
            query?: {
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
                /** @description The `nextPageToken` of the page before. */
                pageToken?: components["parameters"]["pageToken"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListNarrowedReadersResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listAuditEntries: {
        parameters: {
            query?: {
                /** @description Keeps this user's entries. The name may begin with `user:`. */
                actor?: string;
                /** @description Keeps the entries of this operation id. */
                operation?: string;
                /** @description Keeps the entries with this outcome. */
                outcome?: components["schemas"]["AuditOutcome"];
                /** @description Keeps this catalog's entries. */
                catalog?: string;
                /** @description Keeps the entries of whatever has or had this name, under its other names too. */
                resource?: string;
                /** @description Keeps the entries from this time on. */
                since?: components["schemas"]["Time"];
                /** @description Keeps the entries before this time. */
                until?: components["schemas"]["Time"];
                /** @description Continues after this position. */
                cursor?: string;
                /** @description Oldest first (`asc`, the default) or newest first. */
                order?: "asc" | "desc";
                /** @description The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends with the item that brings it to 2 MiB, so a short page can have a successor. */
                maxResults?: components["parameters"]["maxResults"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListAuditEntriesResponse"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
}
