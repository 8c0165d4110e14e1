openapi: 3.1.0
info:
  title: Lakeward's DLF 1.0 API
  version: "2020-07-10"
  description: |
    The metastore operations of Alibaba Cloud DLF 1.0, as this server answers them. See docs/reference/vendor-apis.md.

    A reply holds `Code`, `Message`, `RequestId` and `Success`, and beside them the fields shown here. A failure has a status
    of 400 or more and those four fields alone. A list in a query is JSON text. Nulls and unknown fields are ignored. Times
    are epoch seconds. The last page has an empty `NextPageToken`.
paths:
  /api/metastore/catalogs:
    post:
      operationId: CreateCatalog
      tags: [catalogs]
      summary: Create a catalog
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [CatalogInput]
              properties:
                CatalogInput: { $ref: "#/components/schemas/CatalogInput" }
      responses:
        "200": { description: The envelope alone. }
    put:
      operationId: UpdateCatalog
      tags: [catalogs]
      summary: Change a catalog's description or type
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [CatalogInput]
              properties:
                CatalogInput: { $ref: "#/components/schemas/CatalogInput" }
      responses:
        "200": { description: The envelope alone. }
    get:
      operationId: GetCatalog
      tags: [catalogs]
      summary: Get a catalog
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Catalog]
                properties:
                  Catalog: { $ref: "#/components/schemas/Catalog" }
    delete:
      operationId: DeleteCatalog
      tags: [catalogs]
      summary: Drop an empty catalog
      parameters:
        - { name: CatalogId, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: IsAsync, in: query, schema: { type: boolean } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                properties:
                  TaskId: { type: string }
  /api/metastore/catalogs/list:
    get:
      operationId: ListCatalogs
      tags: [catalogs]
      summary: List catalogs
      parameters:
        - { name: IdPattern, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: PageSize, in: query, schema: { type: integer } }
        - { name: NextPageToken, in: query, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Catalogs, NextPageToken]
                properties:
                  Catalogs: { type: array, items: { $ref: "#/components/schemas/Catalog" } }
                  NextPageToken: { $ref: "#/components/schemas/Name" }
  /api/metastore/catalogs/settings:
    get:
      operationId: GetCatalogSettings
      tags: [catalogs]
      summary: Get a catalog's settings, of which there are none
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [CatalogSettings]
                properties:
                  CatalogSettings: { $ref: "#/components/schemas/CatalogSettings" }
    post:
      operationId: UpdateCatalogSettings
      tags: [catalogs]
      summary: Accept empty settings, and refuse any others
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [CatalogSettings]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                CatalogSettings: { $ref: "#/components/schemas/CatalogSettings" }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/catalogs/tasks:
    get:
      operationId: GetAsyncTaskStatus
      tags: [catalogs]
      summary: Get the outcome of a task
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: TaskId, in: query, required: true, schema: { type: string } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [TaskStatus]
                properties:
                  TaskStatus: { $ref: "#/components/schemas/TaskStatus" }
  /api/metastore/catalogs/databases:
    post:
      operationId: CreateDatabase
      tags: [databases]
      summary: Create a database
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseInput]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseInput: { $ref: "#/components/schemas/DatabaseInput" }
      responses:
        "200": { description: The envelope alone. }
    put:
      operationId: UpdateDatabase
      tags: [databases]
      summary: Replace a database's definition
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [Name, DatabaseInput]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                Name: { $ref: "#/components/schemas/Name" }
                DatabaseInput: { $ref: "#/components/schemas/DatabaseInput" }
      responses:
        "200": { description: The envelope alone. }
    get:
      operationId: GetDatabase
      tags: [databases]
      summary: Get a database
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: Name, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Database]
                properties:
                  Database: { $ref: "#/components/schemas/Database" }
    delete:
      operationId: DeleteDatabase
      tags: [databases]
      summary: Move a database to the trash
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: Name, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: Cascade, in: query, schema: { type: boolean } }
        - { name: Async, in: query, schema: { type: boolean } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                properties:
                  TaskId: { type: string }
  /api/metastore/catalogs/databases/list:
    get:
      operationId: ListDatabases
      tags: [databases]
      summary: List databases
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: NamePattern, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: PageSize, in: query, schema: { type: integer } }
        - { name: NextPageToken, in: query, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Databases, NextPageToken]
                properties:
                  Databases: { type: array, items: { $ref: "#/components/schemas/Database" } }
                  NextPageToken: { $ref: "#/components/schemas/Name" }
  /api/metastore/catalogs/databases/tables:
    post:
      operationId: CreateTable
      tags: [tables]
      summary: Create a table or view
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableInput]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableInput: { $ref: "#/components/schemas/TableInput" }
      responses:
        "200": { description: The envelope alone. }
    get:
      operationId: GetTable
      tags: [tables]
      summary: Get a table or view
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: DatabaseName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: TableName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Table]
                properties:
                  Table: { $ref: "#/components/schemas/Table" }
    delete:
      operationId: DeleteTable
      tags: [tables]
      summary: Move a table or view to the trash
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: DatabaseName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: TableName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200": { description: The envelope alone. }
    put:
      operationId: UpdateTable
      tags: [tables]
      summary: Replace a definition
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableInput]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                TableInput: { $ref: "#/components/schemas/TableInput" }
                SkipArchive: { type: boolean }
                IsAsync: { type: boolean }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                properties:
                  TaskId: { type: string }
  /api/metastore/catalogs/databases/tables/rename:
    put:
      operationId: RenameTable
      tags: [tables]
      summary: Rename a table or view
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableName, TableInput]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                TableInput: { $ref: "#/components/schemas/TableInput" }
                IsAsync: { type: boolean }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                properties:
                  TaskId: { type: string }
  /api/metastore/databases/tables/list:
    get:
      operationId: ListTables
      tags: [tables]
      summary: List tables and views
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: DatabaseName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: TableNamePattern, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: TableType, in: query, schema: { type: string } }
        - { name: PageSize, in: query, schema: { type: integer } }
        - { name: NextPageToken, in: query, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Tables, NextPageToken]
                properties:
                  Tables: { type: array, items: { $ref: "#/components/schemas/Table" } }
                  NextPageToken: { $ref: "#/components/schemas/Name" }
  /api/metastore/catalogs/databases/tables/names:
    get:
      operationId: ListTableNames
      tags: [tables]
      summary: List the names of tables and views
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: DatabaseName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: TableNamePattern, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: TableType, in: query, schema: { type: string } }
        - { name: PageSize, in: query, schema: { type: integer } }
        - { name: NextPageToken, in: query, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [TableNames, NextPageToken]
                properties:
                  TableNames: { $ref: "#/components/schemas/Names" }
                  NextPageToken: { $ref: "#/components/schemas/Name" }
  /api/metastore/catalogs/databases/tables/batchcreate:
    post:
      operationId: BatchCreateTables
      tags: [tables]
      summary: Create tables, each by itself
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableInputs]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableInputs: { $ref: "#/components/schemas/TableInputs" }
                IfNotExists: { type: boolean }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [TableErrors]
                properties:
                  TableErrors: { type: array, items: { $ref: "#/components/schemas/TableError" } }
  /api/metastore/catalogs/databases/tables/batchupdate:
    post:
      operationId: BatchUpdateTables
      tags: [tables]
      summary: Replace definitions, each by itself
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableInputs]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableInputs: { $ref: "#/components/schemas/TableInputs" }
                IsAsync: { type: boolean }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [TableErrors]
                properties:
                  TableErrors: { type: array, items: { $ref: "#/components/schemas/TableError" } }
                  TaskId: { type: string }
  /api/metastore/catalogs/databases/tables/batchget:
    post:
      operationId: BatchGetTables
      tags: [tables]
      summary: Get those of the tables that exist
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableNames]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableNames: { $ref: "#/components/schemas/Names" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Tables, TableErrors]
                properties:
                  Tables: { type: array, items: { $ref: "#/components/schemas/Table" } }
                  TableErrors: { type: array, items: { $ref: "#/components/schemas/TableError" } }
  /api/metastore/catalogs/databases/tables/batchdelete:
    post:
      operationId: BatchDeleteTables
      tags: [tables]
      summary: Drop tables, each by itself
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableNames]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableNames: { $ref: "#/components/schemas/Names" }
                IfExists: { type: boolean }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [TableErrors]
                properties:
                  TableErrors: { type: array, items: { $ref: "#/components/schemas/TableError" } }
  /api/metastore/catalogs/databases/tables/versions:
    get:
      operationId: GetTableVersion
      tags: [versions]
      summary: Get one of a table's definitions
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: DatabaseName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: TableName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: VersionId, in: query, required: true, schema: { $ref: "#/components/schemas/Id" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [TableVersion]
                properties:
                  TableVersion: { $ref: "#/components/schemas/TableVersion" }
    delete:
      operationId: DeleteTableVersion
      tags: [versions]
      summary: Forget a former definition
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: DatabaseName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: TableName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: VersionId, in: query, required: true, schema: { $ref: "#/components/schemas/Id" } }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/catalogs/databases/tables/versions/list:
    get:
      operationId: ListTableVersions
      tags: [versions]
      summary: List a table's definitions, newest first
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: DatabaseName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: TableName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: PageSize, in: query, schema: { type: integer } }
        - { name: NextPageToken, in: query, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [TableVersions, NextPageToken]
                properties:
                  TableVersions: { type: array, items: { $ref: "#/components/schemas/TableVersion" } }
                  NextPageToken: { $ref: "#/components/schemas/Name" }
  /api/metastore/catalogs/databases/tables/versions/batchdelete:
    post:
      operationId: BatchDeleteTableVersions
      tags: [versions]
      summary: Forget former definitions, all or none
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableName, VersionIds]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                VersionIds: { $ref: "#/components/schemas/Ids" }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/catalogs/databases/tables/partitions:
    post:
      operationId: CreatePartition
      tags: [partitions]
      summary: Register a partition
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableName, PartitionInput]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                PartitionInput: { $ref: "#/components/schemas/PartitionInput" }
                IfNotExists: { type: boolean }
                NeedResult: { type: boolean }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                properties:
                  Partition: { $ref: "#/components/schemas/Partition" }
  /api/metastore/catalogs/databases/tables/partitions/get:
    post:
      operationId: GetPartition
      tags: [partitions]
      summary: Get a partition
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableName, PartitionValues]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                PartitionValues: { type: array, items: { type: string } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Partition]
                properties:
                  Partition: { $ref: "#/components/schemas/Partition" }
  /api/metastore/catalogs/databases/tables/partitions/delete:
    post:
      operationId: DeletePartition
      tags: [partitions]
      summary: Unregister a partition
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableName, PartitionValues]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                PartitionValues: { type: array, items: { type: string } }
                IfExists: { type: boolean }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/catalogs/databases/tables/partitions/rename:
    post:
      operationId: RenamePartition
      tags: [partitions]
      summary: Give a partition other values
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableName, PartitionValues, PartitionInput]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                PartitionValues: { type: array, items: { type: string } }
                PartitionInput: { $ref: "#/components/schemas/PartitionInput" }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/catalogs/databases/tables/partitions/batchcreate:
    post:
      operationId: BatchCreatePartitions
      tags: [partitions]
      summary: Register partitions, all or none
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableName, PartitionInputs]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                PartitionInputs: { $ref: "#/components/schemas/PartitionInputs" }
                IfNotExists: { type: boolean }
                NeedResult: { type: boolean }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Partitions, PartitionErrors]
                properties:
                  Partitions: { type: array, items: { $ref: "#/components/schemas/Partition" } }
                  PartitionErrors: { type: array, items: { $ref: "#/components/schemas/PartitionError" } }
  /api/metastore/catalogs/databases/tables/partitions/batchupdate:
    put:
      operationId: BatchUpdatePartitions
      tags: [partitions]
      summary: Replace partitions' definitions, all or none
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableName, PartitionInputs]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                PartitionInputs: { $ref: "#/components/schemas/PartitionInputs" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [PartitionErrors]
                properties:
                  PartitionErrors: { type: array, items: { $ref: "#/components/schemas/PartitionError" } }
  /api/metastore/catalogs/databases/tables/partitions/batchget:
    post:
      operationId: BatchGetPartitions
      tags: [partitions]
      summary: Get those of the partitions that exist
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableName, PartitionValueList]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                PartitionValueList: { $ref: "#/components/schemas/PartitionValueList" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Partitions, PartitionSpecs, PartitionErrors]
                properties:
                  Partitions: { type: array, items: { $ref: "#/components/schemas/Partition" } }
                  PartitionSpecs: { type: array, items: { $ref: "#/components/schemas/PartitionSpec" } }
                  PartitionErrors: { type: array, items: { $ref: "#/components/schemas/PartitionError" } }
  /api/metastore/catalogs/databases/tables/partitions/batchdelete:
    post:
      operationId: BatchDeletePartitions
      tags: [partitions]
      summary: Unregister partitions, all or none
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableName, PartitionValueList]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                PartitionValueList: { $ref: "#/components/schemas/PartitionValueList" }
                IfExists: { type: boolean }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [PartitionErrors]
                properties:
                  PartitionErrors: { type: array, items: { $ref: "#/components/schemas/PartitionError" } }
  /api/metastore/catalogs/databases/tables/partitions/list:
    post:
      operationId: ListPartitions
      tags: [partitions]
      summary: List partitions by their leading values
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableName]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                PartialPartValues: { type: array, items: { type: string } }
                PageSize: { type: integer }
                NextPageToken: { $ref: "#/components/schemas/Name" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Partitions, PartitionSpecs, NextPageToken]
                properties:
                  Partitions: { type: array, items: { $ref: "#/components/schemas/Partition" } }
                  PartitionSpecs: { type: array, items: { $ref: "#/components/schemas/PartitionSpec" } }
                  NextPageToken: { $ref: "#/components/schemas/Name" }
  /api/metastore/catalogs/databases/tables/partitions/listbyfilter:
    post:
      operationId: ListPartitionsByFilter
      tags: [partitions]
      summary: List the partitions that meet a condition
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableName]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                Filter: { $ref: "#/components/schemas/Filter" }
                PageSize: { type: integer }
                NextPageToken: { $ref: "#/components/schemas/Name" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Partitions, PartitionSpecs, NextPageToken]
                properties:
                  Partitions: { type: array, items: { $ref: "#/components/schemas/Partition" } }
                  PartitionSpecs: { type: array, items: { $ref: "#/components/schemas/PartitionSpec" } }
                  NextPageToken: { $ref: "#/components/schemas/Name" }
  /api/metastore/catalogs/databases/tables/partitions/names:
    post:
      operationId: ListPartitionNames
      tags: [partitions]
      summary: List the names of partitions
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableName]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                PartialPartValues: { type: array, items: { type: string } }
                PageSize: { type: integer }
                NextPageToken: { $ref: "#/components/schemas/Name" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [PartitionNames, NextPageToken]
                properties:
                  PartitionNames: { type: array, items: { type: string } }
                  NextPageToken: { $ref: "#/components/schemas/Name" }
  /api/metastore/catalogs/databases/functions:
    post:
      operationId: CreateFunction
      tags: [functions]
      summary: Create a Java function
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, FunctionInput]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                FunctionInput: { $ref: "#/components/schemas/FunctionInput" }
      responses:
        "200": { description: The envelope alone. }
    put:
      operationId: UpdateFunction
      tags: [functions]
      summary: Replace a Java function
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, FunctionName, FunctionInput]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                FunctionName: { $ref: "#/components/schemas/Name" }
                FunctionInput: { $ref: "#/components/schemas/FunctionInput" }
      responses:
        "200": { description: The envelope alone. }
    get:
      operationId: GetFunction
      tags: [functions]
      summary: Get a Java function
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: DatabaseName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: FunctionName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Function]
                properties:
                  Function: { $ref: "#/components/schemas/Udf" }
    delete:
      operationId: DeleteFunction
      tags: [functions]
      summary: Move a function to the trash
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: DatabaseName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: FunctionName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/catalogs/databases/functions/list:
    get:
      operationId: ListFunctions
      tags: [functions]
      summary: List Java functions
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: DatabaseName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: FunctionNamePattern, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: PageSize, in: query, schema: { type: integer } }
        - { name: NextPageToken, in: query, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Functions, NextPageToken]
                properties:
                  Functions: { type: array, items: { $ref: "#/components/schemas/Udf" } }
                  NextPageToken: { $ref: "#/components/schemas/Name" }
  /api/metastore/catalogs/databases/functions/names:
    get:
      operationId: ListFunctionNames
      tags: [functions]
      summary: List the names of Java functions
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: DatabaseName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: FunctionNamePattern, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: PageSize, in: query, schema: { type: integer } }
        - { name: NextPageToken, in: query, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [FunctionNames, NextPageToken]
                properties:
                  FunctionNames: { type: array, items: { type: string } }
                  NextPageToken: { $ref: "#/components/schemas/Name" }
  /api/metastore/catalogs/databases/tables/columnstatistics:
    put:
      operationId: UpdateTableColumnStatistics
      tags: [statistics]
      summary: Store statistics of a table's columns
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableName, ColumnStatisticsList]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                ColumnStatisticsList: { type: array, items: { $ref: "#/components/schemas/ColumnStatistics" } }
                WriteId: { type: string }
      responses:
        "200": { description: The envelope alone. }
    get:
      operationId: GetTableColumnStatistics
      tags: [statistics]
      summary: Get statistics of a table's columns
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: DatabaseName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: TableName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: ColumnNames, in: query, schema: { type: array, items: { type: string } } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [ColumnStatisticsObjList]
                properties:
                  ColumnStatisticsObjList: { type: array, items: { $ref: "#/components/schemas/ColumnStatisticsObj" } }
    delete:
      operationId: DeleteTableColumnStatistics
      tags: [statistics]
      summary: Forget statistics of a table's columns
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: DatabaseName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: TableName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: ColumnNames, in: query, schema: { type: array, items: { type: string } } }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/catalogs/databases/tables/partitions/columnstatistics:
    put:
      operationId: UpdatePartitionColumnStatistics
      tags: [statistics]
      summary: Store statistics of partitions' columns
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableName, ColumnStatisticsList]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                ColumnStatisticsList: { type: array, items: { $ref: "#/components/schemas/ColumnStatistics" } }
                WriteId: { type: string }
      responses:
        "200": { description: The envelope alone. }
    get:
      operationId: GetPartitionColumnStatistics
      tags: [statistics]
      summary: Get statistics of partitions' columns
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: DatabaseName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: TableName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: PartitionNames, in: query, required: true, schema: { type: array, items: { type: string } } }
        - { name: ColumnNames, in: query, schema: { type: array, items: { type: string } } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [PartitionStatisticsMap]
                properties:
                  PartitionStatisticsMap:
                    {
                      type: object,
                      additionalProperties:
                        { type: array, items: { $ref: "#/components/schemas/ColumnStatisticsObj" } },
                    }
    delete:
      operationId: DeletePartitionColumnStatistics
      tags: [statistics]
      summary: Forget statistics of partitions' columns
      parameters:
        - { name: CatalogId, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: DatabaseName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: TableName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: PartitionNames, in: query, required: true, schema: { type: array, items: { type: string } } }
        - { name: ColumnNames, in: query, schema: { type: array, items: { type: string } } }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/catalogs/databases/tables/partitions/columnstatistics/batchget:
    post:
      operationId: BatchGetPartitionColumnStatistics
      tags: [statistics]
      summary: Get statistics of many partitions' columns
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DatabaseName, TableName, PartitionNames]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                DatabaseName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                PartitionNames: { type: array, items: { type: string } }
                ColumnNames: { type: array, items: { type: string } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [PartitionStatisticsMap]
                properties:
                  PartitionStatisticsMap:
                    {
                      type: object,
                      additionalProperties:
                        { type: array, items: { $ref: "#/components/schemas/ColumnStatisticsObj" } },
                    }
  /api/metastore/catalogs/databases/tables/locks:
    post:
      operationId: CreateLock
      tags: [locks]
      summary: Lease names, all or none
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [LockObjList]
              properties:
                LockObjList: { $ref: "#/components/schemas/LockObjList" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [LockStatus]
                properties:
                  LockStatus: { $ref: "#/components/schemas/LockStatus" }
    get:
      operationId: GetLock
      tags: [locks]
      summary: Get a lease's state
      parameters:
        - { name: LockId, in: query, required: true, schema: { $ref: "#/components/schemas/Id" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [LockStatus]
                properties:
                  LockStatus: { $ref: "#/components/schemas/LockStatus" }
    put:
      operationId: RefreshLock
      tags: [locks]
      summary: Renew a lease
      parameters:
        - { name: LockId, in: query, required: true, schema: { $ref: "#/components/schemas/Id" } }
      responses:
        "200": { description: The envelope alone. }
    delete:
      operationId: UnLock
      tags: [locks]
      summary: End a lease
      parameters:
        - { name: LockId, in: query, required: true, schema: { $ref: "#/components/schemas/Id" } }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/catalogs/databases/tables/locks/abort:
    delete:
      operationId: AbortLock
      tags: [locks]
      summary: End a lease
      parameters:
        - { name: LockId, in: query, required: true, schema: { $ref: "#/components/schemas/Id" } }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/auth/permissions/grant:
    post:
      operationId: GrantPermissions
      tags: [permissions]
      summary: Grant accesses
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [Type, Principal, MetaResource, Accesses]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                Type: { type: string }
                Principal: { $ref: "#/components/schemas/Principal" }
                MetaResource: { $ref: "#/components/schemas/MetaResource" }
                Accesses: { type: array, items: { type: string } }
                DelegateAccesses: { type: array, items: { type: string } }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/auth/permissions/revoke:
    post:
      operationId: RevokePermissions
      tags: [permissions]
      summary: Revoke accesses
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [Type, Principal, MetaResource, Accesses]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                Type: { type: string }
                Principal: { $ref: "#/components/schemas/Principal" }
                MetaResource: { $ref: "#/components/schemas/MetaResource" }
                Accesses: { type: array, items: { type: string } }
                DelegateAccesses: { type: array, items: { type: string } }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/auth/permissions/:
    put:
      operationId: UpdatePermissions
      tags: [permissions]
      summary: Leave a principal with exactly these accesses
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [Type, Principal, MetaResource, Accesses]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                Type: { type: string }
                Principal: { $ref: "#/components/schemas/Principal" }
                MetaResource: { $ref: "#/components/schemas/MetaResource" }
                Accesses: { type: array, items: { type: string } }
                DelegateAccesses: { type: array, items: { type: string } }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/auth/permissions/batchgrant:
    post:
      operationId: BatchGrantPermissions
      tags: [permissions]
      summary: Grant entries, each by itself
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [Type, GrantRevokeEntries]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                Type: { type: string }
                GrantRevokeEntries: { $ref: "#/components/schemas/Grants" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [BatchGrantRevokeFailureResult]
                properties:
                  BatchGrantRevokeFailureResult: { type: array, items: { $ref: "#/components/schemas/GrantFailure" } }
  /api/metastore/auth/permissions/batchrevoke:
    post:
      operationId: BatchRevokePermissions
      tags: [permissions]
      summary: Revoke entries, each by itself
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [Type, GrantRevokeEntries]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                Type: { type: string }
                GrantRevokeEntries: { $ref: "#/components/schemas/Grants" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [BatchGrantRevokeFailureResult]
                properties:
                  BatchGrantRevokeFailureResult: { type: array, items: { $ref: "#/components/schemas/GrantFailure" } }
  /api/metastore/auth/permissions/list:
    post:
      operationId: ListPermissions
      tags: [permissions]
      summary: List live grants
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [Type]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                Type: { type: string }
                Principal: { $ref: "#/components/schemas/Principal" }
                MetaResource: { $ref: "#/components/schemas/MetaResource" }
                MetaResourceType: { type: string }
                IsListUserRolePermissions: { type: boolean }
                PageSize: { type: integer }
                NextPageToken: { $ref: "#/components/schemas/Name" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [PrincipalResourcePermissionsList, TotalCount, NextPageToken]
                properties:
                  PrincipalResourcePermissionsList: { type: array, items: { $ref: "#/components/schemas/Grant" } }
                  TotalCount: { type: integer }
                  NextPageToken: { $ref: "#/components/schemas/Name" }
  /api/metastore/auth/permissions/check:
    post:
      operationId: CheckPermissions
      tags: [permissions]
      summary: Fail unless the user holds every access
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [Principal, PrivilegeResources]
              properties:
                CatalogId: { $ref: "#/components/schemas/Name" }
                Principal: { $ref: "#/components/schemas/Principal" }
                PrivilegeResources: { $ref: "#/components/schemas/PrivilegeResources" }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/auth/roles:
    post:
      operationId: CreateRole
      tags: [roles]
      summary: Create a role
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [Name]
              properties:
                Name: { $ref: "#/components/schemas/Name" }
                DisplayName: { type: string }
                Description: { type: string }
      responses:
        "200": { description: The envelope alone. }
    put:
      operationId: UpdateRole
      tags: [roles]
      summary: Describe a role anew
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [RoleName, RoleInput]
              properties:
                RoleName: { $ref: "#/components/schemas/Name" }
                RoleInput: { $ref: "#/components/schemas/RoleInput" }
      responses:
        "200": { description: The envelope alone. }
    get:
      operationId: GetRole
      tags: [roles]
      summary: Get a role
      parameters:
        - { name: RoleName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Role]
                properties:
                  Role: { $ref: "#/components/schemas/Role" }
    delete:
      operationId: DeleteRole
      tags: [roles]
      summary: Drop a role
      parameters:
        - { name: RoleName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/auth/roles/list:
    get:
      operationId: ListRoles
      tags: [roles]
      summary: List roles
      parameters:
        - { name: RoleNamePattern, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: PageSize, in: query, schema: { type: integer } }
        - { name: NextPageToken, in: query, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Roles, NextPageToken]
                properties:
                  Roles: { type: array, items: { $ref: "#/components/schemas/Role" } }
                  NextPageToken: { $ref: "#/components/schemas/Name" }
  /api/metastore/auth/roles/roleusers:
    get:
      operationId: ListRoleUsers
      tags: [roles]
      summary: List a role's members
      parameters:
        - { name: RoleName, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: UserNamePattern, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: PageSize, in: query, schema: { type: integer } }
        - { name: NextPageToken, in: query, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [UserRoles, NextPageToken]
                properties:
                  UserRoles: { type: array, items: { $ref: "#/components/schemas/UserRole" } }
                  NextPageToken: { $ref: "#/components/schemas/Name" }
  /api/metastore/auth/roles/userroles:
    get:
      operationId: ListUserRoles
      tags: [roles]
      summary: List a user's roles
      parameters:
        - { name: PrincipalArn, in: query, required: true, schema: { $ref: "#/components/schemas/Name" } }
        - { name: RoleNamePattern, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: PageSize, in: query, schema: { type: integer } }
        - { name: NextPageToken, in: query, schema: { $ref: "#/components/schemas/Name" } }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [UserRoles, NextPageToken]
                properties:
                  UserRoles: { type: array, items: { $ref: "#/components/schemas/UserRole" } }
                  NextPageToken: { $ref: "#/components/schemas/Name" }
  /api/metastore/auth/roles/grantusers:
    put:
      operationId: GrantRoleToUsers
      tags: [roles]
      summary: Add members to a role
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [RoleName, Users]
              properties:
                RoleName: { $ref: "#/components/schemas/Name" }
                Users: { $ref: "#/components/schemas/Principals" }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/auth/roles/revokeusers:
    put:
      operationId: RevokeRoleFromUsers
      tags: [roles]
      summary: Remove members from a role
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [RoleName, Users]
              properties:
                RoleName: { $ref: "#/components/schemas/Name" }
                Users: { $ref: "#/components/schemas/Principals" }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/auth/updateroleusers:
    post:
      operationId: UpdateRoleUsers
      tags: [roles]
      summary: Leave a role with exactly these members
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [RoleName, Users]
              properties:
                RoleName: { $ref: "#/components/schemas/Name" }
                Users: { $ref: "#/components/schemas/Principals" }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/auth/roles/grantroles:
    post:
      operationId: GrantRolesToUser
      tags: [roles]
      summary: Add a user to roles
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [User, RoleNames]
              properties:
                User: { $ref: "#/components/schemas/Principal" }
                RoleNames: { $ref: "#/components/schemas/Names" }
      responses:
        "200": { description: The envelope alone. }
  /api/metastore/auth/roles/revokeroles:
    post:
      operationId: RevokeRolesFromUser
      tags: [roles]
      summary: Remove a user from roles
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [User, RoleNames]
              properties:
                User: { $ref: "#/components/schemas/Principal" }
                RoleNames: { $ref: "#/components/schemas/Names" }
      responses:
        "200": { description: The envelope alone. }
components:
  schemas:
    Name:
      type: string
      maxLength: 2048
      pattern: "^[^\\u0000]*$"
    Names:
      type: array
      items: { $ref: "#/components/schemas/Name" }
      maxItems: 1000
    Id:
      type: integer
      minimum: 0
      maximum: 9007199254740991
    Ids:
      type: array
      items: { $ref: "#/components/schemas/Id" }
      maxItems: 1000
    Filter:
      type: string
      maxLength: 100000
    Parameters:
      type: object
      additionalProperties: { type: string }
    ErrorDetail:
      type: object
      required: [Code, Message]
      properties:
        Code: { type: string }
        Message: { type: string }
    TaskStatus:
      type: object
      required: [Status, Message]
      properties:
        Status: { type: string }
        Message: { type: string }
    PrivilegeGrantInfo:
      type: object
      properties:
        Privilege: { type: string }
        Grantor: { type: string }
        GrantorType: { type: string }
        GrantOption: { type: boolean }
        CreateTime: { type: integer }
    Privileges:
      type: object
      properties:
        UserPrivileges:
          {
            type: object,
            additionalProperties: { type: array, items: { $ref: "#/components/schemas/PrivilegeGrantInfo" } },
          }
        RolePrivileges:
          {
            type: object,
            additionalProperties: { type: array, items: { $ref: "#/components/schemas/PrivilegeGrantInfo" } },
          }
        GroupPrivileges:
          {
            type: object,
            additionalProperties: { type: array, items: { $ref: "#/components/schemas/PrivilegeGrantInfo" } },
          }
    CatalogInput:
      type: object
      required: [CatalogId]
      properties:
        CatalogId: { $ref: "#/components/schemas/Name" }
        Description: { type: string }
        LocationUri: { type: string }
        CatalogType: { type: string }
        ThriftEnabled: { type: boolean }
        JdbcEnabled: { type: boolean }
        StorageAccessConfig: { type: string }
    Catalog:
      type: object
      required:
        - CatalogId
        - Description
        - LocationUri
        - CatalogType
        - Owner
        - CreatedBy
        - CreateTime
        - UpdateTime
        - Status
        - DefaultCatalog
        - ThriftEnabled
        - JdbcEnabled
      properties:
        CatalogId: { $ref: "#/components/schemas/Name" }
        Description: { type: string }
        LocationUri: { type: string }
        CatalogType: { type: string }
        Owner: { type: string }
        CreatedBy: { type: string }
        CreateTime: { type: integer }
        UpdateTime: { type: integer }
        Status: { type: string }
        DefaultCatalog: { type: boolean }
        ThriftEnabled: { type: boolean }
        JdbcEnabled: { type: boolean }
    CatalogSettings:
      type: object
      properties:
        Config: { $ref: "#/components/schemas/Parameters" }
    DatabaseInput:
      type: object
      properties:
        Name: { $ref: "#/components/schemas/Name" }
        Description: { type: string }
        LocationUri: { type: string }
        Parameters: { $ref: "#/components/schemas/Parameters" }
        Privileges: { $ref: "#/components/schemas/Privileges" }
    Database:
      type: object
      required: [Name, LocationUri, Parameters, OwnerName, OwnerType, CreatedBy, CreateTime, UpdateTime]
      properties:
        Name: { type: string }
        Description: { type: string }
        LocationUri: { type: string }
        Parameters: { $ref: "#/components/schemas/Parameters" }
        Privileges: { $ref: "#/components/schemas/Privileges" }
        OwnerName: { type: string }
        OwnerType: { type: string }
        CreatedBy: { type: string }
        CreateTime: { type: integer }
        UpdateTime: { type: integer }
    FieldSchema:
      type: object
      required: [Name, Type]
      properties:
        Name: { type: string }
        Type: { type: string }
        Comment: { type: string }
        Parameters: { $ref: "#/components/schemas/Parameters" }
    Order:
      type: object
      required: [Col, Order]
      properties:
        Col: { type: string }
        Order: { type: integer }
    SerDeInfo:
      type: object
      properties:
        Name: { type: string }
        SerializationLib: { type: string }
        Parameters: { $ref: "#/components/schemas/Parameters" }
    SkewedInfo:
      type: object
      properties:
        SkewedColNames: { type: array, items: { type: string } }
        SkewedColValues: { type: array, items: { type: array, items: { type: string } } }
        SkewedColValueLocationMaps: { $ref: "#/components/schemas/Parameters" }
    StorageDescriptor:
      type: object
      properties:
        Cols: { type: array, items: { $ref: "#/components/schemas/FieldSchema" } }
        Location: { type: string }
        InputFormat: { type: string }
        OutputFormat: { type: string }
        Compressed: { type: boolean }
        NumBuckets: { type: integer }
        BucketCols: { type: array, items: { type: string } }
        SortCols: { type: array, items: { $ref: "#/components/schemas/Order" } }
        Parameters: { $ref: "#/components/schemas/Parameters" }
        StoredAsSubDirectories: { type: boolean }
        SerDeInfo: { $ref: "#/components/schemas/SerDeInfo" }
        SkewedInfo: { $ref: "#/components/schemas/SkewedInfo" }
    TableInput:
      type: object
      required: [TableName]
      properties:
        DatabaseName: { $ref: "#/components/schemas/Name" }
        TableName: { $ref: "#/components/schemas/Name" }
        TableType: { type: string }
        Cascade: { type: boolean }
        Sd: { $ref: "#/components/schemas/StorageDescriptor" }
        PartitionKeys: { type: array, items: { $ref: "#/components/schemas/FieldSchema" } }
        Parameters: { $ref: "#/components/schemas/Parameters" }
        Privileges: { $ref: "#/components/schemas/Privileges" }
        Retention: { type: integer }
        Temporary: { type: boolean }
        RewriteEnabled: { type: boolean }
        ViewOriginalText: { type: string }
        ViewExpandedText: { type: string }
        LastAccessTime: { type: integer }
        LastAnalyzedTime: { type: integer }
    TableInputs:
      type: array
      items: { $ref: "#/components/schemas/TableInput" }
      maxItems: 1000
    Table:
      type: object
      required:
        - DatabaseName
        - TableName
        - TableType
        - TableId
        - TableVersion
        - Owner
        - OwnerType
        - CreatedBy
        - CreateTime
        - UpdateTime
      properties:
        DatabaseName: { $ref: "#/components/schemas/Name" }
        TableName: { $ref: "#/components/schemas/Name" }
        TableType: { type: string }
        TableId: { type: string }
        TableVersion: { type: string }
        Owner: { type: string }
        OwnerType: { type: string }
        CreatedBy: { type: string }
        CreateTime: { type: integer }
        UpdateTime: { type: integer }
        Cascade: { type: boolean }
        Sd: { $ref: "#/components/schemas/StorageDescriptor" }
        PartitionKeys: { type: array, items: { $ref: "#/components/schemas/FieldSchema" } }
        Parameters: { $ref: "#/components/schemas/Parameters" }
        Privileges: { $ref: "#/components/schemas/Privileges" }
        Retention: { type: integer }
        Temporary: { type: boolean }
        RewriteEnabled: { type: boolean }
        ViewOriginalText: { type: string }
        ViewExpandedText: { type: string }
        LastAccessTime: { type: integer }
        LastAnalyzedTime: { type: integer }
    TableError:
      type: object
      required: [TableName, ErrorDetail]
      properties:
        TableName: { $ref: "#/components/schemas/Name" }
        ErrorDetail: { $ref: "#/components/schemas/ErrorDetail" }
    TableVersion:
      type: object
      required: [Table, VersionId]
      properties:
        Table: { $ref: "#/components/schemas/Table" }
        VersionId: { $ref: "#/components/schemas/Id" }
    PartitionInput:
      type: object
      required: [Values]
      properties:
        Values: { type: array, items: { type: string } }
        Privileges: { $ref: "#/components/schemas/Privileges" }
        LastAccessTime: { type: integer }
        LastAnalyzedTime: { type: integer }
        Sd: { $ref: "#/components/schemas/StorageDescriptor" }
        Parameters: { $ref: "#/components/schemas/Parameters" }
    PartitionInputs:
      type: array
      items: { $ref: "#/components/schemas/PartitionInput" }
      maxItems: 100000
    Partition:
      type: object
      required: [DatabaseName, TableName, Values, Sd, Parameters, CreateTime]
      properties:
        DatabaseName: { $ref: "#/components/schemas/Name" }
        TableName: { $ref: "#/components/schemas/Name" }
        Values: { type: array, items: { type: string } }
        Privileges: { $ref: "#/components/schemas/Privileges" }
        LastAccessTime: { type: integer }
        LastAnalyzedTime: { type: integer }
        Sd: { $ref: "#/components/schemas/StorageDescriptor" }
        Parameters: { $ref: "#/components/schemas/Parameters" }
        CreateTime: { type: integer }
    PartitionValues:
      type: object
      required: [Values]
      properties:
        Values: { type: array, items: { type: string } }
    PartitionValueList:
      type: array
      items: { $ref: "#/components/schemas/PartitionValues" }
      maxItems: 100000
    PartitionError:
      type: object
      required: [PartitionValues, ErrorDetail]
      properties:
        PartitionValues: { type: array, items: { type: string } }
        ErrorDetail: { $ref: "#/components/schemas/ErrorDetail" }
    PartitionSpec:
      type: object
      required: [SharedSDPartitions]
      properties:
        SharedSDPartitions: { type: array, items: { $ref: "#/components/schemas/Partition" } }
    ResourceUri:
      type: object
      required: [ResourceType, Uri]
      properties:
        ResourceType: { type: string }
        Uri: { type: string }
    FunctionInput:
      type: object
      required: [ClassName]
      properties:
        FunctionName: { $ref: "#/components/schemas/Name" }
        ClassName: { type: string }
        FunctionType: { type: string }
        ResourceUri: { type: array, items: { $ref: "#/components/schemas/ResourceUri" } }
    Udf:
      type: object
      required:
        - CatalogId
        - DatabaseName
        - FunctionName
        - ClassName
        - FunctionType
        - ResourceUri
        - OwnerName
        - OwnerType
        - CreatedBy
        - CreateTime
        - UpdateTime
      properties:
        CatalogId: { $ref: "#/components/schemas/Name" }
        DatabaseName: { $ref: "#/components/schemas/Name" }
        FunctionName: { $ref: "#/components/schemas/Name" }
        ClassName: { type: string }
        FunctionType: { type: string }
        ResourceUri: { type: array, items: { $ref: "#/components/schemas/ResourceUri" } }
        OwnerName: { type: string }
        OwnerType: { type: string }
        CreatedBy: { type: string }
        CreateTime: { type: integer }
        UpdateTime: { type: integer }
    ColumnStatisticsData:
      type: object
      properties:
        StatisticsType: { type: string }
        StatisticsData: { type: string }
    ColumnStatisticsObj:
      type: object
      required: [ColumnName, ColumnStatisticsData]
      properties:
        ColumnName: { type: string }
        ColumnType: { type: string }
        ColumnStatisticsData: { $ref: "#/components/schemas/ColumnStatisticsData" }
    ColumnStatisticsDesc:
      type: object
      properties:
        LastAnalyzedTime: { type: integer }
        PartitionName: { type: string }
    ColumnStatistics:
      type: object
      required: [ColumnStatisticsObjList]
      properties:
        ColumnStatisticsDesc: { $ref: "#/components/schemas/ColumnStatisticsDesc" }
        ColumnStatisticsObjList: { type: array, items: { $ref: "#/components/schemas/ColumnStatisticsObj" } }
    LockObj:
      type: object
      required: [DatabaseName]
      properties:
        CatalogId: { $ref: "#/components/schemas/Name" }
        DatabaseName: { $ref: "#/components/schemas/Name" }
        TableName: { $ref: "#/components/schemas/Name" }
        PartitionName: { type: string }
    LockObjList:
      type: array
      items: { $ref: "#/components/schemas/LockObj" }
      maxItems: 1000
      minItems: 1
    LockStatus:
      type: object
      required: [LockId, LockState]
      properties:
        LockId: { $ref: "#/components/schemas/Id" }
        LockState: { type: string, enum: [ACQUIRED, NOT_ACQUIRED] }
    Principal:
      type: object
      required: [PrincipalArn]
      properties:
        PrincipalArn: { $ref: "#/components/schemas/Name" }
    Principals:
      type: array
      items: { $ref: "#/components/schemas/Principal" }
      maxItems: 1000
    ResourceNames:
      type: object
      properties:
        CatalogId: { $ref: "#/components/schemas/Name" }
        DatabaseName: { $ref: "#/components/schemas/Name" }
        DatabaseWildcard: { type: string }
        TableName: { $ref: "#/components/schemas/Name" }
        FunctionName: { $ref: "#/components/schemas/Name" }
        ColumnNames: { type: array, items: { type: string } }
    MetaResource:
      type: object
      required: [ResourceType]
      properties:
        ResourceType: { type: string }
        CatalogResource: { $ref: "#/components/schemas/ResourceNames" }
        DatabaseResource: { $ref: "#/components/schemas/ResourceNames" }
        TableResource: { $ref: "#/components/schemas/ResourceNames" }
        ColumnResource: { $ref: "#/components/schemas/ResourceNames" }
        FunctionResource: { $ref: "#/components/schemas/ResourceNames" }
    Grant:
      type: object
      required: [Principal, MetaResource, Accesses]
      properties:
        Id: { type: string }
        Principal: { $ref: "#/components/schemas/Principal" }
        MetaResource: { $ref: "#/components/schemas/MetaResource" }
        Accesses: { type: array, items: { type: string } }
        DelegateAccesses: { type: array, items: { type: string } }
    Grants:
      type: array
      items: { $ref: "#/components/schemas/Grant" }
      maxItems: 1000
    GrantFailure:
      type: object
      required: [GrantRevokeEntry, ErrorDetail]
      properties:
        GrantRevokeEntry: { $ref: "#/components/schemas/Grant" }
        ErrorDetail: { $ref: "#/components/schemas/ErrorDetail" }
    PrivilegeResource:
      type: object
      required: [MetaResource, Access]
      properties:
        MetaResource: { $ref: "#/components/schemas/MetaResource" }
        Access: { type: string }
    PrivilegeResources:
      type: array
      items: { $ref: "#/components/schemas/PrivilegeResource" }
      maxItems: 1000
    RoleInput:
      type: object
      properties:
        Name: { type: string }
        DisplayName: { type: string }
        Description: { type: string }
    Role:
      type: object
      required: [Name, DisplayName, Description, PrincipalArn, IsPredefined, CreateTime, UpdateTime]
      properties:
        Name: { type: string }
        DisplayName: { type: string }
        Description: { type: string }
        PrincipalArn: { $ref: "#/components/schemas/Name" }
        IsPredefined: { type: integer }
        Users: { type: array, items: { $ref: "#/components/schemas/Principal" } }
        CreateTime: { type: integer }
        UpdateTime: { type: integer }
    UserRole:
      type: object
      required: [Role, User]
      properties:
        Role: { $ref: "#/components/schemas/Role" }
        User: { $ref: "#/components/schemas/Principal" }
