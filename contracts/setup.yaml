openapi: 3.1.0
info:
  title: Lakeward's set-up file
  version: "1"
  description: >-
    What `lakeward export` writes and `lakeward apply` reads. The file's types, its validator and `setup.schema.json` are
    generated from this. A `$comment` is what an error says that the value must be.
paths: {}
components:
  schemas:
    Setup:
      title: Lakeward set-up
      description: A section that is left out is not managed.
      type: object
      properties:
        users: { type: object, additionalProperties: { $ref: "#/components/schemas/UserEntry" } }
        roles: { type: object, additionalProperties: { $ref: "#/components/schemas/RoleEntry" } }
        engines: { type: object, additionalProperties: { $ref: "#/components/schemas/EngineEntry" } }
        catalogs: { type: object, additionalProperties: { $ref: "#/components/schemas/CatalogEntry" } }
        webhooks: { type: object, additionalProperties: { $ref: "#/components/schemas/WebhookEntry" } }
      additionalProperties: false
    Secret:
      description: The environment variable that holds the secret.
      type: object
      writeOnly: true
      required: [env]
      properties:
        env: { type: string, writeOnly: true, pattern: "^[A-Z_][A-Z0-9_]*$" }
      additionalProperties: false
    Text: { type: string, minLength: 1 }
    Principal:
      { description: "`role:NAME`, `user:NAME`, or a user's bare name.", type: string, minLength: 1, maxLength: 128 }
    Duration:
      { $comment: "a whole number and a unit (s, m, h or d), such as 30d", type: string, pattern: "^[0-9]{1,9}[smhd]$" }
    Options: { type: object, additionalProperties: { $ref: "#/components/schemas/OptionEntry" } }
    OptionEntry: { anyOf: [{ type: [string, number, boolean] }, { $ref: "#/components/schemas/Secret" }] }
    Names: { type: array, minItems: 1, maxItems: 1000, items: { $ref: "#/components/schemas/Text" } }
    Columns: { type: array, minItems: 1, maxItems: 20000, uniqueItems: true, items: { type: string, minLength: 1 } }
    UserEntry:
      type: object
      properties:
        disabled: { type: boolean, description: Every request of theirs is refused. }
      additionalProperties: false
    RoleEntry:
      type: object
      properties:
        members: { type: array, description: Names of users., items: { $ref: "#/components/schemas/Text" } }
        privileges: { type: array, uniqueItems: true, items: { type: string, enum: [AUDIT, BACKUP] } }
      additionalProperties: false
    EngineEntry:
      type: object
      required: [kind, url, catalogUri]
      properties:
        kind: { type: string, enum: [flink, spark] }
        url:
          { type: string, maxLength: 2000, description: "`http(s)://HOST:PORT` for Flink, `sc://HOST:PORT` for Spark." }
        catalogUri: { type: string, maxLength: 2000, description: "This server's address, as the engine reaches it." }
        token: { $ref: "#/components/schemas/Secret" }
        maxJobs: { type: integer, minimum: 1, maximum: 100, default: 2 }
      additionalProperties: false
    WebhookEntry:
      type: object
      required: [url]
      properties:
        url:
          description: The receiver's address, or the environment variable that holds it.
          anyOf: [{ type: string, maxLength: 2000 }, { $ref: "#/components/schemas/Secret" }]
        secret: { $ref: "#/components/schemas/Secret" }
        token: { $ref: "#/components/schemas/Secret" }
        filter:
          type: object
          properties:
            catalog: { $ref: "#/components/schemas/Text" }
            databases: { $ref: "#/components/schemas/Names" }
            tables: { $ref: "#/components/schemas/Names" }
            types: { $ref: "#/components/schemas/Names" }
          additionalProperties: false
      additionalProperties: false
    GrantEntry:
      type: object
      required: [to, access]
      properties:
        to: { $ref: "#/components/schemas/Principal" }
        access:
          type: array
          minItems: 1
          items:
            type: string
            enum:
              [
                ALL,
                DESCRIBE,
                LIST,
                SELECT,
                UPDATE,
                ALTER,
                DROP,
                GRANT,
                CREATEDATABASE,
                CREATETABLE,
                CREATEVIEW,
                CREATEFUNCTION,
              ]
        columns: { $ref: "#/components/schemas/Columns", description: The only columns of a table that may be read. }
        exceptColumns: { $ref: "#/components/schemas/Columns", description: The only columns that may not. }
        expires:
          $comment: a date in UTC, or a time with its zone, such as 2030-01-31T12:00:00Z
          type: string
          pattern: "^[0-9]{4}-[0-9]{2}-[0-9]{2}(T[0-9]{2}:[0-9]{2}:[0-9]{2}([.][0-9]{1,3})?(Z|[+-][0-9]{2}:[0-9]{2}))?$"
      additionalProperties: false
    Grants: { description: On the object itself., type: array, items: { $ref: "#/components/schemas/GrantEntry" } }
    GrantsInside:
      {
        description: "On everything in it, present and future.",
        type: array,
        items: { $ref: "#/components/schemas/GrantEntry" },
      }
    TimeOfDay: { $comment: "a time of day, such as 22:00", type: string, pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$" }
    MaintenanceEntry:
      type: object
      required: [tasks]
      properties:
        tasks:
          description: An empty list turns off the policy above.
          type: array
          uniqueItems: true
          items:
            type: string
            enum: [compact, compactManifests, expirePartitions, expireTags, expireSnapshots, removeOrphans]
        engine: { $ref: "#/components/schemas/Text" }
        window:
          type: object
          required: [start, end]
          properties:
            start: { $ref: "#/components/schemas/TimeOfDay" }
            end: { $ref: "#/components/schemas/TimeOfDay" }
            timeZone: { type: string, maxLength: 64, description: An IANA name. UTC if absent. }
          additionalProperties: false
        maxJobs: { type: integer, minimum: 1, maximum: 100, default: 2 }
        orphanDays: { type: integer, minimum: 2, maximum: 3650, default: 3 }
      additionalProperties: false
    CatalogEntry:
      type: object
      properties:
        owner: { $ref: "#/components/schemas/Principal" }
        protected: { type: boolean, description: It cannot be dropped. }
        description: { type: string }
        warehouse:
          { type: string, minLength: 1, description: Where new managed tables go. The server chooses if it is absent. }
        storage: { $ref: "#/components/schemas/StorageEntry" }
        allowedLocations: { type: array, maxItems: 1000, items: { $ref: "#/components/schemas/Text" } }
        defaultTableOptions: { $ref: "#/components/schemas/Options" }
        trashRetention: { $ref: "#/components/schemas/Duration" }
        allowMetadataWrites: { type: boolean }
        defaultDatabase:
          {
            type: boolean,
            description: "False creates it without the database `default`, which Flink and Spark open at start.",
          }
        grants: { $ref: "#/components/schemas/Grants" }
        grantsInside: { $ref: "#/components/schemas/GrantsInside" }
        maintenance: { $ref: "#/components/schemas/MaintenanceEntry" }
        databases: { type: object, additionalProperties: { $ref: "#/components/schemas/DatabaseEntry" } }
      additionalProperties: false
    DatabaseEntry:
      type: object
      properties:
        owner: { $ref: "#/components/schemas/Principal" }
        protected: { type: boolean, description: It cannot be dropped. }
        options: { $ref: "#/components/schemas/Options" }
        grants: { $ref: "#/components/schemas/Grants" }
        grantsInside: { $ref: "#/components/schemas/GrantsInside" }
        maintenance: { $ref: "#/components/schemas/MaintenanceEntry" }
        tables:
          {
            type: object,
            description: They must exist.,
            additionalProperties: { $ref: "#/components/schemas/TableEntry" },
          }
        views:
          {
            type: object,
            description: They must exist.,
            additionalProperties: { $ref: "#/components/schemas/MemberEntry" },
          }
        functions:
          {
            type: object,
            description: They must exist.,
            additionalProperties: { $ref: "#/components/schemas/MemberEntry" },
          }
      additionalProperties: false
    MemberEntry:
      type: object
      properties:
        owner: { $ref: "#/components/schemas/Principal" }
        protected: { type: boolean, description: It cannot be dropped. }
        grants: { $ref: "#/components/schemas/Grants" }
      additionalProperties: false
    TableEntry:
      type: object
      properties:
        owner: { $ref: "#/components/schemas/Principal" }
        protected: { type: boolean, description: It cannot be dropped. }
        grants: { $ref: "#/components/schemas/Grants" }
        filters:
          description: "For each principal, a condition such as `region = 'eu'`, or Paimon's JSON as text."
          type: object
          additionalProperties: { $ref: "#/components/schemas/Text" }
        masks:
          description: "For each principal and column, an expression such as `upper(name)`, or Paimon's JSON as text."
          type: object
          additionalProperties: { type: object, additionalProperties: { type: [string, "null"], minLength: 1 } }
        copies:
          description: Protected copies, which narrowed readers get in any client.
          type: object
          required: [maxAge]
          properties:
            maxAge: { $ref: "#/components/schemas/Duration" }
            engine: { $ref: "#/components/schemas/Text" }
          additionalProperties: false
        icebergMaxAge: { $ref: "#/components/schemas/Duration" }
        maintenance: { $ref: "#/components/schemas/MaintenanceEntry" }
      additionalProperties: false
    StorageEntry:
      oneOf: [{ $ref: "#/components/schemas/S3Entry" }, { $ref: "#/components/schemas/HdfsEntry" }]
      discriminator:
        propertyName: type
        mapping:
          s3: "#/components/schemas/S3Entry"
          minio: "#/components/schemas/S3Entry"
          r2: "#/components/schemas/S3Entry"
          oss: "#/components/schemas/S3Entry"
          hdfs: "#/components/schemas/HdfsEntry"
    S3Entry:
      type: object
      required: [type, credentials]
      properties:
        type: { type: string, enum: [s3, minio, r2, oss] }
        endpoint: { $ref: "#/components/schemas/Text" }
        clientEndpoint: { $ref: "#/components/schemas/Text" }
        region: { $ref: "#/components/schemas/Text" }
        pathStyle: { type: boolean }
        credentials:
          description: How the server signs its own requests.
          oneOf:
            - type: object
              required: [type, accessKeyId, secretAccessKey]
              properties:
                type: { const: static }
                accessKeyId: { $ref: "#/components/schemas/Text" }
                secretAccessKey: { $ref: "#/components/schemas/Secret" }
                sessionToken: { $ref: "#/components/schemas/Secret" }
              additionalProperties: false
            - type: object
              required: [type, roleArn, tokenFile]
              properties:
                type: { const: webIdentity }
                roleArn: { $ref: "#/components/schemas/Text" }
                tokenFile: { $ref: "#/components/schemas/Text" }
                stsEndpoint: { $ref: "#/components/schemas/Text" }
              additionalProperties: false
        vending:
          description: What engines are handed.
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
                allowBucketListing: { type: boolean }
                roleArn: { $ref: "#/components/schemas/Text" }
                endpoint: { $ref: "#/components/schemas/Text" }
                externalId: { $ref: "#/components/schemas/Text" }
                durationSeconds: { type: integer, minimum: 900, maximum: 604800 }
              additionalProperties: false
            - type: object
              required: [type, accessKeyId, secretAccessKey]
              properties:
                type: { const: static }
                accessKeyId: { $ref: "#/components/schemas/Text" }
                secretAccessKey: { $ref: "#/components/schemas/Secret" }
              additionalProperties: false
      additionalProperties: false
    HdfsEntry:
      type: object
      required: [type, cluster, endpoints, credentials]
      properties:
        type: { type: string, enum: [hdfs] }
        cluster: { $ref: "#/components/schemas/Text" }
        endpoints: { type: array, minItems: 1, maxItems: 8, items: { $ref: "#/components/schemas/Text" } }
        credentials:
          oneOf:
            - type: object
              required: [type, user]
              properties:
                type: { const: simple }
                user: { $ref: "#/components/schemas/Text" }
              additionalProperties: false
            - type: object
              required: [type, user, password]
              properties:
                type: { const: basic }
                user: { $ref: "#/components/schemas/Text" }
                password: { $ref: "#/components/schemas/Secret" }
              additionalProperties: false
            - type: object
              required: [type, token]
              properties:
                type: { const: bearer }
                token: { $ref: "#/components/schemas/Secret" }
              additionalProperties: false
      additionalProperties: false
