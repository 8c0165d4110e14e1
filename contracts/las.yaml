openapi: 3.1.0
info:
  title: Lakeward's LAS catalog API
  version: "2024-04-30"
  description: |
    The catalog actions of Volcano Engine LAS, as this server answers them. See docs/reference/vendor-apis.md.

    Every action is sent to `/` with `Action` and `Version` in the query. Each is shown as a POST; a GET is the same, and
    parameters may stand in the query, a JSON body or a form. Nulls and unknown parameters are ignored. `UdfName` and
    `FunctionName` are read as `UDFName`. A reply is `{ResponseMetadata, Result}`, of which `Result` is shown here. A failure
    has no `Result`, and `ResponseMetadata.Error` holds its `Code` and `Message`.
paths:
  /?Action=ListCatalogs:
    post:
      operationId: ListCatalogs
      tags: [catalogs]
      summary: List the catalogs that the caller holds an access in
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                Offset: { $ref: "#/components/schemas/Count" }
                Limit: { $ref: "#/components/schemas/Count" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Data, Limit, Offset, Total]
                properties:
                  Data: { type: array, items: { $ref: "#/components/schemas/Catalog" } }
                  Limit: { type: integer }
                  Offset: { type: integer }
                  Total: { type: integer }
  /?Action=GetCatalog:
    post:
      operationId: GetCatalog
      tags: [catalogs]
      summary: Get a catalog
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Catalog"
  /?Action=CreateCatalog:
    post:
      operationId: CreateCatalog
      tags: [catalogs]
      summary: Create a catalog, given flat or nested
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                Location: { type: string }
                Description: { type: string }
                CatalogType: { type: string }
                Catalog: { $ref: "#/components/schemas/CatalogInput" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: boolean
  /?Action=AlterCatalog:
    post:
      operationId: AlterCatalog
      tags: [catalogs]
      summary: Change a catalog's description or type
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [Catalog]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                Catalog: { $ref: "#/components/schemas/CatalogInput" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: boolean
  /?Action=ListSchema:
    post:
      operationId: ListSchema
      tags: [schemas]
      summary: List databases
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
                Offset: { $ref: "#/components/schemas/Count" }
                Limit: { $ref: "#/components/schemas/Count" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Data, Limit, Offset, Total]
                properties:
                  Data: { type: array, items: { $ref: "#/components/schemas/SchemaRow" } }
                  Limit: { type: integer }
                  Offset: { type: integer }
                  Total: { type: integer }
  /?Action=GetSchema:
    post:
      operationId: GetSchema
      tags: [schemas]
      summary: Get a database
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [SchemaName]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Schema"
  /?Action=ListSchemaNames:
    post:
      operationId: ListSchemaNames
      tags: [schemas]
      summary: List the names of databases
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                Offset: { $ref: "#/components/schemas/Count" }
                Limit: { $ref: "#/components/schemas/Count" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Data, Limit, Offset, Total, SchemaNames]
                properties:
                  Data: { type: array, items: { type: string } }
                  Limit: { type: integer }
                  Offset: { type: integer }
                  Total: { type: integer }
                  SchemaNames: { type: array, items: { type: string } }
  /?Action=CreateSchema:
    post:
      operationId: CreateSchema
      tags: [schemas]
      summary: Create a database
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [SchemaName]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
                Location: { type: string }
                Description: { type: string }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Done"
  /?Action=AlterSchema:
    post:
      operationId: AlterSchema
      tags: [schemas]
      summary: Change a database's location or description
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [SchemaName]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
                Location: { type: string }
                Description: { type: string }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Done"
  /?Action=DropSchema:
    post:
      operationId: DropSchema
      tags: [schemas]
      summary: Move an empty database to the trash
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [SchemaName]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dropped"
  /?Action=ShowTables:
    post:
      operationId: ShowTables
      tags: [tables]
      summary: List tables
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [SchemaName]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                Offset: { $ref: "#/components/schemas/Count" }
                Limit: { $ref: "#/components/schemas/Count" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Data, Limit, Offset, Total]
                properties:
                  Data: { type: array, items: { $ref: "#/components/schemas/TableRow" } }
                  Limit: { type: integer }
                  Offset: { type: integer }
                  Total: { type: integer }
  /?Action=GetTableDetail:
    post:
      operationId: GetTableDetail
      tags: [tables]
      summary: Get a table
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [SchemaName, TableName]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableDetail"
  /?Action=GetTableStats:
    post:
      operationId: GetTableStats
      tags: [tables]
      summary: Get a table's figures
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [SchemaName, TableName]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [NumFiles, NumPartitions, Storage, UpdateTime]
                properties:
                  NumFiles: { type: string }
                  NumPartitions: { type: string }
                  Storage: { type: string }
                  UpdateTime: { type: string }
  /?Action=CreateTable:
    post:
      operationId: CreateTable
      tags: [tables]
      summary: Create a table
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TableInput"
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Done"
  /?Action=AlterTable:
    post:
      operationId: AlterTable
      tags: [tables]
      summary: Replace a table's columns and properties
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TableInput"
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Done"
  /?Action=DropTable:
    post:
      operationId: DropTable
      tags: [tables]
      summary: Move a table to the trash
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [SchemaName, TableName]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dropped"
  /?Action=RegisterTable:
    post:
      operationId: RegisterTable
      tags: [tables]
      summary: Declare a table over existing files
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TableInput"
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableDetail"
  /?Action=ShowPartitions:
    post:
      operationId: ShowPartitions
      tags: [tables]
      summary: List a table's partitions
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [SchemaName, TableName]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                Offset: { $ref: "#/components/schemas/Count" }
                Limit: { $ref: "#/components/schemas/Count" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Data, Limit, Offset, Total]
                properties:
                  Data: { type: array, items: { $ref: "#/components/schemas/Partition" } }
                  Limit: { type: integer }
                  Offset: { type: integer }
                  Total: { type: integer }
  /?Action=ListUDF:
    post:
      operationId: ListUDF
      tags: [functions]
      summary: List Java functions
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [SchemaName]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
                UDFName: { $ref: "#/components/schemas/Name" }
                Offset: { $ref: "#/components/schemas/Count" }
                Limit: { $ref: "#/components/schemas/Count" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Data, Limit, Offset, Total, UDFMetadata]
                properties:
                  Data: { type: array, items: { $ref: "#/components/schemas/Udf" } }
                  Limit: { type: integer }
                  Offset: { type: integer }
                  Total: { type: integer }
                  UDFMetadata: { type: array, items: { $ref: "#/components/schemas/Udf" } }
  /?Action=GetFunction:
    post:
      operationId: GetFunction
      tags: [functions]
      summary: Get a Java function
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [SchemaName, UDFName]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
                UDFName: { $ref: "#/components/schemas/Name" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Udf"
  /?Action=CreateFunction:
    post:
      operationId: CreateFunction
      tags: [functions]
      summary: Create a Java function
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/UdfInput"
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Done"
  /?Action=AlterFunction:
    post:
      operationId: AlterFunction
      tags: [functions]
      summary: Replace a Java function
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/UdfInput"
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Done"
  /?Action=DropFunction:
    post:
      operationId: DropFunction
      tags: [functions]
      summary: Move a function to the trash
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [SchemaName, UDFName]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
                UDFName: { $ref: "#/components/schemas/Name" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Done"
  /?Action=BindColumnMask:
    post:
      operationId: BindColumnMask
      tags: [masks]
      summary: Mask a column with a function
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [SchemaName, TableName, ColName, UdfSchemaName, UDFName]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                ColName: { type: string }
                UdfCatalogName: { $ref: "#/components/schemas/Name" }
                UdfSchemaName: { $ref: "#/components/schemas/Name" }
                UDFName: { $ref: "#/components/schemas/Name" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Done"
  /?Action=UnbindColumnMask:
    post:
      operationId: UnbindColumnMask
      tags: [masks]
      summary: Uncover a column
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [SchemaName, TableName, ColName]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                ColName: { type: string }
                UdfCatalogName: { $ref: "#/components/schemas/Name" }
                UdfSchemaName: { $ref: "#/components/schemas/Name" }
                UDFName: { $ref: "#/components/schemas/Name" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Done"
  /?Action=GetColumnMaskBindings:
    post:
      operationId: GetColumnMaskBindings
      tags: [masks]
      summary: List a table's masked columns
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [SchemaName, TableName]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Bindings]
                properties:
                  Bindings: { type: array, items: { $ref: "#/components/schemas/MaskBinding" } }
  /?Action=ListColumnMaskBindings:
    post:
      operationId: ListColumnMaskBindings
      tags: [masks]
      summary: List a catalog's masked columns
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                SchemaName: { $ref: "#/components/schemas/Name" }
                TableName: { $ref: "#/components/schemas/Name" }
                MaxResults: { $ref: "#/components/schemas/Count" }
                NextCursor: { $ref: "#/components/schemas/Count" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Bindings, NextCursor]
                properties:
                  Bindings: { type: array, items: { $ref: "#/components/schemas/MaskBinding" } }
                  NextCursor: { type: string }
  /?Action=ListPrincipalsForDataObject:
    post:
      operationId: ListPrincipalsForDataObject
      tags: [permissions]
      summary: List who holds a role on an object
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DataObjectScope]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                DataObjectScope: { type: string }
                SchemaName: { $ref: "#/components/schemas/Name" }
                DataObjectName: { $ref: "#/components/schemas/Name" }
                IdentityName: { $ref: "#/components/schemas/Name" }
                IdentityType: { type: string }
                Role: { type: string }
                Offset: { $ref: "#/components/schemas/Count" }
                Limit: { $ref: "#/components/schemas/Count" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Data, Limit, Offset, Total, Scope]
                properties:
                  Data: { type: array, items: { $ref: "#/components/schemas/Principal" } }
                  Limit: { type: integer }
                  Offset: { type: integer }
                  Total: { type: integer }
                  Scope: { type: string }
  /?Action=ListIAMUsersWithDataObjectRole:
    post:
      operationId: ListIAMUsersWithDataObjectRole
      tags: [permissions]
      summary: List users with their roles on an object
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [DataObjectScope]
              properties:
                CatalogName: { $ref: "#/components/schemas/Name" }
                DataObjectScope: { type: string }
                SchemaName: { $ref: "#/components/schemas/Name" }
                DataObjectName: { $ref: "#/components/schemas/Name" }
                IdentityName: { $ref: "#/components/schemas/Name" }
                Offset: { $ref: "#/components/schemas/Count" }
                Limit: { $ref: "#/components/schemas/Count" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [Data, Limit, Offset, Total, Scope]
                properties:
                  Data: { type: array, items: { $ref: "#/components/schemas/UserWithRoles" } }
                  Limit: { type: integer }
                  Offset: { type: integer }
                  Total: { type: integer }
                  Scope: { type: string }
  /?Action=GrantDataObjectPrivilege:
    post:
      operationId: GrantDataObjectPrivilege
      tags: [permissions]
      summary: Grant a role
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [IdentityList, DataObjectScope, Role]
              properties:
                IdentityList: { $ref: "#/components/schemas/Identities" }
                CatalogName: { $ref: "#/components/schemas/Name" }
                DataObjectScope: { type: string }
                SchemaName: { $ref: "#/components/schemas/Name" }
                DataObjectName: { $ref: "#/components/schemas/Name" }
                Role: { type: string }
                ExpiredDays: { $ref: "#/components/schemas/Days" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Done"
  /?Action=RevokeDataObjectPrivilege:
    post:
      operationId: RevokeDataObjectPrivilege
      tags: [permissions]
      summary: Revoke a role
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [IdentityList, DataObjectScope, Role]
              properties:
                IdentityList: { $ref: "#/components/schemas/Identities" }
                CatalogName: { $ref: "#/components/schemas/Name" }
                DataObjectScope: { type: string }
                SchemaName: { $ref: "#/components/schemas/Name" }
                DataObjectName: { $ref: "#/components/schemas/Name" }
                Role: { type: string }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Done"
  /?Action=AlterDataObjectPrivilege:
    post:
      operationId: AlterDataObjectPrivilege
      tags: [permissions]
      summary: Exchange one role for another
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [IdentityList, DataObjectScope, Role, OldRole]
              properties:
                IdentityList: { $ref: "#/components/schemas/Identities" }
                CatalogName: { $ref: "#/components/schemas/Name" }
                DataObjectScope: { type: string }
                SchemaName: { $ref: "#/components/schemas/Name" }
                DataObjectName: { $ref: "#/components/schemas/Name" }
                Role: { type: string }
                OldRole: { type: string }
                ExpiredDays: { $ref: "#/components/schemas/Days" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Done"
components:
  schemas:
    Name:
      type: string
      maxLength: 1024
      pattern: "^[^\\u0000]*$"
    Count:
      type: integer
      minimum: 0
      maximum: 2147483647
    Days:
      description: "From now on. -1 is for ever."
      type: integer
      minimum: -1
      maximum: 365000
    Done:
      type: object
      required: [Success]
      properties:
        Success: { type: boolean }
    Dropped:
      type: object
      required: [Success, DelMetaSuccess, DelTOSFileSuccess, ErrorMessage]
      properties:
        Success: { type: boolean }
        DelMetaSuccess: { type: boolean }
        DelTOSFileSuccess: { type: boolean }
        ErrorMessage: { type: string }
    CatalogInput:
      type: object
      properties:
        CatalogName: { $ref: "#/components/schemas/Name" }
        Location: { type: string }
        Description: { type: string }
        CatalogType: { type: string }
    Catalog:
      type: object
      required:
        - CatalogName
        - Location
        - Description
        - CatalogType
        - Owner
        - Region
        - CreateTime
        - UpdateTime
        - AllowCreate
        - AllowEdition
        - AllowDeletion
        - IamUser
      properties:
        CatalogName: { $ref: "#/components/schemas/Name" }
        Location: { type: string }
        Description: { type: string }
        CatalogType: { type: string }
        Owner: { type: string }
        Region: { type: "null" }
        CreateTime: { type: string }
        UpdateTime: { type: string }
        AllowCreate: { type: boolean }
        AllowEdition: { type: boolean }
        AllowDeletion: { type: boolean }
        IamUser: { type: boolean }
    Schema:
      type: object
      required:
        - Name
        - CatalogName
        - Location
        - Description
        - Owner
        - TableCount
        - CreateTime
        - UpdateTime
        - AllowEdition
        - AllowDeletion
      properties:
        Name: { type: string }
        CatalogName: { $ref: "#/components/schemas/Name" }
        Location: { type: string }
        Description: { type: [string, "null"] }
        Owner: { type: string }
        TableCount: { type: string }
        CreateTime: { type: string }
        UpdateTime: { type: string }
        AllowEdition: { type: boolean }
        AllowDeletion: { type: boolean }
    SchemaRow:
      type: object
      required:
        - Name
        - CatalogName
        - Location
        - Description
        - Owner
        - TableCount
        - CreateTime
        - UpdateTime
        - AllowEdition
        - AllowDeletion
        - Region
        - SourceType
        - Storage
        - Env
        - SizeUpdateTime
        - IsMetadata
        - TtlEnabled
        - TtlDays
        - TtlHotDays
        - Permission
        - ResourceCount
        - UdfCount
        - TieredStorageStrategy
      properties:
        Name: { type: string }
        CatalogName: { $ref: "#/components/schemas/Name" }
        Location: { type: string }
        Description: { type: [string, "null"] }
        Owner: { type: string }
        TableCount: { type: string }
        CreateTime: { type: string }
        UpdateTime: { type: string }
        AllowEdition: { type: boolean }
        AllowDeletion: { type: boolean }
        Region: { type: string }
        SourceType: { type: string }
        Storage: { type: string }
        Env: { type: string }
        SizeUpdateTime: { type: string }
        IsMetadata: { type: boolean }
        TtlEnabled: { type: boolean }
        TtlDays: { type: integer }
        TtlHotDays: { type: integer }
        Permission: { type: "null" }
        ResourceCount: { type: "null" }
        UdfCount: { type: "null" }
        TieredStorageStrategy: { type: "null" }
    ColumnInput:
      type: object
      required: [ColumnName, ColumnType]
      properties:
        ColumnName: { type: string }
        ColumnType: { type: string }
        ColumnDesc: { type: string }
        IsPrimaryKey: { type: boolean }
    Column:
      type: object
      required:
        - ColumnName
        - ColumnType
        - ColumnDesc
        - IsPrimaryKey
        - MaskFunctionName
        - MaskFunctionCatalogName
        - MaskFunctionSchemaName
      properties:
        ColumnName: { type: string }
        ColumnType: { type: string }
        ColumnDesc: { type: string }
        IsPrimaryKey: { type: boolean }
        MaskFunctionName: { type: [string, "null"] }
        MaskFunctionCatalogName: { type: [string, "null"] }
        MaskFunctionSchemaName: { type: [string, "null"] }
    TableInput:
      type: object
      required: [SchemaName, TableName]
      properties:
        CatalogName: { $ref: "#/components/schemas/Name" }
        SchemaName: { $ref: "#/components/schemas/Name" }
        TableName: { $ref: "#/components/schemas/Name" }
        PartitionType: { type: string }
        FieldColumns: { type: array, items: { $ref: "#/components/schemas/ColumnInput" } }
        PartitionColumns: { type: array, items: { $ref: "#/components/schemas/ColumnInput" } }
        TableType: { type: string }
        TableFormat: { type: string }
        FileFormat: { type: string }
        TableComment: { type: string }
        Location: { type: string }
        TableProperties: { type: object, additionalProperties: { type: string } }
        TTLEnabled: { type: boolean }
        TieredStorageStrategy: { type: string }
    TableRow:
      type: object
      required:
        - CatalogName
        - SchemaName
        - TableName
        - Owner
        - Location
        - TableFormat
        - PartitionType
        - CreateTime
        - UpdateTime
        - AllowView
        - AllowEdition
        - AllowDeletion
        - Storage
        - IsMetadata
        - AllowRefresh
        - AllowImport
      properties:
        CatalogName: { $ref: "#/components/schemas/Name" }
        SchemaName: { $ref: "#/components/schemas/Name" }
        TableName: { $ref: "#/components/schemas/Name" }
        Owner: { type: string }
        Location: { type: string }
        TableFormat: { type: string }
        PartitionType: { type: string }
        CreateTime: { type: string }
        UpdateTime: { type: string }
        AllowView: { type: boolean }
        AllowEdition: { type: boolean }
        AllowDeletion: { type: boolean }
        Storage: { type: string }
        IsMetadata: { type: boolean }
        AllowRefresh: { type: boolean }
        AllowImport: { type: boolean }
    TableDetail:
      type: object
      required:
        - CatalogName
        - SchemaName
        - TableName
        - Owner
        - Location
        - TableFormat
        - PartitionType
        - CreateTime
        - UpdateTime
        - AllowView
        - AllowEdition
        - AllowDeletion
        - TableComment
        - TableType
        - FileFormat
        - InputFormat
        - OutputFormat
        - CompressFormat
        - FieldColumns
        - PartitionColumns
        - TableProperties
        - TtlEnabled
        - TtlDays
        - TieredStorageStrategy
      properties:
        CatalogName: { $ref: "#/components/schemas/Name" }
        SchemaName: { $ref: "#/components/schemas/Name" }
        TableName: { $ref: "#/components/schemas/Name" }
        Owner: { type: string }
        Location: { type: string }
        TableFormat: { type: string }
        PartitionType: { type: string }
        CreateTime: { type: string }
        UpdateTime: { type: string }
        AllowView: { type: boolean }
        AllowEdition: { type: boolean }
        AllowDeletion: { type: boolean }
        TableComment: { type: [string, "null"] }
        TableType: { type: string }
        FileFormat: { type: string }
        InputFormat: { type: string }
        OutputFormat: { type: string }
        CompressFormat: { type: [string, "null"] }
        FieldColumns: { type: array, items: { $ref: "#/components/schemas/Column" } }
        PartitionColumns: { type: array, items: { $ref: "#/components/schemas/Column" } }
        TableProperties: { type: object, additionalProperties: { type: string } }
        TtlEnabled: { type: boolean }
        TtlDays: { type: "null" }
        TieredStorageStrategy: { type: [string, "null"] }
        TTLEnabled: { type: boolean }
        TTLDays: { type: integer }
        DatasetName: { type: string }
    Partition:
      type: object
      required: [PartitionName, CreateTime, UpdateTime, Storage, NumFiles, DataRows]
      properties:
        PartitionName: { type: string }
        CreateTime: { type: string }
        UpdateTime: { type: string }
        Storage: { type: string }
        NumFiles: { type: string }
        DataRows: { type: string }
    ResourceUri:
      type: object
      required: [ResourceType, Uri]
      properties:
        ResourceType: { type: string }
        Uri: { type: string }
    AdvancedParam:
      type: object
      required: [ParamName, ParamSource]
      properties:
        ParamName: { type: string }
        ParamSource: { $ref: "#/components/schemas/ParamSource" }
    ParamSource:
      type: string
      enum:
        [CURRENT_CATALOG, CURRENT_SCHEMA, CURRENT_TABLE, CURRENT_COLUMN, CURRENT_COL_VALUE, CURRENT_USER, CURRENT_ROLE]
    UdfInput:
      type: object
      required: [SchemaName, UDFName, Type, ClassName, ResourceUris]
      properties:
        CatalogName: { $ref: "#/components/schemas/Name" }
        SchemaName: { $ref: "#/components/schemas/Name" }
        UDFName: { $ref: "#/components/schemas/Name" }
        Type: { type: string }
        ClassName: { type: string }
        ResourceUris: { type: array, items: { $ref: "#/components/schemas/ResourceUri" } }
        AdvancedParams: { type: array, items: { $ref: "#/components/schemas/AdvancedParam" } }
    Udf:
      type: object
      required:
        - CatalogName
        - SchemaName
        - UDFName
        - ClassName
        - Type
        - Owner
        - CreateTime
        - ResourceUris
        - AdvancedParams
        - AllowCreate
        - AllowEdit
        - AllowDeletion
        - ResourceSchemaName
        - ResourceName
        - InputParam
        - OutputParam
        - UseCases
      properties:
        CatalogName: { $ref: "#/components/schemas/Name" }
        SchemaName: { $ref: "#/components/schemas/Name" }
        UDFName: { $ref: "#/components/schemas/Name" }
        ClassName: { type: string }
        Type: { type: string }
        Owner: { type: string }
        CreateTime: { type: string }
        ResourceUris: { type: array, items: { $ref: "#/components/schemas/ResourceUri" } }
        AdvancedParams: { type: array, items: { $ref: "#/components/schemas/AdvancedParam" } }
        AllowCreate: { type: boolean }
        AllowEdit: { type: boolean }
        AllowDeletion: { type: boolean }
        ResourceSchemaName: { type: "null" }
        ResourceName: { type: "null" }
        InputParam: { type: string }
        OutputParam: { type: string }
        UseCases: { type: string }
    MaskBinding:
      type: object
      required:
        - CatalogName
        - SchemaName
        - TableName
        - ColumnName
        - MaskFuncCatalogName
        - MaskFuncSchemaName
        - MaskFuncName
      properties:
        CatalogName: { $ref: "#/components/schemas/Name" }
        SchemaName: { $ref: "#/components/schemas/Name" }
        TableName: { $ref: "#/components/schemas/Name" }
        ColumnName: { type: string }
        MaskFuncCatalogName: { type: string }
        MaskFuncSchemaName: { type: string }
        MaskFuncName: { type: string }
    Identity:
      type: object
      required: [IdentityId, IdentityType]
      properties:
        IdentityId: { $ref: "#/components/schemas/Name" }
        IdentityType: { type: string }
    Identities:
      type: array
      items: { $ref: "#/components/schemas/Identity" }
      minItems: 1
      maxItems: 100
    UserWithRoles:
      type: object
      required: [AccountId, IdentityId, IdentityName, IdentityType, Role]
      properties:
        AccountId: { type: string }
        IdentityId: { $ref: "#/components/schemas/Name" }
        IdentityName: { $ref: "#/components/schemas/Name" }
        IdentityType: { type: string }
        Role: { type: string }
    Principal:
      type: object
      required:
        - AccountId
        - IdentityId
        - IdentityName
        - IdentityType
        - Role
        - AuthorizedSource
        - IsInherit
        - ExpiredTime
        - ExpiredDays
        - DataObjectScope
        - CatalogName
        - SchemaName
        - DataObjectName
        - OperatorUser
        - UpdateTime
      properties:
        AccountId: { type: string }
        IdentityId: { $ref: "#/components/schemas/Name" }
        IdentityName: { $ref: "#/components/schemas/Name" }
        IdentityType: { type: string }
        Role: { type: string }
        AuthorizedSource: { type: string }
        IsInherit: { type: boolean }
        ExpiredTime: { type: string }
        ExpiredDays: { type: integer }
        DataObjectScope: { type: string }
        CatalogName: { $ref: "#/components/schemas/Name" }
        SchemaName: { type: [string, "null"] }
        DataObjectName: { $ref: "#/components/schemas/Name" }
        OperatorUser: { type: string }
        UpdateTime: { type: string }
