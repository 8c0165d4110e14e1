openapi: 3.1.0
info:
  title: Lakeward
  version: 0.1.0
  license: { name: Apache-2.0, identifier: Apache-2.0 }
  description: |
    Apache Paimon's REST catalog and management protocol under `/v1`, and Lakeward's administration under `/admin/v1`.

    - Bodies are UTF-8 JSON, whatever their `Content-Type`, of at most 32 MiB and 256 levels.
    - Unknown keys in a request are ignored, except in permission, policy and administration requests.
    - Path segments are form-encoded: `+` is a space, and `%2B` a plus sign.
    - `int64` values use all 64 bits, so parse them without rounding. Times are milliseconds since the epoch.
    - Every success is 200. After 429 or 503 nothing was applied; after 500 the outcome is not known.
servers:
  - { url: / }
security:
  - { bearer: [] }
  - { accessKey: [] }

tags:
  - { name: config, description: The first call that a client makes. }
  - { name: databases, description: "Databases hold tables, views and functions." }
  - { name: tables, description: Tables and their definitions. }
  - { name: snapshots, description: "Commits, history and commit locks." }
  - { name: schemas, description: The versions of a table's definition. }
  - name: branches
    description: Separate histories of a table. Every table route takes a branch as `NAME$branch_BRANCH`.
  - { name: tags, description: "Names for snapshots, which keep their data from expiring." }
  - { name: consumers, description: How far each streaming reader has come. }
  - { name: partitions, description: Partitions and their statistics. A request applies whole or not at all. }
  - { name: views, description: SQL views. }
  - { name: functions, description: User-defined functions. }
  - name: semanticViews
    description: Metric models, stored as documents. They share their names with a database's SQL views.
  - name: labels
    description: Keys and values on objects. Paimon 2.1 names the object in the path, later releases in the query or body.
  - { name: permissions, description: Grants. They follow an object through a rename and end with it. }
  - name: policies
    description: Row filters and column masks. Engines apply them, on tables with `query-auth.enabled`.
  - { name: dataAccess, description: What an engine asks before it touches a table's files. }
  - name: catalogs
    description: Each catalog has its own warehouse, storage and grants. Clients choose one with their `warehouse` option.
  - { name: objects, description: "Ownership, protection and upkeep of a catalog's objects." }
  - { name: trash, description: "Dropped objects, kept with their files and grants until they are purged." }
  - { name: maintenance, description: "Adopting warehouses, checking storage and backing up. For administrators." }
  - { name: health, description: "What each table needs, kept current from its changes." }
  - { name: search, description: "Finding objects by their names, columns, comments and labels." }
  - { name: exactReads, description: "Reading a table's files without Paimon: through Iceberg, or as a preview." }
  - { name: protectedCopies, description: "What narrowed readers get in place of a table, with any client." }
  - { name: maintenancePolicies, description: "Which tasks run by themselves, when, and on which engine." }
  - { name: jobs, description: "Compaction, expiry and clean-up, each run by an engine on one table." }
  - { name: engines, description: The Flink and Spark servers that run jobs. Administrators register them. }
  - { name: events, description: "What happened to the objects that the caller may read, as CloudEvents." }
  - { name: webhooks, description: Addresses to which events are pushed. For administrators. }
  - name: warehouses
    description: Which deployment owns each warehouse, and so may delete in it. For administrators.
  - { name: users, description: Users and their credentials. }
  - { name: roles, description: "Groups of users. Everyone holds `public`, and `admin` may do everything." }
  - { name: setup, description: "What `lakeward export` and `lakeward apply` need, in bulk. For administrators." }
  - { name: reach, description: "Who can reach what. For administrators and auditors." }
  - { name: audit, description: "The record of every change, issued credential and refusal." }

paths:
  /v1/config:
    get:
      operationId: getConfig
      tags: [config]
      summary: Get a catalog's prefix and client options
      description: A client lays its own options over `defaults`, and `overrides` over both.
      parameters:
        - name: warehouse
          in: query
          description: The catalog's name; `default` when absent.
          schema: { type: string }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/GetConfigResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
    get:
      operationId: listDatabases
      tags: [databases]
      summary: List the databases that the caller may see
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
        - { $ref: "#/components/parameters/databaseNamePattern" }
        - { $ref: "#/components/parameters/nameFilter" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListDatabasesResponse" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: createDatabase
      tags: [databases]
      summary: Create a database
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CreateDatabaseRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
    get:
      operationId: getDatabase
      tags: [databases]
      summary: Get a database
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Database" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: alterDatabase
      tags: [databases]
      summary: Set and remove a database's options
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AlterDatabaseRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/AlterDatabaseResponse" } } }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: dropDatabase
      tags: [databases]
      summary: Drop a database and everything in it
      parameters:
        - { name: ifEmpty, in: query, description: Refuses a database that holds anything., schema: { type: boolean } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
    get:
      operationId: listTables
      tags: [tables]
      summary: List a database's table names
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
        - { $ref: "#/components/parameters/tableNamePattern" }
        - { $ref: "#/components/parameters/tableType" }
        - { $ref: "#/components/parameters/nameFilter" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListTablesResponse" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: createTable
      tags: [tables]
      summary: Create a table
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CreateTableRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/table-details:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
    get:
      operationId: listTableDetails
      tags: [tables]
      summary: List a database's tables with their definitions
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
        - { $ref: "#/components/parameters/tableNamePattern" }
        - { $ref: "#/components/parameters/tableType" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListTableDetailsResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/tables:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
    get:
      operationId: listTablesGlobally
      tags: [tables]
      summary: List tables across databases
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
        - { $ref: "#/components/parameters/databaseNamePattern" }
        - { $ref: "#/components/parameters/tableNamePattern" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListTablesGloballyResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/register:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
    post:
      operationId: registerTable
      tags: [tables]
      summary: Register a table that already exists on storage
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/RegisterTableRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: getTable
      tags: [tables]
      summary: Get a table, or one of its branches
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Table" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: alterTable
      tags: [tables]
      summary: Change a table's columns, options or comment
      description: The changes apply in order, and all or none of them do.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AlterTableRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: dropTable
      tags: [tables]
      summary: Drop a table
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/tables/id/{tableId}:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/tableId" }
    get:
      operationId: getTableById
      tags: [tables]
      summary: Get a table by its id
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Table" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/tables/rename:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
    post:
      operationId: renameTable
      tags: [tables]
      summary: Rename a table, or move it to another database
      description: Its files stay where they are.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/RenameTableRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/replace:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    post:
      operationId: replaceTable
      tags: [tables]
      summary: Replace a table's definition and empty it, keeping its history
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ReplaceTableRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/commit:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    post:
      operationId: commitTable
      tags: [snapshots]
      summary: Commit the next snapshot
      description:
        "A lost race is 200 with `success: false`: the snapshot has not landed and will not. Sending a commit again
        is safe; one that landed answers `true`."
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CommitTableRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/CommitTableResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/snapshot:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: getLatestSnapshot
      tags: [snapshots]
      summary: Get the latest snapshot and the table's totals
      description: A table with no snapshot answers 404 with the resource type `SNAPSHOT`.
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/GetLatestSnapshotResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/snapshots/{version}:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
      - { $ref: "#/components/parameters/snapshotVersion" }
    get:
      operationId: getSnapshot
      tags: [snapshots]
      summary: Get a snapshot by id or tag
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/GetSnapshotResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/snapshots:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: listSnapshots
      tags: [snapshots]
      summary: List snapshots, newest first
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListSnapshotsResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/rollback:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    post:
      operationId: rollbackTable
      tags: [snapshots]
      summary: Roll back to a snapshot or tag
      description: A `snapshotId` of 0 empties a branch whose latest snapshot is 1.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/RollbackTableRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/HistoryChange" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/commit-lock:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    post:
      operationId: acquireCommitLock
      tags: [snapshots]
      summary: Take the commit lock
      description:
        Needs the table option `rest.commit.lock-enabled`. While the lease lasts only its holder can commit, and
        that commit ends it.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AcquireCommitLockRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/CommitLock" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/commit-lock/renew:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    post:
      operationId: renewCommitLock
      tags: [snapshots]
      summary: Extend a commit lock that has not expired
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/RenewCommitLockRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/CommitLock" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/commit-lock/release:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    post:
      operationId: releaseCommitLock
      tags: [snapshots]
      summary: Give up the commit lock
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ReleaseCommitLockRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/schemas:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: listSchemas
      tags: [schemas]
      summary: List schemas, newest first
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListSchemasResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/schemas/{version}:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
      - { $ref: "#/components/parameters/schemaVersion" }
    get:
      operationId: getSchema
      tags: [schemas]
      summary: Get a schema by id
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/GetSchemaResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/rollback-schema:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    post:
      operationId: rollbackSchema
      tags: [schemas]
      summary: Roll back to an earlier schema
      description: Refused while a snapshot, tag or changelog uses a later one.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/RollbackSchemaRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/branches:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: listBranches
      tags: [branches]
      summary: List branch names
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListBranchesResponse" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: createBranch
      tags: [branches]
      summary: Create a branch, empty or from a tag
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CreateBranchRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/branches/{branch}:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
      - { $ref: "#/components/parameters/branch" }
    delete:
      operationId: dropBranch
      tags: [branches]
      summary: Drop a branch
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/branches/{branch}/rename:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
      - { $ref: "#/components/parameters/branch" }
    post:
      operationId: renameBranch
      tags: [branches]
      summary: Rename a branch
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/RenameBranchRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/branches/{branch}/forward:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
      - { $ref: "#/components/parameters/branch" }
    post:
      operationId: forwardBranch
      tags: [branches]
      summary: Fast-forward the main branch to this one
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ForwardBranchRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/HistoryChange" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/tags:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: listTags
      tags: [tags]
      summary: List tag names
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
        - name: tagNamePrefix
          in: query
          description: Keeps the tags whose name starts with this.
          schema: { type: string }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListTagsResponse" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: createTag
      tags: [tags]
      summary: Tag a snapshot
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CreateTagRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/tags/{tag}:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
      - { $ref: "#/components/parameters/tag" }
    get:
      operationId: getTag
      tags: [tags]
      summary: Get a tag and its snapshot
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Tag" } } } }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: deleteTag
      tags: [tags]
      summary: Delete a tag
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/consumers:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: listConsumers
      tags: [consumers]
      summary: List consumers and their positions
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListConsumersResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/consumers/reset:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    post:
      operationId: resetConsumer
      tags: [consumers]
      summary: Move or delete a consumer
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ResetConsumerRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/partitions:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: listPartitions
      tags: [partitions]
      summary: List partitions, in descending order of name
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
        - name: partitionNamePattern
          in: query
          description: Matched against names of the form `k1=v1/k2=v2`.
          schema: { $ref: "#/components/schemas/NamePattern" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListPartitionsResponse" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: createPartitions
      tags: [partitions]
      summary: Add partitions, or report their statistics
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CreatePartitionsRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/CreatePartitionsResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/partitions/drop:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    post:
      operationId: dropPartitions
      tags: [partitions]
      summary: Unregister partitions, leaving their files
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/DropPartitionsRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/DropPartitionsResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/partitions/mark:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    post:
      operationId: markPartitionsDone
      tags: [partitions]
      summary: Mark partitions as done
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/MarkPartitionsDoneRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/partitions/list-by-names:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    post:
      operationId: listPartitionsByNames
      tags: [partitions]
      summary: Get the named partitions
      description: Every match comes in one page. Partitions that do not exist are left out.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ListPartitionsByNamesRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListPartitionsByNamesResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/partitions/list-by-filter:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    post:
      operationId: listPartitionsByFilter
      tags: [partitions]
      summary: List the partitions that match a predicate
      description: A page may be empty and still have a successor. A condition that the server cannot evaluate counts as true.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ListPartitionsByFilterRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListPartitionsByFilterResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/views:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
    get:
      operationId: listViews
      tags: [views]
      summary: List a database's view names
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
        - { $ref: "#/components/parameters/viewNamePattern" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListViewsResponse" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: createView
      tags: [views]
      summary: Create a view
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CreateViewRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/view-details:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
    get:
      operationId: listViewDetails
      tags: [views]
      summary: List a database's views with their definitions
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
        - { $ref: "#/components/parameters/viewNamePattern" }
        - { $ref: "#/components/parameters/nameFilter" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListViewDetailsResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/views:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
    get:
      operationId: listViewsGlobally
      tags: [views]
      summary: List views across databases
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
        - { $ref: "#/components/parameters/databaseNamePattern" }
        - { $ref: "#/components/parameters/viewNamePattern" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListViewsGloballyResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/views/{view}:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/view" }
    get:
      operationId: getView
      tags: [views]
      summary: Get a view
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/View" } } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: alterView
      tags: [views]
      summary: Change a view's dialects, options or comment
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AlterViewRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: dropView
      tags: [views]
      summary: Drop a view
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/views/rename:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
    post:
      operationId: renameView
      tags: [views]
      summary: Rename a view, or move it to another database
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/RenameViewRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/functions:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
    get:
      operationId: listFunctions
      tags: [functions]
      summary: List a database's function names
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
        - { $ref: "#/components/parameters/functionNamePattern" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListFunctionsResponse" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: createFunction
      tags: [functions]
      summary: Create a function
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CreateFunctionRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/function-details:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
    get:
      operationId: listFunctionDetails
      tags: [functions]
      summary: List a database's functions with their definitions
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
        - { $ref: "#/components/parameters/functionNamePattern" }
        - { $ref: "#/components/parameters/nameFilter" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListFunctionDetailsResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/functions:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
    get:
      operationId: listFunctionsGlobally
      tags: [functions]
      summary: List functions across databases
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
        - { $ref: "#/components/parameters/databaseNamePattern" }
        - { $ref: "#/components/parameters/functionNamePattern" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListFunctionsGloballyResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/functions/{function}:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/function" }
    get:
      operationId: getFunction
      tags: [functions]
      summary: Get a function
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/CatalogFunction" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: alterFunction
      tags: [functions]
      summary: Change a function's definitions, options or comment
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AlterFunctionRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: dropFunction
      tags: [functions]
      summary: Drop a function
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/semantic-views:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
    get:
      operationId: listSemanticViews
      tags: [semanticViews]
      summary: List a database's semantic view names
      parameters:
        - { $ref: "#/components/parameters/strictMaxResults" }
        - { $ref: "#/components/parameters/pageToken" }
        - { $ref: "#/components/parameters/nameFilter" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListSemanticViewsResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/semantic-views/{semanticView}:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/semanticView" }
    get:
      operationId: getSemanticView
      tags: [semanticViews]
      summary: Get a semantic view
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/SemanticView" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: upsertSemanticView
      tags: [semanticViews]
      summary: Create a semantic view, or replace its definition
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/UpsertSemanticViewRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/SemanticView" } } }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: dropSemanticView
      tags: [semanticViews]
      summary: Drop a semantic view
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/labels:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
    get:
      operationId: listLabels
      tags: [labels]
      summary: List an object's labels
      parameters:
        - name: entityType
          in: query
          required: true
          description: The kind of object.
          schema: { $ref: "#/components/schemas/EntityType" }
        - name: entityName
          in: query
          required: true
          description: The object's qualified name.
          schema: { $ref: "#/components/schemas/EntityName" }
        - { $ref: "#/components/parameters/strictMaxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/LabelPage" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/labels/get:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
    post:
      operationId: getLabel
      tags: [labels]
      summary: Get a label
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/GetLabelRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Label" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/labels/upsert:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
    post:
      operationId: upsertLabel
      tags: [labels]
      summary: Set a label
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/UpsertLabelRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/labels/delete:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
    post:
      operationId: deleteLabel
      tags: [labels]
      summary: Delete a label, if it is set
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/DeleteLabelRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/labels/{entityType}/{entityName}:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/entityType" }
      - { $ref: "#/components/parameters/entityName" }
    get:
      operationId: listLabelsByPath
      tags: [labels]
      summary: List an object's labels (Paimon 2.1)
      parameters:
        - { $ref: "#/components/parameters/strictMaxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/LabelPage" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/labels/{entityType}/{entityName}/{key}:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/entityType" }
      - { $ref: "#/components/parameters/entityName" }
      - { $ref: "#/components/parameters/key" }
    get:
      operationId: getLabelByPath
      tags: [labels]
      summary: Get a label (Paimon 2.1)
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Label" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: upsertLabelByPath
      tags: [labels]
      summary: Set a label (Paimon 2.1)
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/UpsertLabelByPathRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: deleteLabelByPath
      tags: [labels]
      summary: Delete a label, if it is set (Paimon 2.1)
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/permissions:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
    get:
      operationId: listPermissions
      tags: [permissions]
      summary: List the grants made on one object or scope
      description: Grants that reach it from a wider scope are not listed. Expired ones may be.
      parameters:
        - name: resourceType
          in: query
          required: true
          description: The kind of object or scope.
          schema: { $ref: "#/components/schemas/ResourceType" }
        - name: database
          in: query
          description: The database's name, if the type needs it.
          schema: { $ref: "#/components/schemas/Name" }
        - name: table
          in: query
          description: The table's name, if the type needs it.
          schema: { $ref: "#/components/schemas/Name" }
        - name: view
          in: query
          description: The view's name, if the type needs it.
          schema: { $ref: "#/components/schemas/Name" }
        - name: function
          in: query
          description: The function's name, if the type needs it.
          schema: { $ref: "#/components/schemas/Name" }
        - name: principal
          in: query
          description: Keeps this principal's entries.
          schema: { $ref: "#/components/schemas/Principal" }
        - name: access
          in: query
          description: Keeps the grants of this access.
          schema: { $ref: "#/components/schemas/Access" }
        - { $ref: "#/components/parameters/strictMaxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListPermissionsResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/permissions/grant:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
    post:
      operationId: grantPermission
      tags: [permissions]
      summary: Grant an access to a principal
      description: Granting it again replaces its columns and expiry.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/GrantPermissionRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/permissions/revoke:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
    post:
      operationId: revokePermission
      tags: [permissions]
      summary: Revoke a grant, if it exists
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/RevokePermissionRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/policies:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: listPolicies
      tags: [policies]
      summary: List a table's row filters and column masks
      parameters:
        - name: type
          in: query
          description: Keeps the policies of this type.
          schema: { $ref: "#/components/schemas/PolicyType" }
        - name: principal
          in: query
          description: Keeps this principal's entries.
          schema: { $ref: "#/components/schemas/Principal" }
        - name: column
          in: query
          description: Keeps the masks on this column. Needs `type=COLUMN_MASKING`.
          schema: { type: string, minLength: 1 }
        - { $ref: "#/components/parameters/strictMaxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListPoliciesResponse" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: createPolicy
      tags: [policies]
      summary: Add a row filter or a column mask
      description: A principal has at most one filter on a table, and one mask on each column. A second is 409.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CreatePolicyRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/policies/drop:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    post:
      operationId: dropPolicy
      tags: [policies]
      summary: Remove a row filter or a column mask
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/DropPolicyRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/token:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: getTableToken
      tags: [dataAccess]
      summary: Get storage credentials for one table
      description: A caller whom a row filter, mask or column grant narrows gets 403, unless their credential is trusted.
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/GetTableTokenResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/{prefix}/databases/{database}/tables/{table}/auth:
    parameters:
      - { $ref: "#/components/parameters/prefix" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    post:
      operationId: authTableQuery
      tags: [dataAccess]
      summary: Authorize a read, and get the filters and masks to apply
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AuthTableQueryRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/AuthTableQueryResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs:
    get:
      operationId: listCatalogs
      tags: [catalogs]
      summary: List catalogs
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListCatalogsResponse" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: createCatalog
      tags: [catalogs]
      summary: Create a catalog
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CreateCatalogRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Catalog" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    get:
      operationId: getCatalog
      tags: [catalogs]
      summary: Get a catalog
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Catalog" } } }
        default: { $ref: "#/components/responses/Error" }
    patch:
      operationId: alterCatalog
      tags: [catalogs]
      summary: Change a catalog's settings
      description: Each field given replaces the stored one whole. The others stay.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AlterCatalogRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Catalog" } } }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: dropCatalog
      tags: [catalogs]
      summary: Drop an empty catalog
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/owner:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    post:
      operationId: setOwner
      tags: [objects]
      summary: Give an object a new owner
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/SetOwnerRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/protection:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    post:
      operationId: setProtection
      tags: [objects]
      summary: Protect an object from being dropped, or lift that
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/SetProtectionRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/explain:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    post:
      operationId: explainAccess
      tags: [reach]
      summary: Explain why a user has or lacks an access
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ExplainAccessRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ExplainAccessResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/rights:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    get:
      operationId: getRights
      tags: [objects]
      summary: Get an object's owner, and what the caller may do with it
      parameters:
        - name: type
          in: query
          required: true
          description: The kind of object.
          schema: { type: string, enum: [CATALOG, DATABASE, TABLE, VIEW, FUNCTION] }
        - { name: database, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: table, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: view, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: function, in: query, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Rights" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/policies:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    put:
      operationId: replacePolicy
      tags: [policies]
      summary: Replace a row filter or a column mask in one step
      description: Every read gets the old rule or the new one. It answers 404 if there is none to replace.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ReplacePolicyRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/repair-statistics:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    post:
      operationId: repairStatistics
      tags: [objects]
      summary: Compute a table's statistics again from its manifests
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/RepairStatisticsRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/TableStatistics" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/branches/{branch}/forward:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
      - { $ref: "#/components/parameters/branch" }
    get:
      operationId: previewForward
      tags: [objects]
      summary: Show what a fast-forward to this branch would discard
      description: Send its `tableId` and `fromSnapshot` with the fast-forward, so that no later commit is discarded unseen.
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/HistoryPreview" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/rollback:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: previewRollback
      tags: [objects]
      summary: Show what a rollback would discard
      description: Give either `snapshotId` or `tagName`. Send the reply's `previewId` with the rollback.
      parameters:
        - { name: snapshotId, in: query, schema: { type: integer, format: int64, minimum: 0 } }
        - { name: tagName, in: query, schema: { type: string } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/HistoryPreview" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/tags:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: listTaggedSnapshots
      tags: [objects]
      summary: List tags, each with the id of its snapshot
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListTaggedSnapshotsResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/trash:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    get:
      operationId: listTrash
      tags: [trash]
      summary: List the dropped objects that the caller may restore
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListTrashResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/trash/{id}/restore:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/trashId" }
    post:
      operationId: restoreFromTrash
      tags: [trash]
      summary: Restore a dropped object
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/RestoreFromTrashRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/trash/{id}:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/trashId" }
    delete:
      operationId: purgeFromTrash
      tags: [trash]
      summary: Delete a dropped object and its files for good
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/import:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    post:
      operationId: importWarehouse
      tags: [maintenance]
      summary: Adopt the tables of a filesystem warehouse in place
      description: Each call handles a few tables; repeat it with `nextPageToken`. Calling it again changes nothing.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ImportWarehouseRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ImportWarehouseResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/import/listing:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    post:
      operationId: importListing
      tags: [maintenance]
      summary: Adopt databases and tables that a metastore lists
      description: >-
        Send a long listing in parts, its databases first. The tables become managed ones where they lie. Calling it
        again changes nothing.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ImportListingRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ImportListingResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/search:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    get:
      operationId: search
      tags: [search]
      summary: Find databases, tables, views and functions, best match first
      description:
        Each word must be a part of a name, a column's path, a label or a comment, in any letter case. Only what the
        caller may see is matched and counted.
      parameters:
        - { name: q, in: query, required: true, schema: { $ref: "#/components/schemas/SearchWords" } }
        - { name: kind, in: query, description: Only this kind., schema: { $ref: "#/components/schemas/SearchKind" } }
        - { $ref: "#/components/parameters/inDatabase" }
        - name: maxResults
          in: query
          description: The page size. Absent or 0 is 25; more than 200 counts as 200.
          schema: { type: integer, minimum: 0 }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/SearchResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/health:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    get:
      operationId: listHealth
      tags: [health]
      summary: List the tables that need something, worst first
      description: A table whose health is not known is listed too. Each branch has an entry of its own.
      parameters:
        - { $ref: "#/components/parameters/inDatabase" }
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListHealthResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/databases/{database}/tables:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/database" }
    get:
      operationId: listTableSummaries
      tags: [health]
      summary: List a database's tables with their size, last commit and health
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
        - { $ref: "#/components/parameters/tableNamePattern" }
        - { $ref: "#/components/parameters/nameFilter" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListTableSummariesResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/health:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: getTableHealth
      tags: [health]
      summary: Check a table's health now
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/TableHealth" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/partitions:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: findPartitions
      tags: [health]
      summary: Find partitions by any of their values, as people write them
      description: The order is that of `listPartitions`. One request tests at most 10,000 partitions, so a page may be
        short or empty and still have a successor.
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
        - name: q
          in: query
          description: >-
            Terms that must all match, parted by spaces or slashes, in any letter case. `key=text` matches a value that
            starts so, `key="text"` that very value, and other text any part of a key or a value. A date is written
            `2026-03-02`, a time `09:30:00`, and no value `NULL`.
          schema: { type: string, maxLength: 1000 }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListPartitionsResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/row-count:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: countRows
      tags: [exactReads]
      summary: Count a table's rows, where its metadata tells the number exactly
      description: Paimon's own statistics count stored records, which include the old versions of updated and deleted rows.
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/RowCount" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/rows:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: previewTable
      tags: [exactReads]
      summary: Read a table's first rows
      description: It needs `SELECT`, refuses every narrowed caller, and is audited. The rows are of the snapshot that
        Iceberg readers get. Where they could differ from what Paimon reads, the answer is 400 with the reason.
      parameters:
        - name: limit
          in: query
          description: 100 if absent.
          schema: { type: integer, minimum: 1, maximum: 1000 }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/TablePreview" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/iceberg:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: getIcebergStatus
      tags: [exactReads]
      summary: Check whether a table can be read through Iceberg
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/IcebergStatus" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/iceberg/max-age:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    put:
      operationId: setIcebergMaxAge
      tags: [exactReads]
      summary: Let Iceberg readers and previews lag behind a primary-key table
      description: They then get its newest fully compacted snapshot, while that is no older than this. It holds for
        all branches. For the table's owner, and whoever may manage its grants.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/IcebergMaxAge" } } }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: deleteIcebergMaxAge
      tags: [exactReads]
      summary: Serve Iceberg readers and previews the current rows or none
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/copies:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    get:
      operationId: getProtectedCopies
      tags: [protectedCopies]
      summary: Show a table's protected copies or, while they are off, those that it would get
      description: This and the other two operations are for whoever may manage the table's grants.
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ProtectedCopies" } } }
        default: { $ref: "#/components/responses/Error" }
    put:
      operationId: setProtectedCopies
      tags: [protectedCopies]
      summary: Turn protected copies on, or change their settings
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CopySettings" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ProtectedCopies" } } }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: deleteProtectedCopies
      tags: [protectedCopies]
      summary: Turn protected copies off, and delete them
      description: From the next request on, narrowed readers need a trusted engine again.
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/maintenance/policies:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    get:
      operationId: listMaintenancePolicies
      tags: [maintenancePolicies]
      summary: List a catalog's maintenance policies
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListMaintenancePoliciesResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/maintenance/policy:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    get:
      operationId: getMaintenancePolicy
      tags: [maintenancePolicies]
      summary: Get the policy that applies to the catalog, a database or a table
      parameters:
        - { $ref: "#/components/parameters/inDatabase" }
        - { $ref: "#/components/parameters/ofTable" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/GetMaintenancePolicyResponse" } } }
        default: { $ref: "#/components/responses/Error" }
    put:
      operationId: setMaintenancePolicy
      tags: [maintenancePolicies]
      summary: Set the policy of the catalog, a database or a table
      description: The nearest policy applies, whole. One with no tasks turns maintenance off there.
      parameters:
        - { $ref: "#/components/parameters/inDatabase" }
        - { $ref: "#/components/parameters/ofTable" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/MaintenanceSettings" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/MaintenancePolicy" } } }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: deleteMaintenancePolicy
      tags: [maintenancePolicies]
      summary: Remove a policy, so that the one above it applies
      parameters:
        - { $ref: "#/components/parameters/inDatabase" }
        - { $ref: "#/components/parameters/ofTable" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/maintenance/preview:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    post:
      operationId: previewMaintenance
      tags: [maintenancePolicies]
      summary: Show what a policy would do now, without setting it
      parameters:
        - { $ref: "#/components/parameters/inDatabase" }
        - { $ref: "#/components/parameters/ofTable" }
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/MaintenanceSettings" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/PreviewMaintenanceResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/databases/{database}/tables/{table}/jobs:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/database" }
      - { $ref: "#/components/parameters/table" }
    post:
      operationId: startJob
      tags: [jobs]
      summary: Run a task on a table now
      description: If that task is queued or running there already, that job is the answer.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/StartJobRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Job" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/jobs:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    get:
      operationId: listJobs
      tags: [jobs]
      summary: List jobs, newest first
      parameters:
        - { $ref: "#/components/parameters/inDatabase" }
        - { $ref: "#/components/parameters/ofTable" }
        - {
            name: state,
            in: query,
            description: Only in this state.,
            schema: { $ref: "#/components/schemas/JobState" },
          }
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListJobsResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/jobs/{id}:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/jobId" }
    get:
      operationId: getJob
      tags: [jobs]
      summary: Get a job
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Job" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/jobs/{id}/cancel:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
      - { $ref: "#/components/parameters/jobId" }
    post:
      operationId: cancelJob
      tags: [jobs]
      summary: Cancel a job that has not ended
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Job" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/engines:
    get:
      operationId: listEngines
      tags: [engines]
      summary: List the engines that run jobs
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListEnginesResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/engines/{name}:
    parameters:
      - { $ref: "#/components/parameters/engineName" }
    put:
      operationId: saveEngine
      tags: [engines]
      summary: Test an engine, and register it or change it
      description: Nothing is saved unless the engine runs a statement that reaches this server.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/SaveEngineRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Engine" } } }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: deleteEngine
      tags: [engines]
      summary: Remove an engine that no policy or open job uses
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/engines/{name}/test:
    parameters:
      - { $ref: "#/components/parameters/engineName" }
    post:
      operationId: testEngine
      tags: [engines]
      summary: Test a registered engine
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/events:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    get:
      operationId: listEvents
      tags: [events]
      summary: Follow the events of what the caller may read
      description:
        Send each reply's `cursor` with the next request. A cursor whose events have been pruned, or that is from before
        the database was restored, gets 400.
      parameters:
        - { name: cursor, in: query, description: Continues after this position., schema: { type: string } }
        - name: since
          in: query
          description: Keeps the events from this time on.
          schema: { $ref: "#/components/schemas/Time" }
        - name: start
          in: query
          description: Where an ascending list without a cursor begins. `oldest` by default; `now` gives only a cursor.
          schema: { type: string, enum: [oldest, now] }
        - { $ref: "#/components/parameters/inDatabase" }
        - name: table
          in: query
          description: Only the table of this name in `database`, with all its branches.
          schema: { $ref: "#/components/schemas/Name" }
        - name: types
          in: query
          description: Keeps these types, separated by commas. `job.*` stands for all of jobs.
          schema: { type: string, maxLength: 2000 }
        - name: order
          in: query
          description: Oldest first (`asc`, the default) or newest first.
          schema: { type: string, enum: [asc, desc] }
        - { $ref: "#/components/parameters/maxResults" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListEventsResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/webhooks:
    get:
      operationId: listWebhooks
      tags: [webhooks]
      summary: List the webhooks
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListWebhooksResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/webhooks/{name}:
    parameters:
      - { $ref: "#/components/parameters/webhookName" }
    get:
      operationId: getWebhook
      tags: [webhooks]
      summary: Get a webhook and the state of its queue
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Webhook" } } }
        default: { $ref: "#/components/responses/Error" }
    put:
      operationId: saveWebhook
      tags: [webhooks]
      summary: Create a webhook or change it
      description: A new one gets the events from now on. A changed one keeps those that are waiting.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/SaveWebhookRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/SaveWebhookResponse" } } }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: deleteWebhook
      tags: [webhooks]
      summary: Remove a webhook, with its waiting events and its log
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/webhooks/{name}/test:
    parameters:
      - { $ref: "#/components/parameters/webhookName" }
    post:
      operationId: testWebhook
      tags: [webhooks]
      summary: Send one event of the type webhook.test, now
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/DeliveryAttempt" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/webhooks/{name}/pause:
    parameters:
      - { $ref: "#/components/parameters/webhookName" }
    post:
      operationId: pauseWebhook
      tags: [webhooks]
      summary: Stop sending, and let events wait
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/webhooks/{name}/resume:
    parameters:
      - { $ref: "#/components/parameters/webhookName" }
    post:
      operationId: resumeWebhook
      tags: [webhooks]
      summary: Send what is waiting, without further back-off
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/webhooks/{name}/replay:
    parameters:
      - { $ref: "#/components/parameters/webhookName" }
    post:
      operationId: replayWebhook
      tags: [webhooks]
      summary: Queue the events since a time again
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ReplayWebhookRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ReplayWebhookResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/webhooks/{name}/deliveries:
    parameters:
      - { $ref: "#/components/parameters/webhookName" }
    get:
      operationId: listDeliveries
      tags: [webhooks]
      summary: List a webhook's deliveries, newest first
      parameters:
        - name: state
          in: query
          description: Keeps the deliveries in this state. `failing` keeps the pending ones that have been tried.
          schema: { type: string, enum: [pending, failing, delivered, skipped] }
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListDeliveriesResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/webhooks/{name}/deliveries/{number}/resend:
    parameters:
      - { $ref: "#/components/parameters/webhookName" }
      - { $ref: "#/components/parameters/deliveryNumber" }
    post:
      operationId: resendDelivery
      tags: [webhooks]
      summary: Queue a delivery's event again, or try a pending one now
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Delivery" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/webhooks/{name}/deliveries/{number}/skip:
    parameters:
      - { $ref: "#/components/parameters/webhookName" }
      - { $ref: "#/components/parameters/deliveryNumber" }
    post:
      operationId: skipDelivery
      tags: [webhooks]
      summary: Give up a pending delivery, so that those behind it are sent
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/warehouses:
    get:
      operationId: listWarehouses
      tags: [warehouses]
      summary: List every catalog's warehouses, as storage shows them now
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListWarehousesResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/move:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    post:
      operationId: moveWarehouse
      tags: [warehouses]
      summary: Check a copy of a warehouse, and point the catalog at it
      description: >-
        Each call checks a few tables; repeat it with `nextPageToken` and the same fields. The last call makes the
        switch, unless any call found a problem. It answers 503 if a table has changed since it was checked; start
        again then. No file is copied or deleted.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/MoveWarehouseRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/MoveWarehouseResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/take-over:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    post:
      operationId: takeOverWarehouse
      tags: [warehouses]
      summary: Become the owner of a warehouse
      description: The former owner can no longer purge, roll back, fast-forward or delete there.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/TakeOverWarehouseRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Warehouse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/doctor:
    post:
      operationId: runDoctor
      tags: [maintenance]
      summary: Compare the database with storage
      description: Each call checks a few tables; repeat it with `nextPageToken`.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/RunDoctorRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/RunDoctorResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/backup:
    get:
      operationId: getBackup
      tags: [maintenance]
      summary: Download all catalog state as of one moment
      responses:
        "200":
          description: The file that `lakeward restore` reads.
          content: { application/gzip: {} }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/me:
    get:
      operationId: getCaller
      tags: [users]
      summary: Get the caller's name and roles
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/GetCallerResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/users:
    get:
      operationId: listUsers
      tags: [users]
      summary: List users
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListUsersResponse" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: createUser
      tags: [users]
      summary: Create a user
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CreateUserRequest" } } }
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/User" } } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/users/{name}:
    parameters:
      - { $ref: "#/components/parameters/userName" }
    get:
      operationId: getUser
      tags: [users]
      summary: Get a user
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/User" } } } }
        default: { $ref: "#/components/responses/Error" }
    patch:
      operationId: alterUser
      tags: [users]
      summary: Disable a user, or enable them again
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AlterUserRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/User" } } }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: dropUser
      tags: [users]
      summary: Drop a user, with their credentials and grants
      parameters:
        - { $ref: "#/components/parameters/successor" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/users/{name}/tokens:
    parameters:
      - { $ref: "#/components/parameters/userName" }
    get:
      operationId: listTokens
      tags: [users]
      summary: List a user's bearer tokens
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListTokensResponse" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: createToken
      tags: [users]
      summary: Issue a bearer token
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CreateTokenRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/CreateTokenResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/users/{name}/tokens/{tokenId}:
    parameters:
      - { $ref: "#/components/parameters/userName" }
      - { $ref: "#/components/parameters/tokenId" }
    patch:
      operationId: alterToken
      tags: [users]
      summary: Mark a bearer token as trusted, or withdraw that
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AlterCredentialRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Token" } } }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: revokeToken
      tags: [users]
      summary: Revoke a bearer token
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/users/{name}/access-keys:
    parameters:
      - { $ref: "#/components/parameters/userName" }
    get:
      operationId: listAccessKeys
      tags: [users]
      summary: List a user's access keys
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListAccessKeysResponse" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: createAccessKey
      tags: [users]
      summary: Issue an access key for signed requests
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CreateAccessKeyRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/CreateAccessKeyResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/users/{name}/access-keys/{accessKeyId}:
    parameters:
      - { $ref: "#/components/parameters/userName" }
      - { $ref: "#/components/parameters/accessKeyId" }
    patch:
      operationId: alterAccessKey
      tags: [users]
      summary: Mark an access key as trusted, or withdraw that
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AlterCredentialRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/AccessKey" } } }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: revokeAccessKey
      tags: [users]
      summary: Revoke an access key
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/roles:
    get:
      operationId: listRoles
      tags: [roles]
      summary: List roles
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListRolesResponse" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: createRole
      tags: [roles]
      summary: Create a role
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CreateRoleRequest" } } }
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Role" } } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/roles/{name}:
    parameters:
      - { $ref: "#/components/parameters/roleName" }
    get:
      operationId: getRole
      tags: [roles]
      summary: Get a role
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Role" } } } }
        default: { $ref: "#/components/responses/Error" }
    patch:
      operationId: alterRole
      tags: [roles]
      summary: Set a role's privileges
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AlterRoleRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Role" } } }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: dropRole
      tags: [roles]
      summary: Drop a role, with its grants
      parameters:
        - { $ref: "#/components/parameters/successor" }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/roles/{name}/members:
    parameters:
      - { $ref: "#/components/parameters/roleName" }
    get:
      operationId: listRoleMembers
      tags: [roles]
      summary: List the names of a role's members
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListRoleMembersResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/roles/{name}/members/{user}:
    parameters:
      - { $ref: "#/components/parameters/roleName" }
      - { $ref: "#/components/parameters/user" }
    put:
      operationId: addRoleMember
      tags: [roles]
      summary: Add a user to a role
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: removeRoleMember
      tags: [roles]
      summary: Remove a user from a role
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/users/{name}/reach:
    parameters:
      - { $ref: "#/components/parameters/userName" }
    get:
      operationId: listUserReach
      tags: [reach]
      summary: List what a user can reach, is narrowed by, and owns
      parameters:
        - { $ref: "#/components/parameters/reachKind" }
        - { $ref: "#/components/parameters/directOnly" }
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListReachResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/roles/{name}/reach:
    parameters:
      - { $ref: "#/components/parameters/roleName" }
    get:
      operationId: listRoleReach
      tags: [reach]
      summary: List what a role can reach, is narrowed by, and owns
      parameters:
        - name: withHolders
          in: query
          description: Adds what the role's members, and those whose last-seen groups give it, have in other ways.
          schema: { type: boolean }
        - { $ref: "#/components/parameters/reachKind" }
        - { $ref: "#/components/parameters/directOnly" }
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListReachResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/catalogs/{catalog}/setup:
    parameters:
      - { $ref: "#/components/parameters/catalog" }
    get:
      operationId: listObjectSetups
      tags: [setup]
      summary: List a catalog and every object in it, each with its owner, grants, policies and settings
      description: What is in the trash is left out.
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListObjectSetupsResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/setup/check:
    post:
      operationId: checkSetup
      tags: [setup]
      summary: Ask how settings would be stored, or why they would be refused
      description: It changes nothing, and contacts no storage, engine or receiver.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CheckSetupRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/CheckSetupResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/setup/access:
    post:
      operationId: changeAccess
      tags: [setup]
      summary: Change users, roles, owners, grants and policies in one transaction
      description: >-
        Either every change is made or, if there are `refusals`, none. Users and roles are created and altered first,
        and dropped last. Each change is audited under the name of its own operation. A grant may have expired.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ChangeAccessRequest" } } }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ChangeAccessResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/narrowed-readers:
    get:
      operationId: listNarrowedReaders
      tags: [reach]
      summary: List who needs a trusted credential to read which table
      parameters:
        - { $ref: "#/components/parameters/maxResults" }
        - { $ref: "#/components/parameters/pageToken" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListNarrowedReadersResponse" } } }
        default: { $ref: "#/components/responses/Error" }

  /admin/v1/audit:
    get:
      operationId: listAuditEntries
      tags: [audit]
      summary: Search or follow the audit log
      description: To follow the log, ask in ascending order and send each reply's `cursor` with the next request.
      parameters:
        - name: actor
          in: query
          description: Keeps this user's entries. The name may begin with `user:`.
          schema: { type: string }
        - name: operation
          in: query
          description: Keeps the entries of this operation id.
          schema: { type: string }
        - name: outcome
          in: query
          description: Keeps the entries with this outcome.
          schema: { $ref: "#/components/schemas/AuditOutcome" }
        - { name: catalog, in: query, description: Keeps this catalog's entries., schema: { type: string } }
        - name: resource
          in: query
          description: Keeps the entries of whatever has or had this name, under its other names too.
          schema: { type: string }
        - name: since
          in: query
          description: Keeps the entries from this time on.
          schema: { $ref: "#/components/schemas/Time" }
        - name: until
          in: query
          description: Keeps the entries before this time.
          schema: { $ref: "#/components/schemas/Time" }
        - { name: cursor, in: query, description: Continues after this position., schema: { type: string } }
        - name: order
          in: query
          description: Oldest first (`asc`, the default) or newest first.
          schema: { type: string, enum: [asc, desc] }
        - { $ref: "#/components/parameters/maxResults" }
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/ListAuditEntriesResponse" } } }
        default: { $ref: "#/components/responses/Error" }

components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: A token issued by this server, or a JWT from the configured OIDC provider.
    accessKey:
      type: apiKey
      in: header
      name: Authorization
      description: A signature made with an access key, as Paimon's `token.provider=dlf` sends it.
  parameters:
    prefix:
      name: prefix
      in: path
      required: true
      description: The catalog's `prefix`, from `GET /v1/config`.
      schema: { $ref: "#/components/schemas/Name" }
    database:
      name: database
      in: path
      required: true
      description: The database's name.
      schema: { $ref: "#/components/schemas/Name" }
    table:
      name: table
      in: path
      required: true
      description: The table's name, or `NAME$branch_BRANCH` for one of its branches.
      schema: { type: string, minLength: 1, maxLength: 600 }
    tableId:
      name: tableId
      in: path
      required: true
      description: The table's id.
      schema: { $ref: "#/components/schemas/Name" }
    branch:
      name: branch
      in: path
      required: true
      description: The branch's name.
      schema: { $ref: "#/components/schemas/Name" }
    tag:
      name: tag
      in: path
      required: true
      description: The tag's name.
      schema: { $ref: "#/components/schemas/Name" }
    view:
      name: view
      in: path
      required: true
      description: The view's name.
      schema: { $ref: "#/components/schemas/Name" }
    function:
      name: function
      in: path
      required: true
      description: The function's name.
      schema: { $ref: "#/components/schemas/Name" }
    semanticView:
      name: semanticView
      in: path
      required: true
      description: The semantic view's name.
      schema: { $ref: "#/components/schemas/Name" }
    snapshotVersion:
      name: version
      in: path
      required: true
      description: "`EARLIEST`, `LATEST`, a snapshot id or a tag name, tried in that order."
      schema: { $ref: "#/components/schemas/Name" }
    schemaVersion:
      name: version
      in: path
      required: true
      description: "`EARLIEST`, `LATEST` or a schema id."
      schema: { $ref: "#/components/schemas/Name" }
    entityType:
      name: entityType
      in: path
      required: true
      description: The kind of object.
      schema: { $ref: "#/components/schemas/EntityType" }
    entityName:
      name: entityName
      in: path
      required: true
      description: The object's qualified name.
      schema: { $ref: "#/components/schemas/EntityName" }
    key:
      name: key
      in: path
      required: true
      description: The label's key.
      schema: { $ref: "#/components/schemas/Name" }
    catalog:
      name: catalog
      in: path
      required: true
      description: The catalog's name.
      schema: { $ref: "#/components/schemas/Name" }
    trashId:
      name: id
      in: path
      required: true
      description: The dropped object's id.
      schema: { $ref: "#/components/schemas/Name" }
    inDatabase:
      name: database
      in: query
      description: Only this database.
      schema: { $ref: "#/components/schemas/Name" }
    ofTable:
      name: table
      in: query
      description: Only this table of `database`.
      schema: { $ref: "#/components/schemas/Name" }
    jobId:
      name: id
      in: path
      required: true
      description: The job's id.
      schema: { $ref: "#/components/schemas/Name" }
    engineName:
      name: name
      in: path
      required: true
      description: The engine's name.
      schema: { $ref: "#/components/schemas/Name" }
    webhookName:
      name: name
      in: path
      required: true
      description: The webhook's name.
      schema: { $ref: "#/components/schemas/Name" }
    deliveryNumber:
      name: number
      in: path
      required: true
      description: The delivery's number.
      schema: { type: string, pattern: "^[0-9]{1,15}$" }
    userName:
      name: name
      in: path
      required: true
      description: The user's name.
      schema: { $ref: "#/components/schemas/Name" }
    roleName:
      name: name
      in: path
      required: true
      description: The role's name.
      schema: { $ref: "#/components/schemas/Name" }
    user:
      name: user
      in: path
      required: true
      description: The member's user name.
      schema: { $ref: "#/components/schemas/Name" }
    tokenId:
      name: tokenId
      in: path
      required: true
      description: The token's id.
      schema: { $ref: "#/components/schemas/Name" }
    accessKeyId:
      name: accessKeyId
      in: path
      required: true
      description: The access key's id.
      schema: { $ref: "#/components/schemas/Name" }
    successor:
      name: successor
      in: query
      description: The principal who gets what the dropped one owns. `role:admin` when unset.
      schema: { $ref: "#/components/schemas/Principal" }
    reachKind:
      name: kind
      in: query
      description: Keeps the entries of this kind.
      schema: { $ref: "#/components/schemas/ReachKind" }
    directOnly:
      name: directOnly
      in: query
      description: Leaves out what comes through roles.
      schema: { type: boolean }
    maxResults:
      name: maxResults
      in: query
      description: >-
        The most items in a page. Absent or 0 leaves it to the server; more than 1,000 counts as 1,000. A page also ends
        with the item that brings it to 2 MiB, so a short page can have a successor.
      schema: { type: integer, minimum: 0 }
    strictMaxResults:
      name: maxResults
      in: query
      description: >-
        The most items in a page. A page also ends with the item that brings it to 2 MiB, so a short page can have a
        successor.
      schema: { type: integer, minimum: 1, maximum: 1000 }
    pageToken:
      name: pageToken
      in: query
      description: The `nextPageToken` of the page before.
      schema: { type: string }
    nameFilter:
      name: q
      in: query
      description: Lakeward's own. Keeps the names that hold each of these words, in any letter case, as a search does.
      schema: { $ref: "#/components/schemas/SearchWords" }
    databaseNamePattern:
      name: databaseNamePattern
      in: query
      description: Keeps the databases whose name matches.
      schema: { $ref: "#/components/schemas/NamePattern" }
    tableNamePattern:
      name: tableNamePattern
      in: query
      description: Keeps the tables whose name matches.
      schema: { $ref: "#/components/schemas/NamePattern" }
    viewNamePattern:
      name: viewNamePattern
      in: query
      description: Keeps the views whose name matches.
      schema: { $ref: "#/components/schemas/NamePattern" }
    functionNamePattern:
      name: functionNamePattern
      in: query
      description: Keeps the functions whose name matches.
      schema: { $ref: "#/components/schemas/NamePattern" }
    tableType:
      name: tableType
      in: query
      description: Keeps the tables with this `type` option. `table` also matches those that have none.
      schema: { type: string }
  responses:
    Done: { description: Done. The reply has no body. }
    Error:
      description:
        The request is invalid (400), not authenticated (401) or not allowed (403); an object is missing (404) or
        exists already (409); the body stopped coming (408) or is too large (413); or the server failed (500) or cannot
        serve it now (503).
      content: { application/json: { schema: { $ref: "#/components/schemas/ErrorResponse" } } }
  schemas:
    ErrorResponse:
      type: object
      required: [code, message]
      properties:
        code:
          type: integer
          description:
            Clients choose their exception by this. It is the HTTP status, except that a few mistakes of the caller
            carry 500 or 501 here, under status 400.
        message: { type: string }
        resourceType:
          type: [string, "null"]
          description: The kind of object at fault, such as `TABLE`, `COLUMN` or `SNAPSHOT`.
        resourceName: { type: [string, "null"] }

    Name: { type: string, minLength: 1, maxLength: 255 }

    NamePattern:
      description: An exact name, or a prefix followed by `%`. Case counts, `_` is literal, a backslash escapes the next
        character, and the empty pattern matches everything.
      type: string

    Time: { description: Milliseconds since the epoch., type: integer, minimum: 0, maximum: 253402300799999 }

    NextPageToken: { description: Asks for the next page. Null on the last one., type: [string, "null"] }

    Options: { type: object, additionalProperties: { type: string } }

    OptionValue:
      description: A number or a boolean is stored as its text.
      anyOf: [{ type: [string, number, boolean, "null"] }, { type: integer, format: int64 }]

    OptionsInput:
      description: Options as clients send them.
      type: [object, "null"]
      additionalProperties: { $ref: "#/components/schemas/OptionValue" }

    Identifier:
      description: A table, view or function, and its database.
      type: object
      required: [database, object]
      properties:
        database: { $ref: "#/components/schemas/Name" }
        object: { $ref: "#/components/schemas/Name" }

    Rename:
      type: object
      required: [source, destination]
      properties:
        source: { $ref: "#/components/schemas/Identifier" }
        destination: { $ref: "#/components/schemas/Identifier" }

    Database:
      type: object
      required: [id, name, location, options, owner, createdAt, createdBy, updatedAt, updatedBy]
      properties:
        id: { type: string }
        name: { type: string }
        location: { type: string }
        options: { $ref: "#/components/schemas/Options" }
        owner: { type: string }
        createdAt: { $ref: "#/components/schemas/Time" }
        createdBy: { type: string }
        updatedAt: { $ref: "#/components/schemas/Time" }
        updatedBy: { type: string }

    DataType:
      description: SQL text such as `DECIMAL(10, 2) NOT NULL`, or an object for `ARRAY`, `MULTISET`, `MAP`, `ROW` and
        `VECTOR`. Types nest at most 64 deep.
      anyOf:
        - { type: string }
        - type: object
          required: [type]
          properties:
            type: { type: string }
            nullable: { type: [boolean, "null"], description: "When present, overrides a `NOT NULL` in `type`." }
            element: { description: "The element type of an array, multiset or vector." }
            key: { description: The key type of a map. }
            value: { description: The value type of a map. }
            fields: { description: The fields of a row. }
            length: { description: The length of a vector. }

    DataField:
      description: A column or parameter in a request.
      type: object
      required: [name, type]
      properties:
        id: { type: [integer, "null"], minimum: 0, maximum: 2147483647 }
        name: { type: string }
        type: { $ref: "#/components/schemas/DataType" }
        description: { type: [string, "null"] }
        defaultValue: { type: [string, "null"] }

    StoredField:
      description: A column or parameter in a reply. What is unset is left out, never null.
      type: object
      required: [id, name, type]
      properties:
        id: { type: integer, minimum: 0, maximum: 2147483647 }
        name: { type: string }
        type: { $ref: "#/components/schemas/DataType" }
        description: { type: string }
        defaultValue: { type: string }

    Schema:
      description: A table's definition in a request.
      type: object
      required: [fields]
      properties:
        fields: { type: array, maxItems: 20000, items: { $ref: "#/components/schemas/DataField" } }
        partitionKeys: { type: [array, "null"], maxItems: 20000, items: { type: string } }
        primaryKeys: { type: [array, "null"], maxItems: 20000, items: { type: string } }
        options: { $ref: "#/components/schemas/OptionsInput" }
        comment: { type: [string, "null"] }

    StoredSchema:
      description: A table's definition in a reply.
      type: object
      required: [fields, partitionKeys, primaryKeys, options]
      properties:
        fields: { type: array, items: { $ref: "#/components/schemas/StoredField" } }
        partitionKeys: { type: array, items: { type: string } }
        primaryKeys: { type: array, items: { type: string } }
        options: { $ref: "#/components/schemas/Options" }
        comment: { type: [string, "null"] }

    TableSchema:
      description: One version of a table's definition, as its schema file holds it.
      type: object
      required: [version, id, fields, highestFieldId, partitionKeys, primaryKeys, options, timeMillis]
      properties:
        version: { type: integer, description: The file format's version. }
        id: { type: integer, format: int64 }
        fields: { type: array, items: { $ref: "#/components/schemas/StoredField" } }
        highestFieldId: { type: integer }
        partitionKeys: { type: array, items: { type: string } }
        primaryKeys: { type: array, items: { type: string } }
        options: { $ref: "#/components/schemas/Options" }
        comment: { type: [string, "null"] }
        timeMillis: { type: integer, format: int64 }

    FieldPath:
      description: The names that lead to one column, outermost first.
      type: array
      minItems: 1
      maxItems: 256
      items: { type: string }

    Move:
      type: object
      required: [fieldName, type]
      properties:
        fieldName: { type: string }
        referenceFieldName: { type: [string, "null"], description: "The neighbour, for `AFTER` and `BEFORE`." }
        type: { type: string, enum: [FIRST, AFTER, BEFORE, LAST] }

    SchemaChange:
      description: One change to a table's definition.
      oneOf:
        - type: object
          required: [action, key, value]
          properties:
            action: { const: setOption }
            key: { type: string }
            value: { $ref: "#/components/schemas/OptionValue" }
        - type: object
          required: [action, key]
          properties:
            action: { const: removeOption }
            key: { type: string }
        - type: object
          required: [action]
          properties:
            action: { const: updateComment }
            comment: { type: [string, "null"], description: Null clears it. }
        - type: object
          required: [action, fieldNames, dataType]
          properties:
            action: { const: addColumn }
            fieldNames: { $ref: "#/components/schemas/FieldPath" }
            dataType: { $ref: "#/components/schemas/DataType" }
            comment: { type: [string, "null"] }
            move: { anyOf: [{ $ref: "#/components/schemas/Move" }, { type: "null" }] }
        - type: object
          required: [action, fieldNames, newName]
          properties:
            action: { const: renameColumn }
            fieldNames: { $ref: "#/components/schemas/FieldPath" }
            newName: { type: string }
        - type: object
          required: [action, fieldNames]
          properties:
            action: { const: dropColumn }
            fieldNames: { $ref: "#/components/schemas/FieldPath" }
        - type: object
          required: [action, fieldNames, newDataType]
          properties:
            action: { const: updateColumnType }
            fieldNames: { $ref: "#/components/schemas/FieldPath" }
            newDataType: { $ref: "#/components/schemas/DataType" }
            keepNullability: { type: [boolean, "null"] }
        - type: object
          required: [action, fieldNames, newNullability]
          properties:
            action: { const: updateColumnNullability }
            fieldNames: { $ref: "#/components/schemas/FieldPath" }
            newNullability: { type: boolean }
        - type: object
          required: [action, fieldNames]
          properties:
            action: { const: updateColumnComment }
            fieldNames: { $ref: "#/components/schemas/FieldPath" }
            newComment: { type: [string, "null"] }
        - type: object
          required: [action, fieldNames]
          properties:
            action: { const: updateColumnDefaultValue }
            fieldNames: { $ref: "#/components/schemas/FieldPath" }
            newDefaultValue: { type: [string, "null"] }
        - type: object
          required: [action, move]
          properties:
            action: { const: updateColumnPosition }
            move: { $ref: "#/components/schemas/Move" }
        - type: object
          required: [action]
          properties:
            action: { const: dropPrimaryKey }

    Table:
      type: object
      required:
        - id
        - database
        - name
        - path
        - isExternal
        - schemaId
        - schema
        - owner
        - createdAt
        - createdBy
        - updatedAt
        - updatedBy
      properties:
        id: { type: string }
        database: { type: string }
        name: { type: string, description: Keeps `$branch_BRANCH` when a branch was asked for. }
        path: { type: string, description: "The table's root directory, for a branch too." }
        isExternal: { type: boolean }
        schemaId: { type: integer, format: int64 }
        schema: { $ref: "#/components/schemas/StoredSchema" }
        owner: { type: string }
        createdAt: { $ref: "#/components/schemas/Time" }
        createdBy: { type: string }
        updatedAt: { $ref: "#/components/schemas/Time" }
        updatedBy: { type: string }

    Snapshot:
      description: A version of a table's data. It keeps every field it was committed with, listed here or not.
      type: object
      required:
        - id
        - schemaId
        - baseManifestList
        - deltaManifestList
        - commitUser
        - commitIdentifier
        - commitKind
        - timeMillis
      properties:
        version: { type: [integer, "null"] }
        uuid: { type: [string, "null"] }
        id: { type: integer, format: int64, minimum: 1 }
        schemaId: { type: integer, format: int64, minimum: 0 }
        baseManifestList: { type: [string, "null"] }
        baseManifestListSize: { type: [integer, "null"], format: int64 }
        deltaManifestList: { type: [string, "null"] }
        deltaManifestListSize: { type: [integer, "null"], format: int64 }
        changelogManifestList: { type: [string, "null"] }
        changelogManifestListSize: { type: [integer, "null"], format: int64 }
        indexManifest: { type: [string, "null"] }
        commitUser: { type: [string, "null"] }
        commitIdentifier: { type: integer, format: int64, description: 9223372036854775807 for a batch commit. }
        commitKind: { type: string, description: "`APPEND`, `COMPACT`, `OVERWRITE` or `ANALYZE`." }
        timeMillis: { type: integer, format: int64 }
        logOffsets: { type: [object, "null"], additionalProperties: { type: integer, format: int64 } }
        totalRecordCount: { type: [integer, "null"], format: int64 }
        deltaRecordCount: { type: [integer, "null"], format: int64 }
        changelogRecordCount: { type: [integer, "null"], format: int64 }
        watermark: { type: [integer, "null"], format: int64 }
        statistics: { type: [string, "null"], description: The name of a statistics file. }
        properties:
          type: [object, "null"]
          additionalProperties: { type: [string, "null"] }
        nextRowId: { type: [integer, "null"], format: int64 }
        operation: { type: [string, "null"] }
        writerVersion: { type: [string, "null"] }
      additionalProperties: true

    TableStatistics:
      description: A table's totals. A negative value is not known.
      type: object
      required: [recordCount, fileSizeInBytes, fileCount, lastFileCreationTime]
      properties:
        recordCount: { type: integer, format: int64 }
        fileSizeInBytes: { type: integer, format: int64 }
        fileCount: { type: integer, format: int64 }
        lastFileCreationTime: { type: integer, format: int64 }

    TableSnapshot:
      description: The latest snapshot with the table's totals. A negative value is not known.
      type: object
      required: [snapshot, recordCount, fileSizeInBytes, fileCount, lastFileCreationTime]
      properties:
        snapshot: { $ref: "#/components/schemas/Snapshot" }
        recordCount: { type: integer, format: int64 }
        fileSizeInBytes: { type: integer, format: int64 }
        fileCount: { type: integer, format: int64 }
        lastFileCreationTime: { type: integer, format: int64 }

    Instant:
      description: A point in a table's history.
      oneOf:
        - type: object
          required: [type, snapshotId]
          properties:
            type: { const: snapshot }
            snapshotId: { type: integer, format: int64 }
        - type: object
          required: [type, tagName]
          properties:
            type: { const: tag }
            tagName: { $ref: "#/components/schemas/Name" }

    CommitLockHolder:
      type: object
      required: [tableId, commitUser]
      properties:
        tableId: { $ref: "#/components/schemas/Name" }
        commitUser: { $ref: "#/components/schemas/Name" }

    CommitLock:
      type: object
      required: [acquired, expiresAtMillis, leaseMillis]
      properties:
        acquired:
          type: boolean
          description: False while another writer holds the lease; both numbers are then 0.
        commitUser: { type: [string, "null"] }
        expiresAtMillis: { $ref: "#/components/schemas/Time" }
        leaseMillis: { type: integer }
        snapshot:
          anyOf: [{ $ref: "#/components/schemas/Snapshot" }, { type: "null" }]
          description: The latest snapshot when the lease was granted.

    Tag:
      type: object
      required: [tagName, snapshot]
      properties:
        tagName: { type: string }
        snapshot: { $ref: "#/components/schemas/Snapshot" }
        tagCreateTime: { type: [integer, "null"], format: int64 }
        tagTimeRetained: { type: [string, "null"], description: "An ISO 8601 duration, such as `PT24H`." }

    Consumer:
      type: object
      required: [consumerId, nextSnapshot]
      properties:
        consumerId: { type: string }
        nextSnapshot: { type: integer, format: int64 }

    PartitionSpec:
      description: A value for each partition key. The table's default partition name stands for null.
      type: object
      additionalProperties: { type: string }

    PartitionStatistics:
      description: A writer's statistics for one partition.
      type: object
      required: [spec, recordCount, fileSizeInBytes, fileCount, lastFileCreationTime]
      properties:
        spec: { $ref: "#/components/schemas/PartitionSpec" }
        recordCount: { type: integer, format: int64 }
        fileSizeInBytes: { type: integer, format: int64 }
        fileCount: { type: integer, format: int64 }
        lastFileCreationTime: { type: integer, format: int64 }
        totalBuckets: { type: [integer, "null"], minimum: -2147483648, maximum: 2147483647 }

    Partition:
      description: A partition and its totals. A negative value is not known.
      type: object
      required:
        - spec
        - recordCount
        - fileSizeInBytes
        - fileCount
        - lastFileCreationTime
        - totalBuckets
        - done
      properties:
        spec: { $ref: "#/components/schemas/PartitionSpec" }
        recordCount: { type: integer, format: int64 }
        fileSizeInBytes: { type: integer, format: int64 }
        fileCount: { type: integer, format: int64 }
        lastFileCreationTime: { type: integer, format: int64 }
        totalBuckets: { type: integer }
        done: { type: boolean }
        createdAt: { $ref: "#/components/schemas/Time" }
        createdBy: { type: string }
        updatedAt: { $ref: "#/components/schemas/Time" }
        updatedBy: { type: string }
        options: { $ref: "#/components/schemas/Options" }

    ViewSchema:
      description: A view's definition in a request.
      type: object
      required: [fields, query]
      properties:
        fields: { type: array, maxItems: 20000, items: { $ref: "#/components/schemas/DataField" } }
        query: { type: string }
        dialects:
          type: [object, "null"]
          additionalProperties: { type: string }
          description: The query as each engine (`flink`, `spark`) spells it.
        comment: { type: [string, "null"] }
        options: { $ref: "#/components/schemas/OptionsInput" }

    StoredViewSchema:
      description: A view's definition in a reply.
      type: object
      required: [fields, query, dialects, options]
      properties:
        fields: { type: array, items: { $ref: "#/components/schemas/StoredField" } }
        query: { type: string }
        dialects: { type: object, additionalProperties: { type: string } }
        comment: { type: [string, "null"] }
        options: { $ref: "#/components/schemas/Options" }

    View:
      type: object
      required: [id, name, schema, owner, createdAt, createdBy, updatedAt, updatedBy]
      properties:
        id: { type: string }
        name: { type: string }
        schema: { $ref: "#/components/schemas/StoredViewSchema" }
        owner: { type: string }
        createdAt: { $ref: "#/components/schemas/Time" }
        createdBy: { type: string }
        updatedAt: { $ref: "#/components/schemas/Time" }
        updatedBy: { type: string }

    ViewChange:
      description: One change to a view.
      oneOf:
        - type: object
          required: [action, key, value]
          properties:
            action: { const: setOption }
            key: { type: string }
            value: { $ref: "#/components/schemas/OptionValue" }
        - type: object
          required: [action, key]
          properties:
            action: { const: removeOption }
            key: { type: string }
        - type: object
          required: [action]
          properties:
            action: { const: updateComment }
            comment: { type: [string, "null"], description: Null clears it. }
        - type: object
          required: [action, dialect, query]
          properties:
            action: { const: addDialect }
            dialect: { $ref: "#/components/schemas/Name" }
            query: { type: string }
        - type: object
          required: [action, dialect, query]
          properties:
            action: { const: updateDialect }
            dialect: { $ref: "#/components/schemas/Name" }
            query: { type: string }
        - type: object
          required: [action, dialect]
          properties:
            action: { const: dropDialect }
            dialect: { $ref: "#/components/schemas/Name" }

    FunctionResource:
      type: object
      required: [resourceType, uri]
      properties:
        resourceType: { type: string }
        uri: { type: string }

    FunctionDefinition:
      description: How one engine runs a function.
      oneOf:
        - type: object
          required: [type]
          properties:
            type: { const: file }
            fileResources: { type: [array, "null"], items: { $ref: "#/components/schemas/FunctionResource" } }
            language: { type: [string, "null"] }
            className: { type: [string, "null"] }
            functionName: { type: [string, "null"] }
        - type: object
          required: [type, definition]
          properties:
            type: { const: sql }
            definition: { type: string }
        - type: object
          required: [type, definition]
          properties:
            type: { const: lambda }
            definition: { type: string }
            language: { type: [string, "null"] }

    CatalogFunction:
      type: object
      required:
        - uuid
        - name
        - deterministic
        - definitions
        - options
        - owner
        - createdAt
        - createdBy
        - updatedAt
        - updatedBy
      properties:
        uuid: { type: string }
        name: { type: string }
        inputParams: { type: [array, "null"], items: { $ref: "#/components/schemas/StoredField" } }
        returnParams: { type: [array, "null"], items: { $ref: "#/components/schemas/StoredField" } }
        deterministic: { type: boolean }
        definitions: { type: object, additionalProperties: { $ref: "#/components/schemas/FunctionDefinition" } }
        comment: { type: [string, "null"] }
        options: { $ref: "#/components/schemas/Options" }
        owner: { type: string }
        createdAt: { $ref: "#/components/schemas/Time" }
        createdBy: { type: string }
        updatedAt: { $ref: "#/components/schemas/Time" }
        updatedBy: { type: string }

    FunctionChange:
      description: One change to a function.
      oneOf:
        - type: object
          required: [action, key, value]
          properties:
            action: { const: setOption }
            key: { type: string }
            value: { $ref: "#/components/schemas/OptionValue" }
        - type: object
          required: [action, key]
          properties:
            action: { const: removeOption }
            key: { type: string }
        - type: object
          required: [action]
          properties:
            action: { const: updateComment }
            comment: { type: [string, "null"], description: Null clears it. }
        - type: object
          required: [action, name, definition]
          properties:
            action: { const: addDefinition }
            name: { $ref: "#/components/schemas/Name" }
            definition: { $ref: "#/components/schemas/FunctionDefinition" }
        - type: object
          required: [action, name, definition]
          properties:
            action: { const: updateDefinition }
            name: { $ref: "#/components/schemas/Name" }
            definition: { $ref: "#/components/schemas/FunctionDefinition" }
        - type: object
          required: [action, name]
          properties:
            action: { const: dropDefinition }
            name: { $ref: "#/components/schemas/Name" }

    SemanticViewDefinition:
      type: object
      required: [format, content]
      properties:
        format: { type: string, description: "`databricks-yaml`, `snowflake-yaml` or `ossie-yaml`." }
        content: { type: string, description: Kept byte for byte. More than 1 MiB of UTF-8 is refused with 413. }

    SemanticView:
      type: object
      required: [name, definition]
      properties:
        name: { type: string }
        definition: { $ref: "#/components/schemas/SemanticViewDefinition" }

    EntityType:
      description: "`DATABASE`, `TABLE`, `COLUMN`, `VIEW` or `FUNCTION`."
      type: string
      minLength: 1
      maxLength: 255

    EntityName:
      description: Names joined by dots, such as `sales`, `sales.orders` or `sales.orders.total`.
      type: string
      minLength: 1
      maxLength: 2048

    LabelKey:
      type: object
      required: [entityType, entityName, key]
      properties:
        entityType: { $ref: "#/components/schemas/EntityType" }
        entityName: { $ref: "#/components/schemas/EntityName" }
        key: { $ref: "#/components/schemas/Name" }

    Label:
      type: object
      required: [entityType, entityName, key, value]
      properties:
        entityType: { $ref: "#/components/schemas/EntityType" }
        entityName: { $ref: "#/components/schemas/EntityName" }
        key: { $ref: "#/components/schemas/Name" }
        value: { type: string }

    Principal: { description: "`user:NAME` or `role:NAME`.", type: string, minLength: 1, maxLength: 128 }

    Access:
      description: What a grant allows. `ALL` is every access that the resource's type has.
      type: string
      enum:
        - ALL
        - DESCRIBE
        - LIST
        - SELECT
        - UPDATE
        - ALTER
        - DROP
        - GRANT
        - CREATEDATABASE
        - CREATETABLE
        - CREATEVIEW
        - CREATEFUNCTION

    ResourceType:
      description: Only the two `_ALL` scopes reach the objects inside a catalog or database, present and future.
      type: string
      enum: [CATALOG, CATALOG_ALL, DATABASE, DATABASE_ALL, TABLE, COLUMN, VIEW, FUNCTION]

    PermissionResource:
      description: An object or scope. It carries exactly the names that its type needs.
      type: object
      required: [type]
      properties:
        type: { $ref: "#/components/schemas/ResourceType" }
        database: { $ref: "#/components/schemas/Name" }
        table: { $ref: "#/components/schemas/Name" }
        view: { $ref: "#/components/schemas/Name" }
        function: { $ref: "#/components/schemas/Name" }
      additionalProperties: false

    PermissionColumns:
      description: The top-level columns of a `COLUMN` grant. Exactly one of the two lists is given, without repeats.
      type: object
      properties:
        columnNames: { type: array, minItems: 1, maxItems: 20000, items: { type: string, minLength: 1 } }
        excludedColumnNames: { type: array, minItems: 1, maxItems: 20000, items: { type: string, minLength: 1 } }
      additionalProperties: false

    PermissionAssignment:
      type: object
      required: [resource, access, principal]
      properties:
        resource: { $ref: "#/components/schemas/PermissionResource" }
        access: { $ref: "#/components/schemas/Access" }
        principal: { $ref: "#/components/schemas/Principal" }
        columns: { $ref: "#/components/schemas/PermissionColumns" }
        expireTime:
          type: string
          maxLength: 64
          description: When the grant ends, in UTC, such as `2030-01-01T00:00:00Z`.
      additionalProperties: false

    PolicyType: { type: string, enum: [ROW_FILTER, COLUMN_MASKING] }

    RowFilter:
      type: object
      required: [predicate]
      properties:
        predicate:
          type: string
          minLength: 1
          maxLength: 61440
          description: A Paimon predicate as JSON text, at most 61,440 bytes.
      additionalProperties: false

    ColumnMask:
      type: object
      required: [onColumn, transform]
      properties:
        onColumn: { type: string, minLength: 1 }
        transform:
          type: string
          minLength: 1
          maxLength: 61440
          description: A Paimon transform as JSON text, at most 61,440 bytes. It yields the column's type.
      additionalProperties: false

    Policy:
      description: A row filter or a column mask, for one principal on one table.
      type: object
      required: [resource, principal]
      properties:
        resource:
          type: object
          required: [type, database, table]
          properties:
            type: { const: TABLE }
            database: { type: string }
            table: { type: string }
        principal: { $ref: "#/components/schemas/Principal" }
        rowFilter: { $ref: "#/components/schemas/RowFilter" }
        columnMask: { $ref: "#/components/schemas/ColumnMask" }

    GetConfigResponse:
      type: object
      required: [defaults, overrides]
      properties:
        defaults: { $ref: "#/components/schemas/Options" }
        overrides: { $ref: "#/components/schemas/Options" }

    ListDatabasesResponse:
      type: object
      required: [databases, nextPageToken]
      properties:
        databases: { type: array, items: { type: string } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    CreateDatabaseRequest:
      type: object
      required: [name]
      properties:
        name: { $ref: "#/components/schemas/Name" }
        options: { $ref: "#/components/schemas/OptionsInput" }

    AlterDatabaseRequest:
      type: object
      properties:
        removals: { type: [array, "null"], items: { type: string } }
        updates: { $ref: "#/components/schemas/OptionsInput" }

    AlterDatabaseResponse:
      type: object
      required: [removed, updated, missing]
      properties:
        removed: { type: array, items: { type: string } }
        updated: { type: array, items: { type: string } }
        missing: { type: array, items: { type: string }, description: The removals that named no option. }

    ListTablesResponse:
      type: object
      required: [tables, nextPageToken]
      properties:
        tables: { type: array, items: { type: string } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    ListTableDetailsResponse:
      type: object
      required: [tableDetails, nextPageToken]
      properties:
        tableDetails: { type: array, items: { $ref: "#/components/schemas/Table" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    ListTablesGloballyResponse:
      type: object
      required: [tables, nextPageToken]
      properties:
        tables: { type: array, items: { $ref: "#/components/schemas/Identifier" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    CreateTableRequest:
      type: object
      required: [identifier, schema]
      properties:
        identifier: { $ref: "#/components/schemas/Identifier" }
        schema: { $ref: "#/components/schemas/Schema" }

    RegisterTableRequest:
      type: object
      required: [identifier, path]
      properties:
        identifier: { $ref: "#/components/schemas/Identifier" }
        path: { type: string, minLength: 1, description: The table's root directory. }

    AlterTableRequest:
      type: object
      required: [changes]
      properties:
        changes: { type: array, items: { $ref: "#/components/schemas/SchemaChange" } }

    RenameTableRequest: { $ref: "#/components/schemas/Rename" }

    ReplaceTableRequest:
      type: object
      required: [schema]
      properties:
        schema: { $ref: "#/components/schemas/Schema" }

    CommitTableRequest:
      type: object
      required: [snapshot]
      properties:
        tableId:
          type: [string, "null"]
          description: Guards against a table that was dropped and created again.
        tableUuid: { type: [string, "null"], description: What pypaimon 1.3 calls `tableId`. }
        baseSnapshotUuid:
          type: [string, "null"]
          description: The `uuid` of the snapshot that this one builds on, null if it has none. Not checked when absent.
        snapshot: { $ref: "#/components/schemas/Snapshot" }
        statistics:
          type: [array, "null"]
          maxItems: 100000
          items: { $ref: "#/components/schemas/PartitionStatistics" }
          description: What the commit adds to each partition; negative for what it removes.

    CommitTableResponse:
      type: object
      required: [success]
      properties:
        success: { type: boolean }

    GetLatestSnapshotResponse:
      type: object
      required: [snapshot]
      properties:
        snapshot: { $ref: "#/components/schemas/TableSnapshot" }

    GetSnapshotResponse:
      type: object
      required: [snapshot]
      properties:
        snapshot: { $ref: "#/components/schemas/Snapshot" }

    ListSnapshotsResponse:
      type: object
      required: [snapshots, nextPageToken]
      properties:
        snapshots: { type: array, items: { $ref: "#/components/schemas/Snapshot" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    RollbackTableRequest:
      type: object
      required: [instant]
      properties:
        instant: { $ref: "#/components/schemas/Instant" }
        fromSnapshot:
          type: [integer, "null"]
          format: int64
          description: Refuse unless this is the latest snapshot.
        tableId: { type: [string, "null"], description: Refuse unless this is the table's id. }
        previewId: { type: [string, "null"], description: Refuse unless a preview would still have this id. }
        restoreColumns:
          type: [boolean, "null"]
          description: Also adds a schema that has the columns of that snapshot, with their values. It needs `ALTER` too.

    AcquireCommitLockRequest: { $ref: "#/components/schemas/CommitLockHolder" }

    RenewCommitLockRequest: { $ref: "#/components/schemas/CommitLockHolder" }

    ReleaseCommitLockRequest: { $ref: "#/components/schemas/CommitLockHolder" }

    ListSchemasResponse:
      type: object
      required: [schemas, nextPageToken]
      properties:
        schemas: { type: array, items: { $ref: "#/components/schemas/TableSchema" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    GetSchemaResponse:
      type: object
      required: [schema]
      properties:
        schema: { $ref: "#/components/schemas/TableSchema" }

    RollbackSchemaRequest:
      type: object
      required: [schemaId]
      properties:
        schemaId: { type: integer, format: int64 }

    ListBranchesResponse:
      type: object
      required: [branches]
      properties:
        branches: { type: array, items: { type: string } }

    CreateBranchRequest:
      type: object
      required: [branch]
      properties:
        branch: { $ref: "#/components/schemas/Name" }
        fromTag: { anyOf: [{ $ref: "#/components/schemas/Name" }, { type: "null" }] }

    RenameBranchRequest:
      type: object
      required: [toBranch]
      properties:
        toBranch: { $ref: "#/components/schemas/Name" }

    ForwardBranchRequest:
      type: object
      properties:
        fromSnapshot:
          type: [integer, "null"]
          format: int64
          description: Refuse unless this is the latest snapshot of the branch being changed. 0 stands for none.
        tableId: { type: [string, "null"], description: Refuse unless this is the table's id. }
        previewId: { type: [string, "null"], description: Refuse unless a preview would still have this id. }

    MovedConsumer:
      description: A consumer that was beyond the new head, with its next snapshot before and after.
      type: object
      required: [consumerId, from, to]
      properties:
        consumerId: { type: string }
        from: { type: integer, format: int64 }
        to: { type: integer, format: int64 }

    SkippingConsumer:
      description: A consumer that misses some of the snapshots that a fast-forward brings, unless it is reset.
      type: object
      required: [consumerId, resetTo]
      properties:
        consumerId: { type: string }
        resetTo: { type: integer, format: int64, description: The first of the new snapshots. }

    HistoryChange:
      description: What a rollback or a fast-forward did. Snapshot 0 stands for an empty branch.
      type: object
      required: [fromSnapshot, toSnapshot, deletedTags, movedConsumers]
      properties:
        fromSnapshot: { type: integer, format: int64 }
        toSnapshot: { type: integer, format: int64 }
        deletedTags: { type: array, items: { type: string } }
        movedConsumers: { type: array, items: { $ref: "#/components/schemas/MovedConsumer" } }
        skippingConsumers:
          type: array
          items: { $ref: "#/components/schemas/SkippingConsumer" }
          description: Only for a fast-forward.

    TaggedSnapshot:
      type: object
      required: [tagName, snapshotId]
      properties:
        tagName: { type: string }
        snapshotId: { type: integer, format: int64 }

    ListTaggedSnapshotsResponse:
      type: object
      required: [tags, nextPageToken]
      properties:
        tags: { type: array, items: { $ref: "#/components/schemas/TaggedSnapshot" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    HistoryPreview:
      description: What a rollback or a fast-forward would do now. Snapshot 0 stands for an empty branch.
      type: object
      required:
        - previewId
        - tableId
        - fromSnapshot
        - toSnapshot
        - discardedSnapshots
        - discardedRows
        - deletedTags
        - movedConsumers
        - schemaChanges
      properties:
        previewId:
          type: string
          description: Changes with the table, either snapshot, the schema, and the tags and consumers that are named here.
        tableId: { type: string }
        fromSnapshot: { type: integer, format: int64, description: The latest snapshot of the branch being changed. }
        toSnapshot: { type: integer, format: int64 }
        discardedSnapshots:
          type: integer
          format: int64
          description: The commits that would no longer be in the branch's past.
        discardedRows: { type: integer, format: int64, description: The rows that those commits added. }
        schemaChanges:
          type: array
          items: { $ref: "#/components/schemas/DefinitionChange" }
          description: What a fast-forward changes in the schema. A rollback makes these changes only with `restoreColumns`.
        deletedTags: { type: array, items: { type: string } }
        movedConsumers: { type: array, items: { $ref: "#/components/schemas/MovedConsumer" } }
        skippingConsumers:
          type: array
          items: { $ref: "#/components/schemas/SkippingConsumer" }
          description: Only for a fast-forward.

    ListTagsResponse:
      type: object
      required: [tags, nextPageToken]
      properties:
        tags: { type: array, items: { type: string } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    CreateTagRequest:
      type: object
      required: [tagName]
      properties:
        tagName: { $ref: "#/components/schemas/Name" }
        snapshotId: { type: [integer, "null"], format: int64, description: The latest when unset. }
        timeRetained:
          type: [string, "null"]
          description: How long to keep the tag, such as `7 d`. For ever when unset.

    ListConsumersResponse:
      type: object
      required: [consumers, nextPageToken]
      properties:
        consumers: { type: array, items: { $ref: "#/components/schemas/Consumer" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    ResetConsumerRequest:
      type: object
      required: [consumerId]
      properties:
        consumerId: { $ref: "#/components/schemas/Name" }
        nextSnapshotId:
          type: [integer, "null"]
          format: int64
          description: Deletes the consumer when unset.

    ListPartitionsResponse:
      type: object
      required: [partitions, nextPageToken]
      properties:
        partitions: { type: array, items: { $ref: "#/components/schemas/Partition" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    CreatePartitionsRequest:
      type: object
      required: [partitionSpecs]
      properties:
        partitionSpecs: { type: array, maxItems: 100000, items: { $ref: "#/components/schemas/PartitionSpec" } }
        ignoreIfExists:
          type: [boolean, "null"]
          description: True when unset. If false, a partition that exists is 409.
        partitionStatistics:
          type: [array, "null"]
          maxItems: 100000
          items: { $ref: "#/components/schemas/PartitionStatistics" }
          description: Matched by spec. A negative value leaves the stored one.
        replaceStatistics:
          type: [boolean, "null"]
          description: Whether the statistics replace the stored ones, or add to them.
        partitionOptions:
          type: [array, "null"]
          maxItems: 100000
          items: { $ref: "#/components/schemas/Options" }
          description:
            One for each spec, in order; `{}` for none. `path` sets a custom location, and the partition's default
            directory resets it.

    CreatePartitionsResponse:
      type: object
      required: [created, existed]
      properties:
        created: { type: array, items: { $ref: "#/components/schemas/PartitionSpec" } }
        existed: { type: array, items: { $ref: "#/components/schemas/PartitionSpec" } }

    DropPartitionsRequest:
      type: object
      required: [partitionSpecs]
      properties:
        partitionSpecs: { type: array, maxItems: 100000, items: { $ref: "#/components/schemas/PartitionSpec" } }
        ignoreIfNotExists:
          type: [boolean, "null"]
          description: True when unset. If false, a missing partition is 404.

    DropPartitionsResponse:
      type: object
      required: [dropped, missing]
      properties:
        dropped: { type: array, items: { $ref: "#/components/schemas/PartitionSpec" } }
        missing: { type: array, items: { $ref: "#/components/schemas/PartitionSpec" } }

    MarkPartitionsDoneRequest:
      type: object
      required: [specs]
      properties:
        specs: { type: array, maxItems: 100000, items: { $ref: "#/components/schemas/PartitionSpec" } }

    ListPartitionsByNamesRequest:
      type: object
      required: [specs]
      properties:
        specs: { type: array, maxItems: 1000, items: { $ref: "#/components/schemas/PartitionSpec" } }

    ListPartitionsByNamesResponse:
      type: object
      required: [partitions, nextPageToken]
      properties:
        partitions: { type: array, items: { $ref: "#/components/schemas/Partition" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    ListPartitionsByFilterRequest:
      type: object
      properties:
        filter:
          type: [string, "null"]
          description: A Paimon predicate over the partition keys, as JSON text.
        partitionNamePattern: { anyOf: [{ $ref: "#/components/schemas/NamePattern" }, { type: "null" }] }
        maxResults: { type: [integer, "null"], minimum: 0 }
        pageToken: { type: [string, "null"] }

    ListPartitionsByFilterResponse:
      type: object
      required: [partitions, nextPageToken]
      properties:
        partitions: { type: array, items: { $ref: "#/components/schemas/Partition" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    ListViewsResponse:
      type: object
      required: [views, nextPageToken]
      properties:
        views: { type: array, items: { type: string } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    ListViewDetailsResponse:
      type: object
      required: [viewDetails, nextPageToken]
      properties:
        viewDetails: { type: array, items: { $ref: "#/components/schemas/View" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    ListViewsGloballyResponse:
      type: object
      required: [views, nextPageToken]
      properties:
        views: { type: array, items: { $ref: "#/components/schemas/Identifier" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    CreateViewRequest:
      type: object
      required: [identifier, schema]
      properties:
        identifier: { $ref: "#/components/schemas/Identifier" }
        schema: { $ref: "#/components/schemas/ViewSchema" }

    AlterViewRequest:
      type: object
      required: [changes]
      properties:
        changes: { type: array, items: { $ref: "#/components/schemas/ViewChange" } }

    RenameViewRequest: { $ref: "#/components/schemas/Rename" }

    ListFunctionsResponse:
      type: object
      required: [functions, nextPageToken]
      properties:
        functions: { type: array, items: { type: string } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    ListFunctionDetailsResponse:
      type: object
      required: [functionDetails, nextPageToken]
      properties:
        functionDetails: { type: array, items: { $ref: "#/components/schemas/CatalogFunction" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    ListFunctionsGloballyResponse:
      type: object
      required: [functions, nextPageToken]
      properties:
        functions: { type: array, items: { $ref: "#/components/schemas/Identifier" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    CreateFunctionRequest:
      type: object
      required: [name]
      properties:
        name:
          $ref: "#/components/schemas/Name"
          description: Letters, digits, `.`, `_` and `-`, with at least one letter.
        inputParams: { type: [array, "null"], maxItems: 20000, items: { $ref: "#/components/schemas/DataField" } }
        returnParams: { type: [array, "null"], maxItems: 20000, items: { $ref: "#/components/schemas/DataField" } }
        deterministic: { type: [boolean, "null"] }
        definitions:
          type: [object, "null"]
          additionalProperties: { $ref: "#/components/schemas/FunctionDefinition" }
          description: By engine, such as `flink` or `spark`.
        comment: { type: [string, "null"] }
        options: { $ref: "#/components/schemas/OptionsInput" }

    AlterFunctionRequest:
      type: object
      required: [changes]
      properties:
        changes: { type: array, items: { $ref: "#/components/schemas/FunctionChange" } }

    ListSemanticViewsResponse:
      type: object
      required: [semanticViews]
      properties:
        semanticViews: { type: array, items: { type: string } }
        nextPageToken: { type: string, description: Absent on the last page. }

    UpsertSemanticViewRequest:
      type: object
      required: [definition]
      properties:
        definition: { $ref: "#/components/schemas/SemanticViewDefinition" }

    LabelPage:
      type: object
      required: [labels]
      properties:
        labels: { type: array, items: { $ref: "#/components/schemas/Label" } }
        nextPageToken: { type: string, description: Absent on the last page. }

    GetLabelRequest: { $ref: "#/components/schemas/LabelKey" }

    UpsertLabelRequest: { $ref: "#/components/schemas/Label" }

    DeleteLabelRequest: { $ref: "#/components/schemas/LabelKey" }

    UpsertLabelByPathRequest:
      type: object
      required: [value]
      properties:
        value: { type: string }

    ListPermissionsResponse:
      type: object
      required: [permissions]
      properties:
        permissions: { type: array, items: { $ref: "#/components/schemas/PermissionAssignment" } }
        nextPageToken: { type: string, description: Absent on the last page. }

    GrantPermissionRequest: { $ref: "#/components/schemas/PermissionAssignment" }

    RevokePermissionRequest:
      type: object
      required: [resource, access, principal]
      properties:
        resource: { $ref: "#/components/schemas/PermissionResource" }
        access: { $ref: "#/components/schemas/Access" }
        principal: { $ref: "#/components/schemas/Principal" }
      additionalProperties: false

    ListPoliciesResponse:
      type: object
      required: [policies]
      properties:
        policies: { type: array, items: { $ref: "#/components/schemas/Policy" } }
        nextPageToken: { type: string, description: Absent on the last page. }

    CreatePolicyRequest:
      description: Holds exactly one of `rowFilter` and `columnMask`.
      type: object
      required: [principal]
      properties:
        principal: { $ref: "#/components/schemas/Principal" }
        rowFilter: { $ref: "#/components/schemas/RowFilter" }
        columnMask: { $ref: "#/components/schemas/ColumnMask" }
      additionalProperties: false

    ReplacePolicyRequest:
      description: Holds exactly one of `rowFilter` and `columnMask`.
      type: object
      required: [principal]
      properties:
        principal: { $ref: "#/components/schemas/Principal" }
        rowFilter: { $ref: "#/components/schemas/RowFilter" }
        columnMask: { $ref: "#/components/schemas/ColumnMask" }
        replaces:
          type: string
          maxLength: 61440
          description: The present predicate or transform, as listed. If it has changed since, the answer is 409.
      additionalProperties: false

    DropPolicyRequest:
      type: object
      required: [type, principal]
      properties:
        type: { $ref: "#/components/schemas/PolicyType" }
        principal: { $ref: "#/components/schemas/Principal" }
        column: { type: string, minLength: 1, description: "Given for a mask, and only then." }
      additionalProperties: false

    GetTableTokenResponse:
      type: object
      required: [token, expiresAtMillis]
      properties:
        token:
          $ref: "#/components/schemas/Options"
          description: File system options. Empty if the catalog hands out no credentials.
        expiresAtMillis: { $ref: "#/components/schemas/Time" }

    AuthTableQueryRequest:
      type: object
      properties:
        select:
          type: [array, "null"]
          items: { type: string }
          description: The top-level columns to be read; all of them when unset.

    AuthTableQueryResponse:
      description: Empty when nothing restricts the caller.
      type: object
      properties:
        filter:
          type: array
          items: { type: string }
          description: Predicates as JSON text. A row must pass them all.
        columnMasking:
          type: object
          additionalProperties: { type: string }
          description: A transform as JSON text, by column.

    StorageCredentials:
      description: How the server signs its own requests.
      oneOf:
        - type: object
          required: [type, accessKeyId, secretAccessKey]
          properties:
            type: { const: static }
            accessKeyId: { type: string, minLength: 1 }
            secretAccessKey: { type: string, minLength: 1 }
            sessionToken: { type: string, minLength: 1 }
          additionalProperties: false
        - type: object
          required: [type, roleArn, tokenFile]
          properties:
            type: { const: webIdentity }
            roleArn: { type: string, minLength: 1 }
            tokenFile: { type: string, minLength: 1 }
            stsEndpoint: { type: string, minLength: 1 }
          additionalProperties: false

    StorageVending:
      description: "What engines are handed: nothing, temporary keys for one table, or fixed keys."
      oneOf:
        - type: object
          required: [type]
          properties:
            type: { const: none }
          additionalProperties: false
        - type: object
          required: [type]
          properties:
            type: { const: sts }
            allowBucketListing:
              type: boolean
              description: Lets engines list every file name in the bucket, which pypaimon needs in order to write.
            roleArn: { type: string, minLength: 1 }
            endpoint: { type: string, minLength: 1 }
            externalId: { type: string, minLength: 1 }
            durationSeconds: { type: integer, minimum: 900, maximum: 604800 }
          additionalProperties: false
        - type: object
          required: [type, accessKeyId, secretAccessKey]
          properties:
            type: { const: static }
            accessKeyId: { type: string, minLength: 1 }
            secretAccessKey: { type: string, minLength: 1 }
          additionalProperties: false

    StorageSettings:
      description: How to reach a catalog's storage.
      oneOf:
        - $ref: "#/components/schemas/S3Settings"
        - $ref: "#/components/schemas/HdfsSettings"
      discriminator:
        propertyName: type
        mapping:
          s3: "#/components/schemas/S3Settings"
          minio: "#/components/schemas/S3Settings"
          r2: "#/components/schemas/S3Settings"
          oss: "#/components/schemas/S3Settings"
          hdfs: "#/components/schemas/HdfsSettings"

    HdfsCredentials:
      description: A plain user name, or what a gateway asks for.
      oneOf:
        - type: object
          required: [type, user]
          properties:
            type: { const: simple }
            user: { type: string, minLength: 1 }
          additionalProperties: false
        - type: object
          required: [type, user, password]
          properties:
            type: { const: basic }
            user: { type: string, minLength: 1 }
            password: { type: string, minLength: 1 }
          additionalProperties: false
        - type: object
          required: [type, token]
          properties:
            type: { const: bearer }
            token: { type: string, minLength: 1 }
          additionalProperties: false

    HdfsSettings:
      description: How to reach one HDFS cluster, over WebHDFS or HttpFS.
      type: object
      required: [type, cluster, endpoints, credentials]
      properties:
        type: { type: string, enum: [hdfs] }
        cluster:
          type: string
          minLength: 1
          description: The name service, or the NameNode's RPC address, as it stands in hdfs://CLUSTER/path.
        endpoints:
          type: array
          minItems: 1
          maxItems: 8
          items: { type: string, minLength: 1 }
          description: The HTTP address of each NameNode or gateway, with any path that precedes /webhdfs/v1.
        credentials: { $ref: "#/components/schemas/HdfsCredentials" }
      additionalProperties: false

    S3Settings:
      description: How to reach an object store.
      type: object
      required: [type, credentials]
      properties:
        type: { type: string, enum: [s3, minio, r2, oss] }
        endpoint: { type: string, minLength: 1, description: The address that the server uses. }
        clientEndpoint: { type: string, minLength: 1, description: "The address that engines use, if it differs." }
        region: { type: string, minLength: 1 }
        pathStyle: { type: boolean, description: "Whether the bucket goes in the path, not the host name." }
        credentials: { $ref: "#/components/schemas/StorageCredentials" }
        vending: { $ref: "#/components/schemas/StorageVending" }
      additionalProperties: false

    StorageChange:
      description: >-
        Changes a catalog's own storage settings, whose type it names. Each field given replaces the stored one whole,
        and null restores its default. The others stay, secrets included, but a stored secret is never sent to a new
        address.
      oneOf:
        - $ref: "#/components/schemas/S3Change"
        - $ref: "#/components/schemas/HdfsChange"
      discriminator:
        propertyName: type
        mapping:
          s3: "#/components/schemas/S3Change"
          minio: "#/components/schemas/S3Change"
          r2: "#/components/schemas/S3Change"
          oss: "#/components/schemas/S3Change"
          hdfs: "#/components/schemas/HdfsChange"

    HdfsChange:
      type: object
      required: [type]
      properties:
        type: { type: string, enum: [hdfs] }
        cluster: { type: string, minLength: 1 }
        endpoints: { type: array, minItems: 1, maxItems: 8, items: { type: string, minLength: 1 } }
        credentials: { $ref: "#/components/schemas/HdfsCredentials" }
      additionalProperties: false

    S3Change:
      type: object
      required: [type]
      properties:
        type: { type: string, enum: [s3, minio, r2, oss] }
        endpoint: { type: [string, "null"], minLength: 1 }
        clientEndpoint: { type: [string, "null"], minLength: 1 }
        region: { type: [string, "null"], minLength: 1 }
        pathStyle: { type: [boolean, "null"] }
        credentials: { $ref: "#/components/schemas/StorageCredentials" }
        vending: { $ref: "#/components/schemas/StorageVending" }
      additionalProperties: false

    StorageSummary:
      description: Storage settings without their secrets.
      oneOf:
        - $ref: "#/components/schemas/S3Summary"
        - $ref: "#/components/schemas/HdfsSummary"
      discriminator:
        propertyName: type
        mapping:
          s3: "#/components/schemas/S3Summary"
          minio: "#/components/schemas/S3Summary"
          r2: "#/components/schemas/S3Summary"
          oss: "#/components/schemas/S3Summary"
          hdfs: "#/components/schemas/HdfsSummary"

    HdfsSummary:
      description: The settings of an HDFS cluster without their secrets.
      type: object
      required: [type, cluster, endpoints, credentials]
      properties:
        type: { type: string, enum: [hdfs] }
        cluster: { type: string }
        endpoints: { type: array, items: { type: string } }
        credentials:
          type: object
          required: [type]
          properties:
            type: { type: string, enum: [simple, basic, bearer] }
            user: { type: string }

    S3Summary:
      description: The settings of an object store without their secrets.
      type: object
      required: [type, credentials]
      properties:
        type: { type: string, enum: [s3, minio, r2, oss] }
        endpoint: { type: string, minLength: 1, description: The address that the server uses. }
        clientEndpoint: { type: string, minLength: 1, description: "The address that engines use, if it differs." }
        region: { type: string, minLength: 1 }
        pathStyle: { type: boolean, description: "Whether the bucket goes in the path, not the host name." }
        credentials:
          description: How the server signs its own requests.
          oneOf:
            - type: object
              required: [type, accessKeyId]
              properties:
                type: { const: static }
                accessKeyId: { type: string }
            - type: object
              required: [type, roleArn, tokenFile]
              properties:
                type: { const: webIdentity }
                roleArn: { type: string, minLength: 1 }
                tokenFile: { type: string, minLength: 1 }
                stsEndpoint: { type: string, minLength: 1 }
        vending:
          description: What engines are handed.
          oneOf:
            - type: object
              required: [type]
              properties:
                type: { const: none }
            - type: object
              required: [type]
              properties:
                type: { const: sts }
                allowBucketListing:
                  type: boolean
                  description: Lets engines list every file name in the bucket, which pypaimon needs in order to write.
                roleArn: { type: string, minLength: 1 }
                endpoint: { type: string, minLength: 1 }
                externalId: { type: string, minLength: 1 }
                durationSeconds: { type: integer, minimum: 900, maximum: 604800 }
            - type: object
              required: [type, accessKeyId]
              properties:
                type: { const: static }
                accessKeyId: { type: string }

    Catalog:
      type: object
      required:
        - id
        - name
        - warehouse
        - description
        - allowedLocations
        - defaultTableOptions
        - trashRetentionSeconds
        - allowMetadataWrites
        - storage
        - hasOwnStorage
        - protected
        - owner
        - createdAt
        - createdBy
        - updatedAt
        - updatedBy
      properties:
        id: { type: string }
        name: { type: string }
        warehouse: { type: string, description: Where new managed tables go. }
        description: { type: string }
        allowedLocations:
          type: array
          maxItems: 1000
          items: { type: string, minLength: 1 }
          description: Where users may put external tables and custom partitions.
        defaultTableOptions:
          $ref: "#/components/schemas/Options"
          description: Given to each new table that does not set them.
        trashRetentionSeconds:
          type: integer
          minimum: 0
          maximum: 315360000
          description: How long a dropped object can be restored.
        allowMetadataWrites:
          type: boolean
          description: Lets a writer's storage credentials put schema and snapshot files.
        storage:
          anyOf: [{ $ref: "#/components/schemas/StorageSummary" }, { type: "null" }]
          description: Null for a warehouse on disk.
        hasOwnStorage: { type: boolean, description: "False if it uses the server's storage settings, or none." }
        protected: { type: boolean }
        owner: { type: string }
        createdAt: { $ref: "#/components/schemas/Time" }
        createdBy: { type: string }
        updatedAt: { $ref: "#/components/schemas/Time" }
        updatedBy: { type: string }

    AccessDecision:
      type: object
      required: [type, principal]
      properties:
        type: { type: string, enum: [administrator, owner, grant] }
        principal: { type: string }
        grant: { $ref: "#/components/schemas/PermissionAssignment" }

    TrashEntry:
      type: object
      required: [id, kind, database, name, droppedAt, droppedBy, purgeAt]
      properties:
        id: { type: string }
        kind: { type: string, enum: [database, table, view, semanticView, function] }
        database: { type: string }
        name: { type: string }
        droppedAt: { $ref: "#/components/schemas/Time" }
        droppedBy: { type: string }
        purgeAt: { $ref: "#/components/schemas/Time" }
        purgeBlocker: { type: string, description: "Why it is still here, though its time is up." }

    PrincipalName:
      description: A user's or role's name, without `user:` or `role:`.
      type: string
      minLength: 1
      maxLength: 123

    Trusted:
      type: boolean
      description: >-
        The engine that holds the credential is trusted to apply row filters, masks and column grants, so it gets keys
        to the tables on which its user is narrowed. Only an administrator sets this.

    Privilege:
      type: string
      enum: [AUDIT, BACKUP]
      description: >-
        A part of the role admin that another role can have. `AUDIT` reads the audit log, users, roles and who can reach
        what. `BACKUP` downloads backups.

    AlterCredentialRequest:
      type: object
      required: [trusted]
      properties:
        trusted: { $ref: "#/components/schemas/Trusted" }
      additionalProperties: false

    AlterUserRequest:
      type: object
      required: [disabled]
      properties:
        disabled: { type: boolean }
      additionalProperties: false

    AlterRoleRequest:
      type: object
      required: [privileges]
      properties:
        privileges: { type: array, maxItems: 10, items: { $ref: "#/components/schemas/Privilege" } }
      additionalProperties: false

    User:
      type: object
      required: [name, roles, disabled, groups, groupsSeenAt, createdAt, createdBy]
      properties:
        name: { type: string }
        roles: { type: array, items: { type: string } }
        disabled: { type: boolean, description: "Every request of theirs is refused, however they sign in." }
        groups: { type: array, items: { type: string }, description: Those that the identity provider last listed. }
        groupsSeenAt: { anyOf: [{ $ref: "#/components/schemas/Time" }, { type: "null" }] }
        createdAt: { $ref: "#/components/schemas/Time" }
        createdBy: { type: string }

    Role:
      type: object
      required: [name, privileges, createdAt, createdBy]
      properties:
        name: { type: string }
        privileges: { type: array, items: { $ref: "#/components/schemas/Privilege" } }
        createdAt: { $ref: "#/components/schemas/Time" }
        createdBy: { type: string }

    Token:
      description: A bearer token, without its value.
      type: object
      required: [id, description, trusted, createdAt, expiresAt]
      properties:
        trusted: { $ref: "#/components/schemas/Trusted" }
        id: { type: string }
        description: { type: [string, "null"] }
        createdAt: { $ref: "#/components/schemas/Time" }
        expiresAt: { anyOf: [{ $ref: "#/components/schemas/Time" }, { type: "null" }] }

    AccessKey:
      description: An access key, without its secret.
      type: object
      required: [accessKeyId, description, trusted, createdAt]
      properties:
        trusted: { $ref: "#/components/schemas/Trusted" }
        accessKeyId: { type: string }
        description: { type: [string, "null"] }
        createdAt: { $ref: "#/components/schemas/Time" }

    AuditOutcome:
      description: Something was changed, a credential, a backup or a preview was issued, or a request was refused.
      type: string
      enum: [changed, issued, refused]

    AuditEntry:
      type: object
      required:
        - cursor
        - time
        - actor
        - operation
        - outcome
        - catalog
        - resourceType
        - resourceName
        - requestId
        - detail
      properties:
        cursor: { type: string }
        time: { $ref: "#/components/schemas/Time" }
        actor: { type: [string, "null"], description: Null if the request was not authenticated. }
        operation: { type: string }
        outcome: { $ref: "#/components/schemas/AuditOutcome" }
        catalog: { type: [string, "null"] }
        resourceType: { type: [string, "null"] }
        resourceName: { type: [string, "null"] }
        requestId: { type: [string, "null"] }
        detail: { type: [object, "null"], additionalProperties: true }

    ListCatalogsResponse:
      type: object
      required: [catalogs, nextPageToken]
      properties:
        catalogs: { type: array, items: { $ref: "#/components/schemas/Catalog" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    CreateCatalogRequest:
      type: object
      required: [name]
      properties:
        name: { $ref: "#/components/schemas/Name" }
        warehouse:
          type: string
          minLength: 1
          description: Where new managed tables go. The server chooses when unset.
        description: { type: string }
        allowedLocations:
          type: array
          maxItems: 1000
          items: { type: string, minLength: 1 }
          description: Where users may put external tables and custom partitions.
        defaultTableOptions:
          $ref: "#/components/schemas/Options"
          description: Given to each new table that does not set them.
        trashRetentionSeconds:
          type: integer
          minimum: 0
          maximum: 315360000
          description: How long a dropped object can be restored.
        allowMetadataWrites:
          type: boolean
          description: Lets a writer's storage credentials put schema and snapshot files.
        storage: { $ref: "#/components/schemas/StorageSettings" }
        protected: { type: boolean }
        defaultDatabase:
          type: boolean
          description: False leaves out the database `default`, which Flink and Spark open at start.
      additionalProperties: false

    AlterCatalogRequest:
      type: object
      properties:
        description: { type: string }
        allowedLocations:
          type: array
          maxItems: 1000
          items: { type: string, minLength: 1 }
          description: Where users may put external tables and custom partitions.
        defaultTableOptions:
          $ref: "#/components/schemas/Options"
          description: Given to each new table that does not set them.
        trashRetentionSeconds:
          type: integer
          minimum: 0
          maximum: 315360000
          description: How long a dropped object can be restored.
        allowMetadataWrites:
          type: boolean
          description: Lets a writer's storage credentials put schema and snapshot files.
        storage: { $ref: "#/components/schemas/StorageSettings" }
        storageChange: { $ref: "#/components/schemas/StorageChange" }
      additionalProperties: false

    SetOwnerRequest:
      type: object
      required: [resource, owner]
      properties:
        resource: { $ref: "#/components/schemas/PermissionResource" }
        owner: { $ref: "#/components/schemas/Principal" }
      additionalProperties: false

    SetProtectionRequest:
      type: object
      required: [resource, protected]
      properties:
        resource: { $ref: "#/components/schemas/PermissionResource" }
        protected: { type: boolean }
      additionalProperties: false

    ExplainAccessRequest:
      type: object
      required: [user, resource, access]
      properties:
        user: { $ref: "#/components/schemas/Name" }
        resource: { $ref: "#/components/schemas/PermissionResource" }
        access: { $ref: "#/components/schemas/Access" }
      additionalProperties: false

    ExplainAccessResponse:
      type: object
      required: [allowed, reason, decidedBy, principals, held, rules, conflicts, needsTrust, readsCopy, unguardedFiles]
      properties:
        allowed: { type: boolean }
        reason: { type: string }
        decidedBy:
          anyOf: [{ $ref: "#/components/schemas/AccessDecision" }, { type: "null" }]
          description: Null when nothing allows it.
        principals: { type: array, items: { type: string }, description: The principals that the user holds. }
        held: { type: array, items: { $ref: "#/components/schemas/HeldPrincipal" }, description: How they hold each. }
        rules:
          type: array
          items: { $ref: "#/components/schemas/Rule" }
          description: What narrows their reads of the table.
        conflicts: { type: array, items: { type: string }, description: Why those rules refuse every read. }
        needsTrust: { type: boolean, description: They get keys to the table's files only with a trusted credential. }
        readsCopy:
          type: boolean
          description: Without one they are given a protected copy, whenever that can be served.
        unguardedFiles: { $ref: "#/components/schemas/UnguardedFiles" }
        groupsUnseen: { $ref: "#/components/schemas/GroupsUnseen" }

    GroupsUnseen:
      type: boolean
      description: Set if groups may give the user roles, and none of their JWTs has listed their groups yet.

    UnguardedFiles:
      type: [string, "null"]
      description: How a table's files can be read past its grants and rules. Null if the server guards them.

    Rights:
      type: object
      required: [owner, accesses, owns, manages, needsTrust, readsCopy, unguardedFiles, trashRetentionSeconds]
      properties:
        trashRetentionSeconds:
          { type: integer, description: How long it would stay in the trash if it were dropped now. }
        owner: { type: string }
        accesses:
          type: array
          items: { $ref: "#/components/schemas/Access" }
          description: Those that the caller holds on it.
        owns: { type: boolean, description: The caller may give it a new owner. }
        manages: { type: boolean, description: The caller may list and change its grants and policies. }
        needsTrust:
          type: boolean
          description: The caller is narrowed on this table, and is refused its own keys, history and partitions.
        readsCopy:
          type: boolean
          description: In their place, the caller is given those of a protected copy, whenever that can be served.
        unguardedFiles: { $ref: "#/components/schemas/UnguardedFiles" }

    HeldPrincipal:
      type: object
      required: [principal, through]
      properties:
        principal: { type: string }
        through: { type: string, enum: [self, everyone, membership, group] }
        groups: { type: array, items: { type: string }, description: The identity provider's groups that give it. }

    Rule:
      description: A row filter, mask or column grant, which narrows everyone who holds its principal.
      type: object
      required: [type, principal]
      properties:
        type: { type: string, enum: [ROW_FILTER, COLUMN_MASKING, COLUMN_GRANT, MASKING_FUNCTION] }
        principal: { type: string }
        rowFilter: { $ref: "#/components/schemas/RowFilter" }
        columnMask: { $ref: "#/components/schemas/ColumnMask" }
        columns: { $ref: "#/components/schemas/PermissionColumns" }
        column: { type: string, description: The column that a masking function is bound to. }
        expired:
          type: boolean
          description: Set on a column grant that gives no access any more, and still narrows.

    ReachKind: { type: string, enum: [grant, rule, owned] }

    ReachEntry:
      type: object
      required: [kind, catalog, resource, principal, inTrash]
      properties:
        kind: { $ref: "#/components/schemas/ReachKind" }
        catalog: { type: string }
        resource: { $ref: "#/components/schemas/PermissionResource" }
        principal: { type: string, description: "The user or role that has the grant or the rule, or is the owner." }
        inTrash: { type: boolean }
        access: { $ref: "#/components/schemas/Access" }
        columns: { $ref: "#/components/schemas/PermissionColumns" }
        expireTime: { type: string }
        expired: { type: boolean }
        rule: { $ref: "#/components/schemas/Rule" }
        mayLift:
          type: boolean
          description: The user or role that was asked about holds GRANT on this rule's table, so can read past it.
        readsCopy:
          type: boolean
          description: Set on a rule that they cannot lift, if its table has protected copies turned on.

    ListReachResponse:
      type: object
      required: [held, admin, privileges, entries, nextPageToken]
      properties:
        held: { type: array, items: { $ref: "#/components/schemas/HeldPrincipal" } }
        admin: { type: boolean, description: "Holds the role admin, and so reaches everything." }
        privileges: { type: array, items: { $ref: "#/components/schemas/Privilege" } }
        groupsUnseen: { $ref: "#/components/schemas/GroupsUnseen" }
        entries: { type: array, items: { $ref: "#/components/schemas/ReachEntry" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    ObjectSetup:
      type: object
      required: [resource, owner, createdBy, protected, grants, policies]
      properties:
        resource: { $ref: "#/components/schemas/PermissionResource" }
        owner: { $ref: "#/components/schemas/Principal" }
        createdBy: { type: string }
        protected: { type: boolean }
        isEmpty:
          {
            type: boolean,
            description: "It holds nothing, not even in the trash. A catalog may hold an empty `default`.",
          }
        hasOwnWarehouse: { type: boolean, description: False for a catalog whose warehouse the server chose. }
        options: { $ref: "#/components/schemas/Options", description: Of a database. }
        grants: { type: array, items: { $ref: "#/components/schemas/PermissionAssignment" } }
        policies: { type: array, items: { $ref: "#/components/schemas/Policy" } }
        maintenance: { $ref: "#/components/schemas/MaintenanceSettings" }
        copies: { $ref: "#/components/schemas/CopySettings" }
        icebergMaxAgeSeconds: { type: integer }
    ListObjectSetupsResponse:
      type: object
      required: [objects, nextPageToken]
      properties:
        objects: { type: array, items: { $ref: "#/components/schemas/ObjectSetup" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }
    SetupCheck:
      oneOf:
        - type: object
          required: [check, of, name]
          properties:
            check: { const: name }
            of: { type: string, enum: [catalog, database, engine, webhook] }
            name: { type: string }
          additionalProperties: false
        - type: object
          required: [check, type, access]
          properties:
            check: { const: access }
            type: { $ref: "#/components/schemas/ResourceType" }
            access: { $ref: "#/components/schemas/Access" }
          additionalProperties: false
        - type: object
          required: [check, location]
          properties:
            check: { const: location }
            location: { type: string }
          additionalProperties: false
        - type: object
          required: [check, catalog, isNew, allowedLocations]
          properties:
            check: { const: catalogLocations }
            catalog: { type: string }
            isNew: { type: boolean }
            warehouse: { type: string }
            allowedLocations: { type: array, maxItems: 1000, items: { type: string } }
          additionalProperties: false
        - type: object
          required: [check, options]
          properties:
            check: { const: tableOptions }
            options: { $ref: "#/components/schemas/Options" }
          additionalProperties: false
        - type: object
          required: [check, storage]
          properties:
            check: { const: storage }
            storage: { $ref: "#/components/schemas/StorageSettings" }
          additionalProperties: false
        - type: object
          required: [check, catalog, field, secret]
          properties:
            check: { const: storageSecret }
            catalog: { $ref: "#/components/schemas/Name" }
            field: { type: string, description: Such as `credentials.password`. }
            secret: { type: string }
          additionalProperties: false
        - type: object
          required: [check, kind, url]
          properties:
            check: { const: engineUrl }
            kind: { $ref: "#/components/schemas/EngineKind" }
            url: { type: string }
          additionalProperties: false
        - type: object
          required: [check, url]
          properties:
            check: { const: catalogUri }
            url: { type: string }
          additionalProperties: false
        - type: object
          required: [check, of, name, secret]
          properties:
            check: { const: token }
            of: { type: string, enum: [engine, webhook] }
            name: { $ref: "#/components/schemas/Name" }
            secret: { type: string }
          additionalProperties: false
        - type: object
          required: [check, webhook]
          properties:
            check: { const: webhook }
            webhook: { $ref: "#/components/schemas/SaveWebhookRequest" }
          additionalProperties: false
        - type: object
          required: [check, settings]
          properties:
            check: { const: maintenance }
            settings: { $ref: "#/components/schemas/MaintenanceSettings" }
          additionalProperties: false
        - type: object
          required: [check, catalog, database, table, setting]
          properties:
            check: { const: table }
            catalog: { $ref: "#/components/schemas/Name" }
            database: { $ref: "#/components/schemas/Name" }
            table: { $ref: "#/components/schemas/Name" }
            setting: { type: string, enum: [maintenance, copies, icebergMaxAge] }
          additionalProperties: false
    CheckSetupRequest:
      type: object
      required: [checks]
      properties:
        checks: { type: array, maxItems: 1000, items: { $ref: "#/components/schemas/SetupCheck" } }
      additionalProperties: false
    SetupVerdict:
      type: object
      properties:
        refusal: { type: string }
        stored: { type: string, description: A location or an address as it would be stored. }
        isCurrent: { type: boolean, description: The secret is the stored one. }
    CheckSetupResponse:
      type: object
      required: [verdicts]
      properties:
        verdicts:
          { type: array, description: One for each check., items: { $ref: "#/components/schemas/SetupVerdict" } }
    AccessChange:
      oneOf:
        - type: object
          required: [operation, name]
          properties:
            operation: { const: createUser }
            name: { $ref: "#/components/schemas/PrincipalName" }
          additionalProperties: false
        - type: object
          required: [operation, name, disabled]
          properties:
            operation: { const: alterUser }
            name: { $ref: "#/components/schemas/PrincipalName" }
            disabled: { type: boolean }
          additionalProperties: false
        - type: object
          required: [operation, name]
          properties:
            operation: { const: dropUser }
            name: { $ref: "#/components/schemas/PrincipalName" }
          additionalProperties: false
        - type: object
          required: [operation, name]
          properties:
            operation: { const: createRole }
            name: { $ref: "#/components/schemas/PrincipalName" }
          additionalProperties: false
        - type: object
          required: [operation, name, privileges]
          properties:
            operation: { const: alterRole }
            name: { $ref: "#/components/schemas/PrincipalName" }
            privileges: { type: array, items: { $ref: "#/components/schemas/Privilege" } }
          additionalProperties: false
        - type: object
          required: [operation, name]
          properties:
            operation: { const: dropRole }
            name: { $ref: "#/components/schemas/PrincipalName" }
          additionalProperties: false
        - type: object
          required: [operation, name, user]
          properties:
            operation: { const: addRoleMember }
            name: { $ref: "#/components/schemas/PrincipalName" }
            user: { $ref: "#/components/schemas/PrincipalName" }
          additionalProperties: false
        - type: object
          required: [operation, name, user]
          properties:
            operation: { const: removeRoleMember }
            name: { $ref: "#/components/schemas/PrincipalName" }
            user: { $ref: "#/components/schemas/PrincipalName" }
          additionalProperties: false
        - type: object
          required: [operation, catalog, resource, owner]
          properties:
            operation: { const: setOwner }
            catalog: { $ref: "#/components/schemas/Name" }
            resource: { $ref: "#/components/schemas/PermissionResource" }
            owner: { $ref: "#/components/schemas/Principal" }
          additionalProperties: false
        - type: object
          required: [operation, catalog, resource, protected]
          properties:
            operation: { const: setProtection }
            catalog: { $ref: "#/components/schemas/Name" }
            resource: { $ref: "#/components/schemas/PermissionResource" }
            protected: { type: boolean }
          additionalProperties: false
        - type: object
          required: [operation, catalog, resource, access, principal]
          properties:
            operation: { const: grantPermission }
            catalog: { $ref: "#/components/schemas/Name" }
            resource: { $ref: "#/components/schemas/PermissionResource" }
            access: { $ref: "#/components/schemas/Access" }
            principal: { $ref: "#/components/schemas/Principal" }
            columns: { $ref: "#/components/schemas/PermissionColumns" }
            expireTime: { type: string, maxLength: 64 }
          additionalProperties: false
        - type: object
          required: [operation, catalog, resource, access, principal]
          properties:
            operation: { const: revokePermission }
            catalog: { $ref: "#/components/schemas/Name" }
            resource: { $ref: "#/components/schemas/PermissionResource" }
            access: { $ref: "#/components/schemas/Access" }
            principal: { $ref: "#/components/schemas/Principal" }
          additionalProperties: false
        - type: object
          required: [operation, catalog, resource, principal, rule]
          properties:
            operation: { const: createPolicy }
            catalog: { $ref: "#/components/schemas/Name" }
            resource: { $ref: "#/components/schemas/PermissionResource" }
            principal: { $ref: "#/components/schemas/Principal" }
            column: { type: string, description: The masked column. Absent for a row filter. }
            rule: { type: string, maxLength: 61440 }
          additionalProperties: false
        - type: object
          required: [operation, catalog, resource, principal, rule, replaces]
          properties:
            operation: { const: replacePolicy }
            catalog: { $ref: "#/components/schemas/Name" }
            resource: { $ref: "#/components/schemas/PermissionResource" }
            principal: { $ref: "#/components/schemas/Principal" }
            column: { type: string, description: The masked column. Absent for a row filter. }
            rule: { type: string, maxLength: 61440 }
            replaces: { type: string, maxLength: 61440 }
          additionalProperties: false
        - type: object
          required: [operation, catalog, resource, principal]
          properties:
            operation: { const: dropPolicy }
            catalog: { $ref: "#/components/schemas/Name" }
            resource: { $ref: "#/components/schemas/PermissionResource" }
            principal: { $ref: "#/components/schemas/Principal" }
            column: { type: string, description: The masked column. Absent for a row filter. }
          additionalProperties: false
    ChangeAccessRequest:
      type: object
      required: [changes]
      properties:
        changes: { type: array, maxItems: 100000, items: { $ref: "#/components/schemas/AccessChange" } }
        dryRun: { type: boolean, description: Gives the same answer and keeps nothing. }
      additionalProperties: false
    ChangeAccessResponse:
      type: object
      required: [refusals, unchanged]
      properties:
        refusals:
          type: array
          items:
            type: object
            required: [index, message]
            properties:
              index: { type: integer, description: "The change's place in the request, from 0." }
              message: { type: string }
        unchanged:
          { type: array, description: The places of the rules that are stored just so., items: { type: integer } }
    NarrowedReader:
      type: object
      required: [catalog, database, table, reader, rules, readsCopy, trustedCredentials, untrustedCredentials]
      properties:
        catalog: { type: string }
        database: { type: string }
        table: { type: string }
        reader: { type: string, description: "A user, or a role that the identity provider's groups give." }
        rules: { type: array, items: { $ref: "#/components/schemas/Rule" } }
        readsCopy:
          type: boolean
          description: They are given a protected copy, whenever that can be served, and need trust only to write.
        trustedCredentials: { type: integer, description: The user's live tokens and access keys that are trusted. }
        untrustedCredentials: { type: integer }

    ListNarrowedReadersResponse:
      type: object
      required: [readers, nextPageToken]
      properties:
        readers: { type: array, items: { $ref: "#/components/schemas/NarrowedReader" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    RepairStatisticsRequest: { type: object, additionalProperties: false }

    ListTrashResponse:
      type: object
      required: [entries, nextPageToken]
      properties:
        entries: { type: array, items: { $ref: "#/components/schemas/TrashEntry" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    RestoreFromTrashRequest:
      type: object
      properties:
        name: { $ref: "#/components/schemas/Name", description: "Another name, if its own is taken." }
        database: { $ref: "#/components/schemas/Name", description: Another database to restore it into. }
      additionalProperties: false

    GetCallerResponse:
      type: object
      required: [name, roles, admin, privileges, trusted]
      properties:
        name: { type: string }
        roles: { type: array, items: { type: string } }
        admin: { type: boolean }
        privileges: { type: array, items: { $ref: "#/components/schemas/Privilege" } }
        trusted: { $ref: "#/components/schemas/Trusted" }

    ListUsersResponse:
      type: object
      required: [users, nextPageToken]
      properties:
        users: { type: array, items: { $ref: "#/components/schemas/User" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    CreateUserRequest:
      type: object
      required: [name]
      properties:
        name: { $ref: "#/components/schemas/PrincipalName" }
      additionalProperties: false

    ListTokensResponse:
      type: object
      required: [tokens, nextPageToken]
      properties:
        tokens: { type: array, items: { $ref: "#/components/schemas/Token" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    CreateTokenRequest:
      type: object
      properties:
        description: { type: [string, "null"], maxLength: 1024 }
        expiresAt:
          anyOf: [{ $ref: "#/components/schemas/Time" }, { type: "null" }]
          description: It never expires when unset.
        trusted: { $ref: "#/components/schemas/Trusted" }
      additionalProperties: false

    CreateTokenResponse:
      type: object
      required: [id, description, trusted, createdAt, expiresAt, token]
      properties:
        trusted: { $ref: "#/components/schemas/Trusted" }
        id: { type: string }
        description: { type: [string, "null"] }
        createdAt: { $ref: "#/components/schemas/Time" }
        expiresAt: { anyOf: [{ $ref: "#/components/schemas/Time" }, { type: "null" }] }
        token: { type: string, description: Shown only here. }

    ListAccessKeysResponse:
      type: object
      required: [accessKeys, nextPageToken]
      properties:
        accessKeys: { type: array, items: { $ref: "#/components/schemas/AccessKey" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    CreateAccessKeyRequest:
      type: object
      properties:
        trusted: { $ref: "#/components/schemas/Trusted" }
        description: { type: [string, "null"], maxLength: 1024 }
      additionalProperties: false

    CreateAccessKeyResponse:
      type: object
      required: [accessKeyId, secretAccessKey, description, trusted, createdAt]
      properties:
        trusted: { $ref: "#/components/schemas/Trusted" }
        accessKeyId: { type: string }
        secretAccessKey: { type: string, description: Shown only here. }
        description: { type: [string, "null"] }
        createdAt: { $ref: "#/components/schemas/Time" }

    ListRolesResponse:
      type: object
      required: [roles, nextPageToken]
      properties:
        roles: { type: array, items: { $ref: "#/components/schemas/Role" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    CreateRoleRequest:
      type: object
      required: [name]
      properties:
        name: { $ref: "#/components/schemas/PrincipalName" }
        privileges: { type: array, maxItems: 10, items: { $ref: "#/components/schemas/Privilege" } }
      additionalProperties: false

    ListRoleMembersResponse:
      type: object
      required: [members, nextPageToken]
      properties:
        members: { type: array, items: { type: string } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    ListAuditEntriesResponse:
      type: object
      required: [entries, cursor, more]
      properties:
        entries: { type: array, items: { $ref: "#/components/schemas/AuditEntry" } }
        cursor: { type: [string, "null"], description: Where to continue. Null if there is no position yet. }
        more: { type: boolean, description: "The page is full, by its count or its bytes, so more entries may follow." }

    ImportWarehouseRequest:
      type: object
      required: [warehouse]
      properties:
        warehouse: { type: string, description: "The directory that holds the `NAME.db` directories." }
        dryRun: { type: boolean, description: "Read and report, but change nothing." }
        pageToken: { type: string }
      additionalProperties: false

    ImportOutcome: { type: string, enum: [imported, importable, present, skipped] }

    ImportedTable:
      type: object
      required: [database, table, location, outcome]
      properties:
        database: { type: string }
        table: { type: string }
        location: { type: string }
        outcome: { $ref: "#/components/schemas/ImportOutcome" }
        reason: { type: string, description: Why it was skipped. }
        note: { type: string, description: What to know about one that was not skipped. }

    ImportWarehouseResponse:
      type: object
      required: [tables, notes, nextPageToken]
      properties:
        tables: { type: array, items: { $ref: "#/components/schemas/ImportedTable" } }
        notes:
          description: On the first page, what directories alone cannot bring over.
          type: array
          items: { type: string }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    ListedDatabase:
      type: object
      required: [name]
      properties:
        name: { type: string }
        options:
          $ref: "#/components/schemas/Options"
          description: >-
            Its properties and `comment`. `location` and `owner` are kept as `metastore.location` and
            `metastore.owner`. A database that exists gets those that it lacks.
      additionalProperties: false

    ListedTable:
      type: object
      required: [database, name, location]
      properties:
        database: { type: string }
        name: { type: string }
        location: { type: string }
        external:
          type: boolean
          description: >-
            A drop used to keep its files, so it is protected from drop. By default, true if its schema has the option
            `path` or `external`.
      additionalProperties: false

    ImportListingRequest:
      type: object
      properties:
        databases: { type: array, maxItems: 20, items: { $ref: "#/components/schemas/ListedDatabase" } }
        tables: { type: array, maxItems: 20, items: { $ref: "#/components/schemas/ListedTable" } }
        dryRun: { type: boolean, description: "Read and report, but change nothing." }
      additionalProperties: false

    ImportedDatabase:
      type: object
      required: [database, outcome]
      properties:
        database: { type: string }
        outcome: { $ref: "#/components/schemas/ImportOutcome" }
        reason: { type: string, description: Why it was skipped. }
        note: { type: string, description: What to know about one that was not skipped. }

    ImportListingResponse:
      type: object
      required: [databases, tables]
      properties:
        databases: { type: array, items: { $ref: "#/components/schemas/ImportedDatabase" } }
        tables: { type: array, items: { $ref: "#/components/schemas/ImportedTable" } }

    Warehouse:
      type: object
      required: [catalog, location, state, detail]
      properties:
        catalog: { type: string }
        location: { type: string }
        state:
          type: string
          enum: [owned, foreign, unclaimed, missing, unreachable]
          description: >-
            `owned`: this deployment's. `foreign`: another deployment's. `unclaimed`: it has no owner's mark, and may be
            another's. `missing`: its files are not there. `unreachable`: its storage failed.
        detail: { type: string, description: "What the state means here, and the way out." }
        owner: { type: string, description: The id of the deployment that its mark names. }
        ownerSeenAt:
          $ref: "#/components/schemas/Time"
          description: The owner's last heartbeat there.
        movedTo:
          type: string
          description: Set if a note there says that the catalog has moved to this place, unknown to this database.

    ListWarehousesResponse:
      type: object
      required: [deployment, warehouses]
      properties:
        deployment: { type: string, description: This deployment's id. A restored or copied database gets a new one. }
        warehouses: { type: array, items: { $ref: "#/components/schemas/Warehouse" } }

    TakeOverWarehouseRequest:
      type: object
      properties:
        warehouse: { type: string, description: "By default, the one where the catalog puts new tables." }
        force:
          type: boolean
          description: Also if its owner seems to be running, or if its files are missing.
      additionalProperties: false

    MoveWarehouseRequest:
      type: object
      required: [to]
      properties:
        to: { type: string, description: "The copy: the directory that holds the `NAME.db` directories." }
        from: { type: string, description: "One of the catalog's warehouses. By default, the one for new tables." }
        storage:
          $ref: "#/components/schemas/StorageSettings"
          description: Settings that reach the copy. They replace the catalog's when it moves.
        dryRun: { type: boolean, description: "Check and report, but change nothing." }
        pageToken: { type: string }
      additionalProperties: false

    MoveProblem:
      type: object
      required: [table, file, detail]
      properties:
        table: { type: string }
        file: { type: string, description: "Relative to the table's directory. Empty if it is about the whole table." }
        detail: { type: string }

    MoveWarehouseResponse:
      type: object
      required: [from, to, checked, problems, moved, notes, nextPageToken]
      properties:
        from: { type: string }
        to: { type: string }
        checked: { type: integer, description: How many tables this call checked. }
        problems: { type: array, items: { $ref: "#/components/schemas/MoveProblem" } }
        moved: { type: boolean }
        notes:
          type: array
          items: { type: string }
          description: "On the last page of a sound copy: who owns it, and what stays behind."
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    RunDoctorRequest:
      type: object
      properties:
        catalog: { $ref: "#/components/schemas/Name" }
        database: { $ref: "#/components/schemas/Name" }
        table: { $ref: "#/components/schemas/Name" }
        statistics: { type: boolean, description: Also compare the statistics with the manifests. }
        repair: { type: boolean }
        acceptLoss:
          type: boolean
          description: Give up the files that are missing, and carry on from what storage still holds.
        pageToken: { type: string }
      additionalProperties: false

    Finding:
      type: object
      required: [catalog, subject, problem, detail, repaired]
      properties:
        catalog: { type: string }
        subject: { type: string, description: "A table's name with its branch, or a directory." }
        problem:
          type: string
          enum:
            - unfinishedChange
            - branchesDiffer
            - headDiffers
            - schemaDiffers
            - wrongHint
            - snapshotGap
            - wrongStatistics
            - missingFiles
            - unreadable
            - unknownTable
            - missingManifests
            - unpinnedBranch
            - unprovenDrop
            - blockedPurge
            - consumerAhead
            - movedWarehouse
            - nameClash
            - optionOutsideKeys
            - damagedFile
            - damagedCopy
            - strayCopy
        detail: { type: string }
        repaired: { type: boolean }
        lossIn:
          type: object
          description: Set if `acceptLoss` would settle it. These fields narrow a request to the table.
          required: [database, table]
          properties:
            database: { type: string }
            table: { type: string }

    RunDoctorResponse:
      type: object
      required: [checked, findings, purgePaused, nextPageToken]
      properties:
        checked: { type: integer, description: How many tables this call checked. }
        findings: { type: array, items: { $ref: "#/components/schemas/Finding" } }
        purgePaused: { type: boolean, description: This deployment does not own all of its warehouses. }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    HealthStatus:
      description: "`unknown`: it is yet to be checked, or a check could not see all that it needs."
      type: string
      enum: [critical, warning, unknown, healthy]

    HealthFindingKind:
      type: string
      enum:
        - missingFiles
        - maintenanceFailing
        - copiesBlocked
        - copyTooOld
        - copyFailing
        - readersWithoutCopy
        - consumerAhead
        - stalledConsumer
        - commitsStopped
        - icebergLag
        - uncompactedRows
        - smallFiles
        - skewedPartition
        - snapshotsPilingUp
        - manyManifests
        - expiredPartitions
        - expiredTags
        - notChecked

    HealthFinding:
      type: object
      required: [kind, severity, title, detail, advice]
      properties:
        kind: { $ref: "#/components/schemas/HealthFindingKind" }
        severity: { type: string, enum: [critical, warning, unknown] }
        title: { type: string }
        detail: { type: string, description: The figures that raised it. }
        advice: { type: string }
        task: { $ref: "#/components/schemas/Task", description: A job of this task mends it. }
        consumers: { type: array, description: The ids of the consumers that it is about., items: { type: string } }
        sql:
          description: A statement that mends it, for each kind of engine.
          type: object
          required: [flink, spark]
          properties:
            flink: { type: string }
            spark: { type: string }

    TableFigures:
      description: What is not known is left out.
      type: object
      properties:
        fileCount: { type: integer, format: int64 }
        fileSizeInBytes: { type: integer, format: int64 }
        recordCount: { type: integer, format: int64 }
        lastCommitAt: { $ref: "#/components/schemas/Time" }

    TableHealth:
      type: object
      required: [database, table, branch, status, findings, figures]
      properties:
        database: { type: string }
        table: { type: string }
        branch: { type: string }
        status: { $ref: "#/components/schemas/HealthStatus" }
        findings: { type: array, description: Worst first., items: { $ref: "#/components/schemas/HealthFinding" } }
        figures: { $ref: "#/components/schemas/TableFigures" }
        checkedAt: { $ref: "#/components/schemas/Time" }

    SearchWords:
      description: Up to 16 words or qualified names, such as `sales.orders`. Backticks keep spaces and dots in one word.
      type: string
      maxLength: 1000

    SearchKind: { type: string, enum: [DATABASE, TABLE, VIEW, SEMANTIC_VIEW, FUNCTION] }

    SearchMatch:
      type: object
      required: [in, text]
      properties:
        in:
          description: "`database` is the name of the object's database, and `definition` a semantic view's model."
          type: string
          enum: [name, database, column, label, comment, definition]
        column: { type: string, description: The path of the column whose comment or label it is. }
        text:
          {
            type: string,
            description: "A name, a column's path, a label as `key=value`, or the part of a long text that matched.",
          }

    SearchResult:
      type: object
      required: [kind, database, name, matches, moreMatches]
      properties:
        kind: { $ref: "#/components/schemas/SearchKind" }
        database: { type: string, description: "For a database, its own name." }
        name: { type: string }
        comment: { type: string, description: The start of the object's comment. }
        matches: { type: array, items: { $ref: "#/components/schemas/SearchMatch" } }
        moreMatches: { type: integer, description: How many further texts of the object matched. }

    SearchResponse:
      type: object
      required: [results, total, complete, nextPageToken]
      properties:
        results: { type: array, items: { $ref: "#/components/schemas/SearchResult" } }
        total: { type: integer, description: The results on all pages; 0 with an empty page. }
        complete:
          description: False while the index is still being made, as after an upgrade. Results may then be missing.
          type: boolean
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    ListHealthResponse:
      type: object
      required: [tables, nextPageToken]
      properties:
        tables: { type: array, items: { $ref: "#/components/schemas/TableHealth" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    TableSummary:
      description: Only a Paimon table has health. A narrowed caller gets no figures, and `unknown`.
      type: object
      required: [name, type, owner, hasPrimaryKey, figures]
      properties:
        name: { type: string }
        owner: { type: string }
        comment: { type: string }
        hasPrimaryKey: { type: boolean }
        type: { type: string, description: The table's `type` option. }
        figures: { $ref: "#/components/schemas/TableFigures" }
        health: { $ref: "#/components/schemas/HealthStatus" }

    ListTableSummariesResponse:
      type: object
      required: [tables, nextPageToken]
      properties:
        tables: { type: array, items: { $ref: "#/components/schemas/TableSummary" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    IcebergReason:
      description: Why a table's files cannot be read exactly without Paimon.
      type: string
      enum:
        - notPaimon
        - tableOption
        - columnType
        - fileFormat
        - externalFiles
        - typeChange
        - notCompacted
        - tooOld
        - ambiguousName
        - foreignFieldIds
        - fileLayout
        - millisecondTimestamps
        - notWritable
        - tooLarge

    RowCount:
      type: object
      required: [snapshotId]
      properties:
        snapshotId: { type: integer, description: "The latest snapshot, or 0." }
        rows: { type: integer, format: int64, description: Absent if only a read of the data could tell. }

    IcebergStatus:
      type: object
      required: [readable, mayLag, millisecondColumns, uncheckedFiles]
      properties:
        readable: { type: boolean }
        reason: { $ref: "#/components/schemas/IcebergReason" }
        message: { type: string, description: "The cause and the way out, if it is not readable." }
        snapshotId: { type: integer, description: The Paimon snapshot that is served. }
        ageSeconds: { type: integer, description: "Since the first commit that this snapshot lacks, if it lacks one." }
        maxAgeSeconds: { type: integer }
        mayLag: { type: boolean, description: A maximum age can matter for this table. }
        millisecondColumns:
          description: Timestamps of precision 0 to 3. With any, only readers that are known to get them right are served.
          type: array
          items: { type: string }
        uncheckedFiles: { type: integer, description: Files whose footers are left for the first load to check. }

    IcebergMaxAge:
      type: object
      required: [seconds]
      properties:
        seconds: { type: integer, minimum: 1, maximum: 31536000, description: At most 365 days. }
      additionalProperties: false

    PreviewBound:
      description: What ended a preview before the table's last row.
      type: string
      enum: [rows, replySize, bytesRead, bytesDecoded, memory, time]

    TablePreview:
      type: object
      required: [columns, rows, shortened]
      properties:
        columns: { type: array, items: { $ref: "#/components/schemas/StoredField" } }
        rows:
          description: Each has a value for each column. A value is null, a boolean, an array or text. Numbers are text,
            binary is `0x` and hexadecimal digits, and a timestamp with a time zone is in UTC and ends in `Z`. A `ROW` is
            the array of its fields' values, and a `MAP` or `MULTISET` an array of `[key, value]`.
          type: array
          items: { type: array, items: { description: A value. } }
        shortened:
          description: The values in which a text, a binary value or a collection has lost its end. Both count from 0.
          type: array
          items:
            type: object
            required: [row, column]
            properties:
              row: { type: integer }
              column: { type: integer }
        cutShortBy: { $ref: "#/components/schemas/PreviewBound" }
        snapshotId: { type: integer, description: Absent before the first commit. }
        ageSeconds: { type: integer, description: "Since the first commit that this snapshot lacks, if it lacks one." }

    Task:
      type: string
      enum: [compact, compactManifests, expirePartitions, expireTags, expireSnapshots, removeOrphans]

    JobTask:
      description: A task of maintenance, or the refresh of a protected copy, which only the server starts.
      type: string
      enum: [compact, compactManifests, expirePartitions, expireTags, expireSnapshots, removeOrphans, refreshCopy]

    CopySettings:
      type: object
      required: [maxAgeSeconds]
      properties:
        maxAgeSeconds:
          type: integer
          minimum: 1
          maximum: 31536000
          description: A copy that has lacked a change of its table for longer is not served. At most 365 days.
        engine:
          $ref: "#/components/schemas/Name"
          description: If absent, the one that it has, that of the table's maintenance policy, or the only one.
      additionalProperties: false

    CopyState:
      description: Readers are served only a copy that is `current` or `behind`. One is `planned` while copies are off,
        `failing` if its first refresh has failed, and `overLimit` or `impossible` if it will not be made.
      type: string
      enum: [planned, building, failing, current, behind, tooOld, overLimit, impossible]

    ProtectedCopy:
      description: One distinct set of rules that some readers hold, and the copy that they share.
      type: object
      required: [state, principals, readerCount, filters, masks, hiddenColumns]
      properties:
        id: { type: string, description: Absent until the server has begun to make it. }
        state: { $ref: "#/components/schemas/CopyState" }
        cause: { type: string, description: "Why it will not be made, or why its last refresh failed." }
        principals: { type: array, items: { type: string }, description: Those whose rules its readers hold. }
        readerCount: { type: integer }
        readers:
          type: array
          items: { type: string }
          description: The first 100 users, for administrators and auditors, who alone are told who holds a role.
        filters: { type: array, items: { $ref: "#/components/schemas/RowFilter" } }
        masks: { type: array, items: { $ref: "#/components/schemas/ColumnMask" } }
        hiddenColumns: { type: array, items: { type: string } }
        ageSeconds:
          { type: integer, description: For how long it has lacked a change of the table. 0 if it lacks none. }
        refreshedAt: { $ref: "#/components/schemas/Time" }
        recordCount: { type: integer }
        fileCount: { type: integer }
        fileSizeInBytes: { type: integer }

    ProtectedCopies:
      type: object
      required: [limit, copies]
      properties:
        settings: { $ref: "#/components/schemas/CopySettings", description: Absent while copies are off. }
        obstacle: { type: string, description: Why the table can have no copies now. }
        limit: { type: integer, description: How many copies a table may have. }
        sourceBytes: { type: integer, description: "The size of the table's current files, if it is known." }
        copies: { type: array, items: { $ref: "#/components/schemas/ProtectedCopy" } }

    MaintenanceWindow:
      description: Jobs start only between these times of day. It may span midnight.
      type: object
      required: [start, end]
      properties:
        start: { type: string, pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$" }
        end: { type: string, pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$" }
        timeZone: { type: string, maxLength: 64, description: An IANA name. UTC if absent. }
      additionalProperties: false

    MaintenanceSettings:
      type: object
      required: [tasks]
      properties:
        tasks: { type: array, maxItems: 6, items: { $ref: "#/components/schemas/Task" } }
        engine: { $ref: "#/components/schemas/Name", description: It may be left out while there is only one. }
        window: { $ref: "#/components/schemas/MaintenanceWindow" }
        maxJobs:
          { type: integer, minimum: 1, maximum: 100, description: How many of its jobs run at once. 2 if absent. }
        orphanDays: { type: integer, minimum: 2, maximum: 3650, description: How old an orphan must be. 3 if absent. }
      additionalProperties: false

    MaintenancePolicy:
      description: Without `database` it is the catalog's, and without `table` a database's.
      type: object
      required: [tasks, maxJobs, orphanDays, updatedAt, updatedBy]
      properties:
        database: { type: string }
        table: { type: string }
        tasks: { type: array, items: { $ref: "#/components/schemas/Task" } }
        engine: { type: string }
        window: { $ref: "#/components/schemas/MaintenanceWindow" }
        maxJobs: { type: integer }
        orphanDays: { type: integer }
        updatedAt: { $ref: "#/components/schemas/Time" }
        updatedBy: { type: string }

    GetMaintenancePolicyResponse:
      type: object
      required: [mayChange]
      properties:
        mayChange: { type: boolean, description: The caller may set or remove the policy there. }
        policy: { $ref: "#/components/schemas/MaintenancePolicy", description: "Its own, or the nearest above it." }

    ListMaintenancePoliciesResponse:
      type: object
      required: [policies, nextPageToken]
      properties:
        policies: { type: array, items: { $ref: "#/components/schemas/MaintenancePolicy" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    PlannedTask:
      type: object
      required: [database, table, branch, task, detail]
      properties:
        database: { type: string }
        table: { type: string }
        branch: { type: string }
        task: { $ref: "#/components/schemas/Task" }
        detail: { type: string, description: What there is to do. }
        leftAlone: { type: string, description: Why the policy would not do it. }

    PreviewMaintenanceResponse:
      type: object
      required: [tasks, unchecked, nextPageToken]
      properties:
        tasks: { type: array, items: { $ref: "#/components/schemas/PlannedTask" } }
        unchecked: { type: integer, description: "How many tables are yet to be checked, or have files missing." }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    JobState: { type: string, enum: [queued, running, succeeded, failed, cancelled] }

    JobFigures:
      description: The table as a job found it or left it. What is not known is left out.
      type: object
      properties:
        fileCount: { type: integer, format: int64 }
        fileSizeInBytes: { type: integer, format: int64 }
        snapshotCount: { type: integer }

    Job:
      type: object
      required: [id, database, table, branch, task, state, requestedBy, attempts, createdAt]
      properties:
        id: { type: string }
        database: { type: string }
        table: { type: string }
        branch: { type: string }
        task: { $ref: "#/components/schemas/JobTask" }
        copyId: { type: string, description: The protected copy that it refreshes. }
        state: { $ref: "#/components/schemas/JobState" }
        engine: { type: string }
        requestedBy: { type: string, description: "A user, or `system:lakeward` for a policy or a copy." }
        attempts: { type: integer }
        cause: { type: string, description: "Why it waits, failed or was cancelled." }
        summary: { type: string, description: "What it is doing, or did." }
        before: { $ref: "#/components/schemas/JobFigures" }
        after: { $ref: "#/components/schemas/JobFigures" }
        createdAt: { $ref: "#/components/schemas/Time" }
        startedAt: { $ref: "#/components/schemas/Time" }
        endedAt: { $ref: "#/components/schemas/Time" }
        retryAt: { $ref: "#/components/schemas/Time" }

    StartJobRequest:
      type: object
      required: [task]
      properties:
        task: { $ref: "#/components/schemas/Task" }
        engine: { $ref: "#/components/schemas/Name", description: "By default the policy's, or the only one." }
      additionalProperties: false

    ListJobsResponse:
      type: object
      required: [jobs, nextPageToken]
      properties:
        jobs: { type: array, items: { $ref: "#/components/schemas/Job" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    EventType:
      type: string
      enum:
        - database.created
        - database.altered
        - database.dropped
        - database.restored
        - table.created
        - table.altered
        - table.renamed
        - table.dropped
        - table.restored
        - table.committed
        - table.rolledBack
        - table.fastForwarded
        - branch.created
        - branch.renamed
        - branch.dropped
        - tag.created
        - tag.deleted
        - partition.added
        - partition.dropped
        - partition.done
        - view.created
        - view.altered
        - view.renamed
        - view.dropped
        - view.restored
        - function.created
        - function.altered
        - function.renamed
        - function.dropped
        - function.restored
        - label.set
        - label.removed
        - health.found
        - health.cleared
        - job.started
        - job.succeeded
        - job.failed
        - job.cancelled
        - webhook.test

    DefinitionChange:
      description: One difference between two definitions. In an event, long values are cut and secret ones left out.
      type: object
      required: [kind]
      properties:
        kind:
          type: string
          enum:
            - columnAdded
            - columnDropped
            - columnRenamed
            - columnRetyped
            - columnCommentChanged
            - columnDefaultChanged
            - columnsReordered
            - primaryKeyChanged
            - partitionKeysChanged
            - commentChanged
            - optionSet
            - optionRemoved
            - definitionChanged
        column: { type: string, description: "The column's path, joined by dots, after the change if it still exists." }
        option: { type: string }
        from: { type: string }
        to: { type: string }

    EventPartition:
      type: object
      required: [name, values]
      properties:
        name: { type: string, description: "As Paimon spells it, such as `day=20514`." }
        values:
          description: As people write them, such as `2026-03-02`.
          type: object
          additionalProperties: { type: [string, "null"] }
        recordChange: { type: integer, format: int64, description: In a commit. }

    EventData:
      description: Which of the optional fields an event has depends on its type.
      type: object
      properties:
        catalog: { type: string }
        database: { type: string }
        name: { type: string, description: "The table, view or function, as it was called then." }
        objectId: { type: string, description: It stays the same through a rename. }
        actor: { type: string, description: "A user, or `system:lakeward`." }
        branch: { type: string }
        to: { $ref: "#/components/schemas/Identifier", description: The name after a rename. }
        toBranch: { type: string, description: The branch's name after a rename. }
        fromBranch: { type: string, description: The source of a fast-forward. }
        snapshotId: { type: integer, format: int64 }
        formerSnapshotId: { type: integer, format: int64, description: The head before it was moved. }
        commitKind: { type: string, description: "`APPEND`, `COMPACT`, `OVERWRITE` or `ANALYZE`." }
        recordChange:
          description: Records added less records removed. With a primary key, each version of a row is a record.
          type: integer
          format: int64
        partitions: { type: array, description: The first 100., items: { $ref: "#/components/schemas/EventPartition" } }
        partitionCount: { type: integer }
        partition: { $ref: "#/components/schemas/EventPartition" }
        schemaId: { type: integer, format: int64 }
        changes: { type: array, description: The first 100., items: { $ref: "#/components/schemas/DefinitionChange" } }
        changeCount: { type: integer }
        fromStorage: { type: boolean, description: The change went past the server and was found on storage. }
        tag: { type: string }
        label: { type: string, description: The label's key. }
        column: { type: string, description: The column that has the label. }
        finding: { $ref: "#/components/schemas/HealthFinding" }
        findingKind: { $ref: "#/components/schemas/HealthFindingKind" }
        jobId: { type: string }
        task: { $ref: "#/components/schemas/JobTask" }
        attempt: { type: integer }
        summary: { type: string }
        cause: { type: string }
        withheld:
          { type: boolean, description: "The caller is narrowed on the table, or may not read it where it went." }

    CatalogEvent:
      description: A CloudEvent in its JSON format. A webhook is sent the same.
      type: object
      required: [specversion, id, source, type, time, datacontenttype, data]
      properties:
        specversion: { type: string, enum: ["1.0"] }
        id: { type: string, description: The same in every delivery of this event. }
        source: { type: string, description: "`/catalogs/NAME`." }
        type: { $ref: "#/components/schemas/EventType" }
        subject: { type: string, description: "`DATABASE` or `DATABASE.NAME`." }
        time: { type: string, description: RFC 3339. }
        datacontenttype: { type: string, enum: [application/json] }
        data: { $ref: "#/components/schemas/EventData" }

    ListEventsResponse:
      type: object
      required: [events, cursor, more]
      properties:
        events: { type: array, items: { $ref: "#/components/schemas/CatalogEvent" } }
        cursor: { type: string, description: Where to continue. }
        more: { type: boolean, description: "The end has not been reached, even if this page is short or empty." }

    WebhookFilter:
      description: An event must pass each part that is given. With `databases` and `tables`, either will do.
      type: object
      properties:
        catalog: { $ref: "#/components/schemas/Name" }
        databases: { type: array, minItems: 1, maxItems: 1000, items: { $ref: "#/components/schemas/Name" } }
        tables:
          description: Each is `DATABASE.NAME`, or the start of that and `*`.
          type: array
          minItems: 1
          maxItems: 1000
          items: { type: string, minLength: 1, maxLength: 600 }
        types:
          description: Each is a type, or a group such as `job.*`.
          type: array
          minItems: 1
          maxItems: 100
          items: { type: string, maxLength: 100 }
      additionalProperties: false

    SaveWebhookRequest:
      type: object
      required: [url]
      properties:
        url: { type: string, maxLength: 2000 }
        filter: { $ref: "#/components/schemas/WebhookFilter" }
        secret:
          description: "`whsec_` and 24 to 64 bytes in base64. If absent, the stored one stays, or one is made."
          type: string
          maxLength: 200
        token:
          description:
            A bearer token, if the receiver wants one. Empty for none. If absent, the stored one stays, unless the
            address has another origin.
          type: string
          maxLength: 8000
      additionalProperties: false

    Webhook:
      type: object
      required: [name, url, filter, hasToken, state, pending, expired, updatedAt, updatedBy]
      properties:
        name: { type: string }
        url: { type: string }
        filter: { $ref: "#/components/schemas/WebhookFilter" }
        secretFingerprint: { type: string, description: The first 16 hex digits of the SHA-256 of the secret's text. }
        hasToken: { type: boolean }
        state:
          description: Events wait in every state. `stopped` needs an administrator, for the reason in `problem`.
          type: string
          enum: [active, failing, paused, stopped]
        problem: { type: string }
        pending: { type: integer, description: How many deliveries are waiting. }
        oldestPendingAt: { $ref: "#/components/schemas/Time" }
        expired: { type: integer, description: "How many were given up, and have not been replayed." }
        expiredSince: { $ref: "#/components/schemas/Time", description: The time of the oldest such event. }
        updatedAt: { $ref: "#/components/schemas/Time" }
        updatedBy: { type: string }

    SaveWebhookResponse:
      type: object
      required: [webhook]
      properties:
        webhook: { $ref: "#/components/schemas/Webhook" }
        secret: { type: string, description: Only if the server made it. It is not shown again. }

    ListWebhooksResponse:
      type: object
      required: [webhooks, nextPageToken]
      properties:
        webhooks: { type: array, items: { $ref: "#/components/schemas/Webhook" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    ReplayWebhookRequest:
      type: object
      required: [since]
      properties:
        since: { $ref: "#/components/schemas/Time" }
      additionalProperties: false

    ReplayWebhookResponse:
      type: object
      required: [complete]
      properties:
        from: { $ref: "#/components/schemas/Time", description: The time of the first event since then. }
        complete: { type: boolean, description: False if events of that period may have been pruned from the log. }

    DeliveryAttempt:
      type: object
      required: [time, milliseconds]
      properties:
        time: { $ref: "#/components/schemas/Time" }
        milliseconds: { type: integer }
        status: { type: integer, description: "The receiver's HTTP status, if it answered." }
        problem: { type: string, description: Absent if the receiver took the event. }

    Delivery:
      type: object
      required: [number, event, state, queuedAt, attempts, log]
      properties:
        number: { type: integer }
        event: { $ref: "#/components/schemas/CatalogEvent" }
        state: { type: string, enum: [pending, delivered, skipped] }
        queuedAt: { $ref: "#/components/schemas/Time" }
        attempts: { type: integer }
        log:
          description: The latest 10 attempts, newest first.
          type: array
          items: { $ref: "#/components/schemas/DeliveryAttempt" }
        retryAt: { $ref: "#/components/schemas/Time" }

    ListDeliveriesResponse:
      type: object
      required: [deliveries, nextPageToken]
      properties:
        deliveries: { type: array, items: { $ref: "#/components/schemas/Delivery" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }

    EngineKind: { description: A Flink SQL Gateway or a Spark Connect server., type: string, enum: [flink, spark] }

    SaveEngineRequest:
      type: object
      required: [kind, url, catalogUri]
      properties:
        kind: { $ref: "#/components/schemas/EngineKind" }
        url:
          { type: string, maxLength: 2000, description: "`http(s)://HOST:PORT` for Flink, `sc://HOST:PORT` for Spark." }
        catalogUri: { type: string, maxLength: 2000, description: "This server's address, as the engine reaches it." }
        token: { type: string, maxLength: 8000, description: "A bearer token, if the engine wants one." }
        maxJobs: { type: integer, minimum: 1, maximum: 100, description: How many jobs it runs at once. 2 if absent. }
      additionalProperties: false

    Engine:
      description: Only an administrator is shown its addresses.
      type: object
      required: [name, kind, maxJobs]
      properties:
        name: { type: string }
        kind: { $ref: "#/components/schemas/EngineKind" }
        maxJobs: { type: integer }
        url: { type: string }
        catalogUri: { type: string }
        hasToken: { type: boolean }

    ListEnginesResponse:
      type: object
      required: [engines, nextPageToken]
      properties:
        engines: { type: array, items: { $ref: "#/components/schemas/Engine" } }
        nextPageToken: { $ref: "#/components/schemas/NextPageToken" }
