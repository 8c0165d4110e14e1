// Generated from dlf.yaml by `npm run generate`. Do not edit.

export interface paths {
    "/api/metastore/catalogs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a catalog */
        get: operations["GetCatalog"];
        /** Change a catalog's description or type */
        put: operations["UpdateCatalog"];
        /** Create a catalog */
        post: operations["CreateCatalog"];
        /** Drop an empty catalog */
        delete: operations["DeleteCatalog"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/list": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List catalogs */
        get: operations["ListCatalogs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/settings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a catalog's settings, of which there are none */
        get: operations["GetCatalogSettings"];
        put?: never;
        /** Accept empty settings, and refuse any others */
        post: operations["UpdateCatalogSettings"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/tasks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get the outcome of a task */
        get: operations["GetAsyncTaskStatus"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a database */
        get: operations["GetDatabase"];
        /** Replace a database's definition */
        put: operations["UpdateDatabase"];
        /** Create a database */
        post: operations["CreateDatabase"];
        /** Move a database to the trash */
        delete: operations["DeleteDatabase"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/list": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List databases */
        get: operations["ListDatabases"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a table or view */
        get: operations["GetTable"];
        /** Replace a definition */
        put: operations["UpdateTable"];
        /** Create a table or view */
        post: operations["CreateTable"];
        /** Move a table or view to the trash */
        delete: operations["DeleteTable"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/rename": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Rename a table or view */
        put: operations["RenameTable"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/databases/tables/list": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List tables and views */
        get: operations["ListTables"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/names": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the names of tables and views */
        get: operations["ListTableNames"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/batchcreate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create tables, each by itself */
        post: operations["BatchCreateTables"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/batchupdate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Replace definitions, each by itself */
        post: operations["BatchUpdateTables"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/batchget": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Get those of the tables that exist */
        post: operations["BatchGetTables"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/batchdelete": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Drop tables, each by itself */
        post: operations["BatchDeleteTables"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get one of a table's definitions */
        get: operations["GetTableVersion"];
        put?: never;
        post?: never;
        /** Forget a former definition */
        delete: operations["DeleteTableVersion"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/versions/list": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a table's definitions, newest first */
        get: operations["ListTableVersions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/versions/batchdelete": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Forget former definitions, all or none */
        post: operations["BatchDeleteTableVersions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/partitions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Register a partition */
        post: operations["CreatePartition"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/partitions/get": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Get a partition */
        post: operations["GetPartition"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/partitions/delete": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Unregister a partition */
        post: operations["DeletePartition"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/partitions/rename": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give a partition other values */
        post: operations["RenamePartition"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/partitions/batchcreate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Register partitions, all or none */
        post: operations["BatchCreatePartitions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/partitions/batchupdate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Replace partitions' definitions, all or none */
        put: operations["BatchUpdatePartitions"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/partitions/batchget": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Get those of the partitions that exist */
        post: operations["BatchGetPartitions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/partitions/batchdelete": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Unregister partitions, all or none */
        post: operations["BatchDeletePartitions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/partitions/list": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List partitions by their leading values */
        post: operations["ListPartitions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/partitions/listbyfilter": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List the partitions that meet a condition */
        post: operations["ListPartitionsByFilter"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/partitions/names": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List the names of partitions */
        post: operations["ListPartitionNames"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/functions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a Java function */
        get: operations["GetFunction"];
        /** Replace a Java function */
        put: operations["UpdateFunction"];
        /** Create a Java function */
        post: operations["CreateFunction"];
        /** Move a function to the trash */
        delete: operations["DeleteFunction"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/functions/list": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Java functions */
        get: operations["ListFunctions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/functions/names": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the names of Java functions */
        get: operations["ListFunctionNames"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/columnstatistics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get statistics of a table's columns */
        get: operations["GetTableColumnStatistics"];
        /** Store statistics of a table's columns */
        put: operations["UpdateTableColumnStatistics"];
        post?: never;
        /** Forget statistics of a table's columns */
        delete: operations["DeleteTableColumnStatistics"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/partitions/columnstatistics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get statistics of partitions' columns */
        get: operations["GetPartitionColumnStatistics"];
        /** Store statistics of partitions' columns */
        put: operations["UpdatePartitionColumnStatistics"];
        post?: never;
        /** Forget statistics of partitions' columns */
        delete: operations["DeletePartitionColumnStatistics"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/partitions/columnstatistics/batchget": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Get statistics of many partitions' columns */
        post: operations["BatchGetPartitionColumnStatistics"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/locks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a lease's state */
        get: operations["GetLock"];
        /** Renew a lease */
        put: operations["RefreshLock"];
        /** Lease names, all or none */
        post: operations["CreateLock"];
        /** End a lease */
        delete: operations["UnLock"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/catalogs/databases/tables/locks/abort": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** End a lease */
        delete: operations["AbortLock"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/auth/permissions/grant": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Grant accesses */
        post: operations["GrantPermissions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/auth/permissions/revoke": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Revoke accesses */
        post: operations["RevokePermissions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/auth/permissions/": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Leave a principal with exactly these accesses */
        put: operations["UpdatePermissions"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/auth/permissions/batchgrant": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Grant entries, each by itself */
        post: operations["BatchGrantPermissions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/auth/permissions/batchrevoke": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Revoke entries, each by itself */
        post: operations["BatchRevokePermissions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/auth/permissions/list": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List live grants */
        post: operations["ListPermissions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/auth/permissions/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Fail unless the user holds every access */
        post: operations["CheckPermissions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/auth/roles": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a role */
        get: operations["GetRole"];
        /** Describe a role anew */
        put: operations["UpdateRole"];
        /** Create a role */
        post: operations["CreateRole"];
        /** Drop a role */
        delete: operations["DeleteRole"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/auth/roles/list": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List roles */
        get: operations["ListRoles"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/auth/roles/roleusers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a role's members */
        get: operations["ListRoleUsers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/auth/roles/userroles": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a user's roles */
        get: operations["ListUserRoles"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/auth/roles/grantusers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Add members to a role */
        put: operations["GrantRoleToUsers"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/auth/roles/revokeusers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Remove members from a role */
        put: operations["RevokeRoleFromUsers"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/auth/updateroleusers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Leave a role with exactly these members */
        post: operations["UpdateRoleUsers"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/auth/roles/grantroles": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Add a user to roles */
        post: operations["GrantRolesToUser"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/metastore/auth/roles/revokeroles": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Remove a user from roles */
        post: operations["RevokeRolesFromUser"];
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
        Name: string;
        Names: components["schemas"]["Name"][];
        Id: number;
        Ids: components["schemas"]["Id"][];
        Filter: string;
        Parameters: {
            [key: string]: string;
        };
        ErrorDetail: {
            Code: string;
            Message: string;
        };
        TaskStatus: {
            Status: string;
            Message: string;
        };
        PrivilegeGrantInfo: {
            Privilege?: string;
            Grantor?: string;
            GrantorType?: string;
            GrantOption?: boolean;
            CreateTime?: number;
        };
        Privileges: {
            UserPrivileges?: {
                [key: string]: components["schemas"]["PrivilegeGrantInfo"][];
            };
            RolePrivileges?: {
                [key: string]: components["schemas"]["PrivilegeGrantInfo"][];
            };
            GroupPrivileges?: {
                [key: string]: components["schemas"]["PrivilegeGrantInfo"][];
            };
        };
        CatalogInput: {
            CatalogId: components["schemas"]["Name"];
            Description?: string;
            LocationUri?: string;
            CatalogType?: string;
            ThriftEnabled?: boolean;
            JdbcEnabled?: boolean;
            StorageAccessConfig?: string;
        };
        Catalog: {
            CatalogId: components["schemas"]["Name"];
            Description: string;
            LocationUri: string;
            CatalogType: string;
            Owner: string;
            CreatedBy: string;
            CreateTime: number;
            UpdateTime: number;
            Status: string;
            DefaultCatalog: boolean;
            ThriftEnabled: boolean;
            JdbcEnabled: boolean;
        };
        CatalogSettings: {
            Config?: components["schemas"]["Parameters"];
        };
        DatabaseInput: {
            Name?: components["schemas"]["Name"];
            Description?: string;
            LocationUri?: string;
            Parameters?: components["schemas"]["Parameters"];
            Privileges?: components["schemas"]["Privileges"];
        };
        Database: {
            Name: string;
            Description?: string;
            LocationUri: string;
            Parameters: components["schemas"]["Parameters"];
            Privileges?: components["schemas"]["Privileges"];
            OwnerName: string;
            OwnerType: string;
            CreatedBy: string;
            CreateTime: number;
            UpdateTime: number;
        };
        FieldSchema: {
            Name: string;
            Type: string;
            Comment?: string;
            Parameters?: components["schemas"]["Parameters"];
        };
        Order: {
            Col: string;
            Order: number;
        };
        SerDeInfo: {
            Name?: string;
            SerializationLib?: string;
            Parameters?: components["schemas"]["Parameters"];
        };
        SkewedInfo: {
            SkewedColNames?: string[];
            SkewedColValues?: string[][];
            SkewedColValueLocationMaps?: components["schemas"]["Parameters"];
        };
        StorageDescriptor: {
            Cols?: components["schemas"]["FieldSchema"][];
            Location?: string;
            InputFormat?: string;
            OutputFormat?: string;
            Compressed?: boolean;
            NumBuckets?: number;
            BucketCols?: string[];
            SortCols?: components["schemas"]["Order"][];
            Parameters?: components["schemas"]["Parameters"];
            StoredAsSubDirectories?: boolean;
            SerDeInfo?: components["schemas"]["SerDeInfo"];
            SkewedInfo?: components["schemas"]["SkewedInfo"];
        };
        TableInput: {
            DatabaseName?: components["schemas"]["Name"];
            TableName: components["schemas"]["Name"];
            TableType?: string;
            Cascade?: boolean;
            Sd?: components["schemas"]["StorageDescriptor"];
            PartitionKeys?: components["schemas"]["FieldSchema"][];
            Parameters?: components["schemas"]["Parameters"];
            Privileges?: components["schemas"]["Privileges"];
            Retention?: number;
            Temporary?: boolean;
            RewriteEnabled?: boolean;
            ViewOriginalText?: string;
            ViewExpandedText?: string;
            LastAccessTime?: number;
            LastAnalyzedTime?: number;
        };
        TableInputs: components["schemas"]["TableInput"][];
        Table: {
            DatabaseName: components["schemas"]["Name"];
            TableName: components["schemas"]["Name"];
            TableType: string;
            TableId: string;
            TableVersion: string;
            Owner: string;
            OwnerType: string;
            CreatedBy: string;
            CreateTime: number;
            UpdateTime: number;
            Cascade?: boolean;
            Sd?: components["schemas"]["StorageDescriptor"];
            PartitionKeys?: components["schemas"]["FieldSchema"][];
            Parameters?: components["schemas"]["Parameters"];
            Privileges?: components["schemas"]["Privileges"];
            Retention?: number;
            Temporary?: boolean;
            RewriteEnabled?: boolean;
            ViewOriginalText?: string;
            ViewExpandedText?: string;
            LastAccessTime?: number;
            LastAnalyzedTime?: number;
        };
        TableError: {
            TableName: components["schemas"]["Name"];
            ErrorDetail: components["schemas"]["ErrorDetail"];
        };
        TableVersion: {
            Table: components["schemas"]["Table"];
            VersionId: components["schemas"]["Id"];
        };
        PartitionInput: {
            Values: string[];
            Privileges?: components["schemas"]["Privileges"];
            LastAccessTime?: number;
            LastAnalyzedTime?: number;
            Sd?: components["schemas"]["StorageDescriptor"];
            Parameters?: components["schemas"]["Parameters"];
        };
        PartitionInputs: components["schemas"]["PartitionInput"][];
        Partition: {
            DatabaseName: components["schemas"]["Name"];
            TableName: components["schemas"]["Name"];
            Values: string[];
            Privileges?: components["schemas"]["Privileges"];
            LastAccessTime?: number;
            LastAnalyzedTime?: number;
            Sd: components["schemas"]["StorageDescriptor"];
            Parameters: components["schemas"]["Parameters"];
            CreateTime: number;
        };
        PartitionValues: {
            Values: string[];
        };
        PartitionValueList: components["schemas"]["PartitionValues"][];
        PartitionError: {
            PartitionValues: string[];
            ErrorDetail: components["schemas"]["ErrorDetail"];
        };
        PartitionSpec: {
            SharedSDPartitions: components["schemas"]["Partition"][];
        };
        ResourceUri: {
            ResourceType: string;
            Uri: string;
        };
        FunctionInput: {
            FunctionName?: components["schemas"]["Name"];
            ClassName: string;
            FunctionType?: string;
            ResourceUri?: components["schemas"]["ResourceUri"][];
        };
        Udf: {
            CatalogId: components["schemas"]["Name"];
            DatabaseName: components["schemas"]["Name"];
            FunctionName: components["schemas"]["Name"];
            ClassName: string;
            FunctionType: string;
            ResourceUri: components["schemas"]["ResourceUri"][];
            OwnerName: string;
            OwnerType: string;
            CreatedBy: string;
            CreateTime: number;
            UpdateTime: number;
        };
        ColumnStatisticsData: {
            StatisticsType?: string;
            StatisticsData?: string;
        };
        ColumnStatisticsObj: {
            ColumnName: string;
            ColumnType?: string;
            ColumnStatisticsData: components["schemas"]["ColumnStatisticsData"];
        };
        ColumnStatisticsDesc: {
            LastAnalyzedTime?: number;
            PartitionName?: string;
        };
        ColumnStatistics: {
            ColumnStatisticsDesc?: components["schemas"]["ColumnStatisticsDesc"];
            ColumnStatisticsObjList: components["schemas"]["ColumnStatisticsObj"][];
        };
        LockObj: {
            CatalogId?: components["schemas"]["Name"];
            DatabaseName: components["schemas"]["Name"];
            TableName?: components["schemas"]["Name"];
            PartitionName?: string;
        };
        LockObjList: components["schemas"]["LockObj"][];
        LockStatus: {
            LockId: components["schemas"]["Id"];
            /** @enum {string} */
            LockState: "ACQUIRED" | "NOT_ACQUIRED";
        };
        Principal: {
            PrincipalArn: components["schemas"]["Name"];
        };
        Principals: components["schemas"]["Principal"][];
        ResourceNames: {
            CatalogId?: components["schemas"]["Name"];
            DatabaseName?: components["schemas"]["Name"];
            DatabaseWildcard?: string;
            TableName?: components["schemas"]["Name"];
            FunctionName?: components["schemas"]["Name"];
            ColumnNames?: string[];
        };
        MetaResource: {
            ResourceType: string;
            CatalogResource?: components["schemas"]["ResourceNames"];
            DatabaseResource?: components["schemas"]["ResourceNames"];
            TableResource?: components["schemas"]["ResourceNames"];
            ColumnResource?: components["schemas"]["ResourceNames"];
            FunctionResource?: components["schemas"]["ResourceNames"];
        };
        Grant: {
            Id?: string;
            Principal: components["schemas"]["Principal"];
            MetaResource: components["schemas"]["MetaResource"];
            Accesses: string[];
            DelegateAccesses?: string[];
        };
        Grants: components["schemas"]["Grant"][];
        GrantFailure: {
            GrantRevokeEntry: components["schemas"]["Grant"];
            ErrorDetail: components["schemas"]["ErrorDetail"];
        };
        PrivilegeResource: {
            MetaResource: components["schemas"]["MetaResource"];
            Access: string;
        };
        PrivilegeResources: components["schemas"]["PrivilegeResource"][];
        RoleInput: {
            Name?: string;
            DisplayName?: string;
            Description?: string;
        };
        Role: {
            Name: string;
            DisplayName: string;
            Description: string;
            PrincipalArn: components["schemas"]["Name"];
            IsPredefined: number;
            Users?: components["schemas"]["Principal"][];
            CreateTime: number;
            UpdateTime: number;
        };
        UserRole: {
            Role: components["schemas"]["Role"];
            User: components["schemas"]["Principal"];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Name = components['schemas']['Name'];
export type Names = components['schemas']['Names'];
export type Id = components['schemas']['Id'];
export type Ids = components['schemas']['Ids'];
export type Filter = components['schemas']['Filter'];
export type Parameters = components['schemas']['Parameters'];
export type ErrorDetail = components['schemas']['ErrorDetail'];
export type TaskStatus = components['schemas']['TaskStatus'];
export type PrivilegeGrantInfo = components['schemas']['PrivilegeGrantInfo'];
export type Privileges = components['schemas']['Privileges'];
export type CatalogInput = components['schemas']['CatalogInput'];
export type Catalog = components['schemas']['Catalog'];
export type CatalogSettings = components['schemas']['CatalogSettings'];
export type DatabaseInput = components['schemas']['DatabaseInput'];
export type Database = components['schemas']['Database'];
export type FieldSchema = components['schemas']['FieldSchema'];
export type Order = components['schemas']['Order'];
export type SerDeInfo = components['schemas']['SerDeInfo'];
export type SkewedInfo = components['schemas']['SkewedInfo'];
export type StorageDescriptor = components['schemas']['StorageDescriptor'];
export type TableInput = components['schemas']['TableInput'];
export type TableInputs = components['schemas']['TableInputs'];
export type Table = components['schemas']['Table'];
export type TableError = components['schemas']['TableError'];
export type TableVersion = components['schemas']['TableVersion'];
export type PartitionInput = components['schemas']['PartitionInput'];
export type PartitionInputs = components['schemas']['PartitionInputs'];
export type Partition = components['schemas']['Partition'];
export type PartitionValues = components['schemas']['PartitionValues'];
export type PartitionValueList = components['schemas']['PartitionValueList'];
export type PartitionError = components['schemas']['PartitionError'];
export type PartitionSpec = components['schemas']['PartitionSpec'];
export type ResourceUri = components['schemas']['ResourceUri'];
export type FunctionInput = components['schemas']['FunctionInput'];
export type Udf = components['schemas']['Udf'];
export type ColumnStatisticsData = components['schemas']['ColumnStatisticsData'];
export type ColumnStatisticsObj = components['schemas']['ColumnStatisticsObj'];
export type ColumnStatisticsDesc = components['schemas']['ColumnStatisticsDesc'];
export type ColumnStatistics = components['schemas']['ColumnStatistics'];
export type LockObj = components['schemas']['LockObj'];
export type LockObjList = components['schemas']['LockObjList'];
export type LockStatus = components['schemas']['LockStatus'];
export type Principal = components['schemas']['Principal'];
export type Principals = components['schemas']['Principals'];
export type ResourceNames = components['schemas']['ResourceNames'];
export type MetaResource = components['schemas']['MetaResource'];
export type Grant = components['schemas']['Grant'];
export type Grants = components['schemas']['Grants'];
export type GrantFailure = components['schemas']['GrantFailure'];
export type PrivilegeResource = components['schemas']['PrivilegeResource'];
export type PrivilegeResources = components['schemas']['PrivilegeResources'];
export type RoleInput = components['schemas']['RoleInput'];
export type Role = components['schemas']['Role'];
export type UserRole = components['schemas']['UserRole'];
export type $defs = Record<string, never>;
export interface operations {
    GetCatalog: {
        parameters: {
            query?: {
                CatalogId?: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Catalog: components["schemas"]["Catalog"];
                    };
                };
            };
        };
    };
    UpdateCatalog: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogInput: components["schemas"]["CatalogInput"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    CreateCatalog: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogInput: components["schemas"]["CatalogInput"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    DeleteCatalog: {
        parameters: {
            query: {
                CatalogId: components["schemas"]["Name"];
                IsAsync?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        TaskId?: string;
                    };
                };
            };
        };
    };
    ListCatalogs: {
        parameters: {
            query?: {
                IdPattern?: components["schemas"]["Name"];
                PageSize?: number;
                NextPageToken?: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Catalogs: components["schemas"]["Catalog"][];
                        NextPageToken: components["schemas"]["Name"];
                    };
                };
            };
        };
    };
    GetCatalogSettings: {
        parameters: {
            query?: {
                CatalogId?: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        CatalogSettings: components["schemas"]["CatalogSettings"];
                    };
                };
            };
        };
    };
    UpdateCatalogSettings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    CatalogSettings: components["schemas"]["CatalogSettings"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    GetAsyncTaskStatus: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                TaskId: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        TaskStatus: components["schemas"]["TaskStatus"];
                    };
                };
            };
        };
    };
    GetDatabase: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                Name: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Database: components["schemas"]["Database"];
                    };
                };
            };
        };
    };
    UpdateDatabase: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    Name: components["schemas"]["Name"];
                    DatabaseInput: components["schemas"]["DatabaseInput"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    CreateDatabase: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseInput: components["schemas"]["DatabaseInput"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    DeleteDatabase: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                Name: components["schemas"]["Name"];
                Cascade?: boolean;
                Async?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        TaskId?: string;
                    };
                };
            };
        };
    };
    ListDatabases: {
        parameters: {
            query?: {
                CatalogId?: components["schemas"]["Name"];
                NamePattern?: components["schemas"]["Name"];
                PageSize?: number;
                NextPageToken?: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Databases: components["schemas"]["Database"][];
                        NextPageToken: components["schemas"]["Name"];
                    };
                };
            };
        };
    };
    GetTable: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                DatabaseName: components["schemas"]["Name"];
                TableName: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Table: components["schemas"]["Table"];
                    };
                };
            };
        };
    };
    UpdateTable: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName?: components["schemas"]["Name"];
                    TableInput: components["schemas"]["TableInput"];
                    SkipArchive?: boolean;
                    IsAsync?: boolean;
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        TaskId?: string;
                    };
                };
            };
        };
    };
    CreateTable: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableInput: components["schemas"]["TableInput"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    DeleteTable: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                DatabaseName: components["schemas"]["Name"];
                TableName: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    RenameTable: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    TableInput: components["schemas"]["TableInput"];
                    IsAsync?: boolean;
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        TaskId?: string;
                    };
                };
            };
        };
    };
    ListTables: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                DatabaseName: components["schemas"]["Name"];
                TableNamePattern?: components["schemas"]["Name"];
                TableType?: string;
                PageSize?: number;
                NextPageToken?: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Tables: components["schemas"]["Table"][];
                        NextPageToken: components["schemas"]["Name"];
                    };
                };
            };
        };
    };
    ListTableNames: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                DatabaseName: components["schemas"]["Name"];
                TableNamePattern?: components["schemas"]["Name"];
                TableType?: string;
                PageSize?: number;
                NextPageToken?: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        TableNames: components["schemas"]["Names"];
                        NextPageToken: components["schemas"]["Name"];
                    };
                };
            };
        };
    };
    BatchCreateTables: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableInputs: components["schemas"]["TableInputs"];
                    IfNotExists?: boolean;
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        TableErrors: components["schemas"]["TableError"][];
                    };
                };
            };
        };
    };
    BatchUpdateTables: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableInputs: components["schemas"]["TableInputs"];
                    IsAsync?: boolean;
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        TableErrors: components["schemas"]["TableError"][];
                        TaskId?: string;
                    };
                };
            };
        };
    };
    BatchGetTables: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableNames: components["schemas"]["Names"];
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Tables: components["schemas"]["Table"][];
                        TableErrors: components["schemas"]["TableError"][];
                    };
                };
            };
        };
    };
    BatchDeleteTables: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableNames: components["schemas"]["Names"];
                    IfExists?: boolean;
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        TableErrors: components["schemas"]["TableError"][];
                    };
                };
            };
        };
    };
    GetTableVersion: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                DatabaseName: components["schemas"]["Name"];
                TableName: components["schemas"]["Name"];
                VersionId: components["schemas"]["Id"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        TableVersion: components["schemas"]["TableVersion"];
                    };
                };
            };
        };
    };
    DeleteTableVersion: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                DatabaseName: components["schemas"]["Name"];
                TableName: components["schemas"]["Name"];
                VersionId: components["schemas"]["Id"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    ListTableVersions: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                DatabaseName: components["schemas"]["Name"];
                TableName: components["schemas"]["Name"];
                PageSize?: number;
                NextPageToken?: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        TableVersions: components["schemas"]["TableVersion"][];
                        NextPageToken: components["schemas"]["Name"];
                    };
                };
            };
        };
    };
    BatchDeleteTableVersions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    VersionIds: components["schemas"]["Ids"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    CreatePartition: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    PartitionInput: components["schemas"]["PartitionInput"];
                    IfNotExists?: boolean;
                    NeedResult?: boolean;
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Partition?: components["schemas"]["Partition"];
                    };
                };
            };
        };
    };
    GetPartition: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    PartitionValues: string[];
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Partition: components["schemas"]["Partition"];
                    };
                };
            };
        };
    };
    DeletePartition: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    PartitionValues: string[];
                    IfExists?: boolean;
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    RenamePartition: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    PartitionValues: string[];
                    PartitionInput: components["schemas"]["PartitionInput"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    BatchCreatePartitions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    PartitionInputs: components["schemas"]["PartitionInputs"];
                    IfNotExists?: boolean;
                    NeedResult?: boolean;
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Partitions: components["schemas"]["Partition"][];
                        PartitionErrors: components["schemas"]["PartitionError"][];
                    };
                };
            };
        };
    };
    BatchUpdatePartitions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    PartitionInputs: components["schemas"]["PartitionInputs"];
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        PartitionErrors: components["schemas"]["PartitionError"][];
                    };
                };
            };
        };
    };
    BatchGetPartitions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    PartitionValueList: components["schemas"]["PartitionValueList"];
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Partitions: components["schemas"]["Partition"][];
                        PartitionSpecs: components["schemas"]["PartitionSpec"][];
                        PartitionErrors: components["schemas"]["PartitionError"][];
                    };
                };
            };
        };
    };
    BatchDeletePartitions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    PartitionValueList: components["schemas"]["PartitionValueList"];
                    IfExists?: boolean;
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        PartitionErrors: components["schemas"]["PartitionError"][];
                    };
                };
            };
        };
    };
    ListPartitions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    PartialPartValues?: string[];
                    PageSize?: number;
                    NextPageToken?: components["schemas"]["Name"];
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Partitions: components["schemas"]["Partition"][];
                        PartitionSpecs: components["schemas"]["PartitionSpec"][];
                        NextPageToken: components["schemas"]["Name"];
                    };
                };
            };
        };
    };
    ListPartitionsByFilter: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    Filter?: components["schemas"]["Filter"];
                    PageSize?: number;
                    NextPageToken?: components["schemas"]["Name"];
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Partitions: components["schemas"]["Partition"][];
                        PartitionSpecs: components["schemas"]["PartitionSpec"][];
                        NextPageToken: components["schemas"]["Name"];
                    };
                };
            };
        };
    };
    ListPartitionNames: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    PartialPartValues?: string[];
                    PageSize?: number;
                    NextPageToken?: components["schemas"]["Name"];
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        PartitionNames: string[];
                        NextPageToken: components["schemas"]["Name"];
                    };
                };
            };
        };
    };
    GetFunction: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                DatabaseName: components["schemas"]["Name"];
                FunctionName: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Function: components["schemas"]["Udf"];
                    };
                };
            };
        };
    };
    UpdateFunction: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    FunctionName: components["schemas"]["Name"];
                    FunctionInput: components["schemas"]["FunctionInput"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    CreateFunction: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    FunctionInput: components["schemas"]["FunctionInput"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    DeleteFunction: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                DatabaseName: components["schemas"]["Name"];
                FunctionName: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    ListFunctions: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                DatabaseName: components["schemas"]["Name"];
                FunctionNamePattern?: components["schemas"]["Name"];
                PageSize?: number;
                NextPageToken?: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Functions: components["schemas"]["Udf"][];
                        NextPageToken: components["schemas"]["Name"];
                    };
                };
            };
        };
    };
    ListFunctionNames: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                DatabaseName: components["schemas"]["Name"];
                FunctionNamePattern?: components["schemas"]["Name"];
                PageSize?: number;
                NextPageToken?: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        FunctionNames: string[];
                        NextPageToken: components["schemas"]["Name"];
                    };
                };
            };
        };
    };
    GetTableColumnStatistics: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                DatabaseName: components["schemas"]["Name"];
                TableName: components["schemas"]["Name"];
                ColumnNames?: string[];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        ColumnStatisticsObjList: components["schemas"]["ColumnStatisticsObj"][];
                    };
                };
            };
        };
    };
    UpdateTableColumnStatistics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    ColumnStatisticsList: components["schemas"]["ColumnStatistics"][];
                    WriteId?: string;
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    DeleteTableColumnStatistics: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                DatabaseName: components["schemas"]["Name"];
                TableName: components["schemas"]["Name"];
                ColumnNames?: string[];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    GetPartitionColumnStatistics: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                DatabaseName: components["schemas"]["Name"];
                TableName: components["schemas"]["Name"];
                PartitionNames: string[];
                ColumnNames?: string[];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        PartitionStatisticsMap: {
                            [key: string]: components["schemas"]["ColumnStatisticsObj"][];
                        };
                    };
                };
            };
        };
    };
    UpdatePartitionColumnStatistics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    ColumnStatisticsList: components["schemas"]["ColumnStatistics"][];
                    WriteId?: string;
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    DeletePartitionColumnStatistics: {
        parameters: {
            query: {
                CatalogId?: components["schemas"]["Name"];
                DatabaseName: components["schemas"]["Name"];
                TableName: components["schemas"]["Name"];
                PartitionNames: string[];
                ColumnNames?: string[];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    BatchGetPartitionColumnStatistics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    DatabaseName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    PartitionNames: string[];
                    ColumnNames?: string[];
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        PartitionStatisticsMap: {
                            [key: string]: components["schemas"]["ColumnStatisticsObj"][];
                        };
                    };
                };
            };
        };
    };
    GetLock: {
        parameters: {
            query: {
                LockId: components["schemas"]["Id"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        LockStatus: components["schemas"]["LockStatus"];
                    };
                };
            };
        };
    };
    RefreshLock: {
        parameters: {
            query: {
                LockId: components["schemas"]["Id"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    CreateLock: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    LockObjList: components["schemas"]["LockObjList"];
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        LockStatus: components["schemas"]["LockStatus"];
                    };
                };
            };
        };
    };
    UnLock: {
        parameters: {
            query: {
                LockId: components["schemas"]["Id"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    AbortLock: {
        parameters: {
            query: {
                LockId: components["schemas"]["Id"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    GrantPermissions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    Type: string;
                    Principal: components["schemas"]["Principal"];
                    MetaResource: components["schemas"]["MetaResource"];
                    Accesses: string[];
                    DelegateAccesses?: string[];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    RevokePermissions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    Type: string;
                    Principal: components["schemas"]["Principal"];
                    MetaResource: components["schemas"]["MetaResource"];
                    Accesses: string[];
                    DelegateAccesses?: string[];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    UpdatePermissions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    Type: string;
                    Principal: components["schemas"]["Principal"];
                    MetaResource: components["schemas"]["MetaResource"];
                    Accesses: string[];
                    DelegateAccesses?: string[];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    BatchGrantPermissions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    Type: string;
                    GrantRevokeEntries: components["schemas"]["Grants"];
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        BatchGrantRevokeFailureResult: components["schemas"]["GrantFailure"][];
                    };
                };
            };
        };
    };
    BatchRevokePermissions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    Type: string;
                    GrantRevokeEntries: components["schemas"]["Grants"];
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        BatchGrantRevokeFailureResult: components["schemas"]["GrantFailure"][];
                    };
                };
            };
        };
    };
    ListPermissions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    Type: string;
                    Principal?: components["schemas"]["Principal"];
                    MetaResource?: components["schemas"]["MetaResource"];
                    MetaResourceType?: string;
                    IsListUserRolePermissions?: boolean;
                    PageSize?: number;
                    NextPageToken?: components["schemas"]["Name"];
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        PrincipalResourcePermissionsList: components["schemas"]["Grant"][];
                        TotalCount: number;
                        NextPageToken: components["schemas"]["Name"];
                    };
                };
            };
        };
    };
    CheckPermissions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogId?: components["schemas"]["Name"];
                    Principal: components["schemas"]["Principal"];
                    PrivilegeResources: components["schemas"]["PrivilegeResources"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    GetRole: {
        parameters: {
            query: {
                RoleName: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Role: components["schemas"]["Role"];
                    };
                };
            };
        };
    };
    UpdateRole: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    RoleName: components["schemas"]["Name"];
                    RoleInput: components["schemas"]["RoleInput"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    CreateRole: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    Name: components["schemas"]["Name"];
                    DisplayName?: string;
                    Description?: string;
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    DeleteRole: {
        parameters: {
            query: {
                RoleName: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    ListRoles: {
        parameters: {
            query?: {
                RoleNamePattern?: components["schemas"]["Name"];
                PageSize?: number;
                NextPageToken?: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        Roles: components["schemas"]["Role"][];
                        NextPageToken: components["schemas"]["Name"];
                    };
                };
            };
        };
    };
    ListRoleUsers: {
        parameters: {
            query: {
                RoleName: components["schemas"]["Name"];
                UserNamePattern?: components["schemas"]["Name"];
                PageSize?: number;
                NextPageToken?: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        UserRoles: components["schemas"]["UserRole"][];
                        NextPageToken: components["schemas"]["Name"];
                    };
                };
            };
        };
    };
    ListUserRoles: {
        parameters: {
            query: {
                PrincipalArn: components["schemas"]["Name"];
                RoleNamePattern?: components["schemas"]["Name"];
                PageSize?: number;
                NextPageToken?: components["schemas"]["Name"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        UserRoles: components["schemas"]["UserRole"][];
                        NextPageToken: components["schemas"]["Name"];
                    };
                };
            };
        };
    };
    GrantRoleToUsers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    RoleName: components["schemas"]["Name"];
                    Users: components["schemas"]["Principals"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    RevokeRoleFromUsers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    RoleName: components["schemas"]["Name"];
                    Users: components["schemas"]["Principals"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    UpdateRoleUsers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    RoleName: components["schemas"]["Name"];
                    Users: components["schemas"]["Principals"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    GrantRolesToUser: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    User: components["schemas"]["Principal"];
                    RoleNames: components["schemas"]["Names"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    RevokeRolesFromUser: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    User: components["schemas"]["Principal"];
                    RoleNames: components["schemas"]["Names"];
                };
            };
        };
        responses: {
            /** @description The envelope alone. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
}
