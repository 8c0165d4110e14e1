// Generated from las.yaml by `npm run generate`. Do not edit.

export interface paths {
    "/?Action=ListCatalogs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List the catalogs that the caller holds an access in */
        post: operations["ListCatalogs"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=GetCatalog": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Get a catalog */
        post: operations["GetCatalog"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=CreateCatalog": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create a catalog, given flat or nested */
        post: operations["CreateCatalog"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=AlterCatalog": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Change a catalog's description or type */
        post: operations["AlterCatalog"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=ListSchema": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List databases */
        post: operations["ListSchema"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=GetSchema": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Get a database */
        post: operations["GetSchema"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=ListSchemaNames": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List the names of databases */
        post: operations["ListSchemaNames"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=CreateSchema": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create a database */
        post: operations["CreateSchema"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=AlterSchema": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Change a database's location or description */
        post: operations["AlterSchema"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=DropSchema": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Move an empty database to the trash */
        post: operations["DropSchema"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=ShowTables": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List tables */
        post: operations["ShowTables"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=GetTableDetail": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Get a table */
        post: operations["GetTableDetail"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=GetTableStats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Get a table's figures */
        post: operations["GetTableStats"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=CreateTable": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create a table */
        post: operations["CreateTable"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=AlterTable": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Replace a table's columns and properties */
        post: operations["AlterTable"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=DropTable": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Move a table to the trash */
        post: operations["DropTable"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=RegisterTable": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Declare a table over existing files */
        post: operations["RegisterTable"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=ShowPartitions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List a table's partitions */
        post: operations["ShowPartitions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=ListUDF": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List Java functions */
        post: operations["ListUDF"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=GetFunction": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Get a Java function */
        post: operations["GetFunction"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=CreateFunction": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create a Java function */
        post: operations["CreateFunction"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=AlterFunction": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Replace a Java function */
        post: operations["AlterFunction"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=DropFunction": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Move a function to the trash */
        post: operations["DropFunction"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=BindColumnMask": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Mask a column with a function */
        post: operations["BindColumnMask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=UnbindColumnMask": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Uncover a column */
        post: operations["UnbindColumnMask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=GetColumnMaskBindings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List a table's masked columns */
        post: operations["GetColumnMaskBindings"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=ListColumnMaskBindings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List a catalog's masked columns */
        post: operations["ListColumnMaskBindings"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=ListPrincipalsForDataObject": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List who holds a role on an object */
        post: operations["ListPrincipalsForDataObject"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=ListIAMUsersWithDataObjectRole": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List users with their roles on an object */
        post: operations["ListIAMUsersWithDataObjectRole"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=GrantDataObjectPrivilege": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Grant a role */
        post: operations["GrantDataObjectPrivilege"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=RevokeDataObjectPrivilege": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Revoke a role */
        post: operations["RevokeDataObjectPrivilege"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/?Action=AlterDataObjectPrivilege": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Exchange one role for another */
        post: operations["AlterDataObjectPrivilege"];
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
        Count: number;
        /** @description From now on. -1 is for ever. */
        Days: number;
        Done: {
            Success: boolean;
        };
        Dropped: {
            Success: boolean;
            DelMetaSuccess: boolean;
            DelTOSFileSuccess: boolean;
            ErrorMessage: string;
        };
        CatalogInput: {
            CatalogName?: components["schemas"]["Name"];
            Location?: string;
            Description?: string;
            CatalogType?: string;
        };
        Catalog: {
            CatalogName: components["schemas"]["Name"];
            Location: string;
            Description: string;
            CatalogType: string;
            Owner: string;
            Region: null;
            CreateTime: string;
            UpdateTime: string;
            AllowCreate: boolean;
            AllowEdition: boolean;
            AllowDeletion: boolean;
            IamUser: boolean;
        };
        Schema: {
            Name: string;
            CatalogName: components["schemas"]["Name"];
            Location: string;
            Description: string | null;
            Owner: string;
            TableCount: string;
            CreateTime: string;
            UpdateTime: string;
            AllowEdition: boolean;
            AllowDeletion: boolean;
        };
        SchemaRow: {
            Name: string;
            CatalogName: components["schemas"]["Name"];
            Location: string;
            Description: string | null;
            Owner: string;
            TableCount: string;
            CreateTime: string;
            UpdateTime: string;
            AllowEdition: boolean;
            AllowDeletion: boolean;
            Region: string;
            SourceType: string;
            Storage: string;
            Env: string;
            SizeUpdateTime: string;
            IsMetadata: boolean;
            TtlEnabled: boolean;
            TtlDays: number;
            TtlHotDays: number;
            Permission: null;
            ResourceCount: null;
            UdfCount: null;
            TieredStorageStrategy: null;
        };
        ColumnInput: {
            ColumnName: string;
            ColumnType: string;
            ColumnDesc?: string;
            IsPrimaryKey?: boolean;
        };
        Column: {
            ColumnName: string;
            ColumnType: string;
            ColumnDesc: string;
            IsPrimaryKey: boolean;
            MaskFunctionName: string | null;
            MaskFunctionCatalogName: string | null;
            MaskFunctionSchemaName: string | null;
        };
        TableInput: {
            CatalogName?: components["schemas"]["Name"];
            SchemaName: components["schemas"]["Name"];
            TableName: components["schemas"]["Name"];
            PartitionType?: string;
            FieldColumns?: components["schemas"]["ColumnInput"][];
            PartitionColumns?: components["schemas"]["ColumnInput"][];
            TableType?: string;
            TableFormat?: string;
            FileFormat?: string;
            TableComment?: string;
            Location?: string;
            TableProperties?: {
                [key: string]: string;
            };
            TTLEnabled?: boolean;
            TieredStorageStrategy?: string;
        };
        TableRow: {
            CatalogName: components["schemas"]["Name"];
            SchemaName: components["schemas"]["Name"];
            TableName: components["schemas"]["Name"];
            Owner: string;
            Location: string;
            TableFormat: string;
            PartitionType: string;
            CreateTime: string;
            UpdateTime: string;
            AllowView: boolean;
            AllowEdition: boolean;
            AllowDeletion: boolean;
            Storage: string;
            IsMetadata: boolean;
            AllowRefresh: boolean;
            AllowImport: boolean;
        };
        TableDetail: {
            CatalogName: components["schemas"]["Name"];
            SchemaName: components["schemas"]["Name"];
            TableName: components["schemas"]["Name"];
            Owner: string;
            Location: string;
            TableFormat: string;
            PartitionType: string;
            CreateTime: string;
            UpdateTime: string;
            AllowView: boolean;
            AllowEdition: boolean;
            AllowDeletion: boolean;
            TableComment: string | null;
            TableType: string;
            FileFormat: string;
            InputFormat: string;
            OutputFormat: string;
            CompressFormat: string | null;
            FieldColumns: components["schemas"]["Column"][];
            PartitionColumns: components["schemas"]["Column"][];
            TableProperties: {
                [key: string]: string;
            };
            TtlEnabled: boolean;
            TtlDays: null;
            TieredStorageStrategy: string | null;
            TTLEnabled?: boolean;
            TTLDays?: number;
            DatasetName?: string;
        };
        Partition: {
            PartitionName: string;
            CreateTime: string;
            UpdateTime: string;
            Storage: string;
            NumFiles: string;
            DataRows: string;
        };
        ResourceUri: {
            ResourceType: string;
            Uri: string;
        };
        AdvancedParam: {
            ParamName: string;
            ParamSource: components["schemas"]["ParamSource"];
        };
        /** @enum {string} */
        ParamSource: "CURRENT_CATALOG" | "CURRENT_SCHEMA" | "CURRENT_TABLE" | "CURRENT_COLUMN" | "CURRENT_COL_VALUE" | "CURRENT_USER" | "CURRENT_ROLE";
        UdfInput: {
            CatalogName?: components["schemas"]["Name"];
            SchemaName: components["schemas"]["Name"];
            UDFName: components["schemas"]["Name"];
            Type: string;
            ClassName: string;
            ResourceUris: components["schemas"]["ResourceUri"][];
            AdvancedParams?: components["schemas"]["AdvancedParam"][];
        };
        Udf: {
            CatalogName: components["schemas"]["Name"];
            SchemaName: components["schemas"]["Name"];
            UDFName: components["schemas"]["Name"];
            ClassName: string;
            Type: string;
            Owner: string;
            CreateTime: string;
            ResourceUris: components["schemas"]["ResourceUri"][];
            AdvancedParams: components["schemas"]["AdvancedParam"][];
            AllowCreate: boolean;
            AllowEdit: boolean;
            AllowDeletion: boolean;
            ResourceSchemaName: null;
            ResourceName: null;
            InputParam: string;
            OutputParam: string;
            UseCases: string;
        };
        MaskBinding: {
            CatalogName: components["schemas"]["Name"];
            SchemaName: components["schemas"]["Name"];
            TableName: components["schemas"]["Name"];
            ColumnName: string;
            MaskFuncCatalogName: string;
            MaskFuncSchemaName: string;
            MaskFuncName: string;
        };
        Identity: {
            IdentityId: components["schemas"]["Name"];
            IdentityType: string;
        };
        Identities: components["schemas"]["Identity"][];
        UserWithRoles: {
            AccountId: string;
            IdentityId: components["schemas"]["Name"];
            IdentityName: components["schemas"]["Name"];
            IdentityType: string;
            Role: string;
        };
        Principal: {
            AccountId: string;
            IdentityId: components["schemas"]["Name"];
            IdentityName: components["schemas"]["Name"];
            IdentityType: string;
            Role: string;
            AuthorizedSource: string;
            IsInherit: boolean;
            ExpiredTime: string;
            ExpiredDays: number;
            DataObjectScope: string;
            CatalogName: components["schemas"]["Name"];
            SchemaName: string | null;
            DataObjectName: components["schemas"]["Name"];
            OperatorUser: string;
            UpdateTime: string;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Name = components['schemas']['Name'];
export type Count = components['schemas']['Count'];
export type Days = components['schemas']['Days'];
export type Done = components['schemas']['Done'];
export type Dropped = components['schemas']['Dropped'];
export type CatalogInput = components['schemas']['CatalogInput'];
export type Catalog = components['schemas']['Catalog'];
export type Schema = components['schemas']['Schema'];
export type SchemaRow = components['schemas']['SchemaRow'];
export type ColumnInput = components['schemas']['ColumnInput'];
export type Column = components['schemas']['Column'];
export type TableInput = components['schemas']['TableInput'];
export type TableRow = components['schemas']['TableRow'];
export type TableDetail = components['schemas']['TableDetail'];
export type Partition = components['schemas']['Partition'];
export type ResourceUri = components['schemas']['ResourceUri'];
export type AdvancedParam = components['schemas']['AdvancedParam'];
export type ParamSource = components['schemas']['ParamSource'];
export type UdfInput = components['schemas']['UdfInput'];
export type Udf = components['schemas']['Udf'];
export type MaskBinding = components['schemas']['MaskBinding'];
export type Identity = components['schemas']['Identity'];
export type Identities = components['schemas']['Identities'];
export type UserWithRoles = components['schemas']['UserWithRoles'];
export type Principal = components['schemas']['Principal'];
export type $defs = Record<string, never>;
export interface operations {
    ListCatalogs: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    Offset?: components["schemas"]["Count"];
                    Limit?: components["schemas"]["Count"];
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
                        Data: components["schemas"]["Catalog"][];
                        Limit: number;
                        Offset: number;
                        Total: number;
                    };
                };
            };
        };
    };
    GetCatalog: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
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
                    "application/json": components["schemas"]["Catalog"];
                };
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
                    CatalogName?: components["schemas"]["Name"];
                    Location?: string;
                    Description?: string;
                    CatalogType?: string;
                    Catalog?: components["schemas"]["CatalogInput"];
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
                    "application/json": boolean;
                };
            };
        };
    };
    AlterCatalog: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    Catalog: components["schemas"]["CatalogInput"];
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
                    "application/json": boolean;
                };
            };
        };
    };
    ListSchema: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName?: components["schemas"]["Name"];
                    Offset?: components["schemas"]["Count"];
                    Limit?: components["schemas"]["Count"];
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
                        Data: components["schemas"]["SchemaRow"][];
                        Limit: number;
                        Offset: number;
                        Total: number;
                    };
                };
            };
        };
    };
    GetSchema: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName: components["schemas"]["Name"];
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
                    "application/json": components["schemas"]["Schema"];
                };
            };
        };
    };
    ListSchemaNames: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    Offset?: components["schemas"]["Count"];
                    Limit?: components["schemas"]["Count"];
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
                        Data: string[];
                        Limit: number;
                        Offset: number;
                        Total: number;
                        SchemaNames: string[];
                    };
                };
            };
        };
    };
    CreateSchema: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName: components["schemas"]["Name"];
                    Location?: string;
                    Description?: string;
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
                    "application/json": components["schemas"]["Done"];
                };
            };
        };
    };
    AlterSchema: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName: components["schemas"]["Name"];
                    Location?: string;
                    Description?: string;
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
                    "application/json": components["schemas"]["Done"];
                };
            };
        };
    };
    DropSchema: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName: components["schemas"]["Name"];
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
                    "application/json": components["schemas"]["Dropped"];
                };
            };
        };
    };
    ShowTables: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName: components["schemas"]["Name"];
                    TableName?: components["schemas"]["Name"];
                    Offset?: components["schemas"]["Count"];
                    Limit?: components["schemas"]["Count"];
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
                        Data: components["schemas"]["TableRow"][];
                        Limit: number;
                        Offset: number;
                        Total: number;
                    };
                };
            };
        };
    };
    GetTableDetail: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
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
                    "application/json": components["schemas"]["TableDetail"];
                };
            };
        };
    };
    GetTableStats: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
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
                        NumFiles: string;
                        NumPartitions: string;
                        Storage: string;
                        UpdateTime: string;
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
                "application/json": components["schemas"]["TableInput"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Done"];
                };
            };
        };
    };
    AlterTable: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["TableInput"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Done"];
                };
            };
        };
    };
    DropTable: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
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
                    "application/json": components["schemas"]["Dropped"];
                };
            };
        };
    };
    RegisterTable: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["TableInput"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TableDetail"];
                };
            };
        };
    };
    ShowPartitions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    Offset?: components["schemas"]["Count"];
                    Limit?: components["schemas"]["Count"];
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
                        Data: components["schemas"]["Partition"][];
                        Limit: number;
                        Offset: number;
                        Total: number;
                    };
                };
            };
        };
    };
    ListUDF: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName: components["schemas"]["Name"];
                    UDFName?: components["schemas"]["Name"];
                    Offset?: components["schemas"]["Count"];
                    Limit?: components["schemas"]["Count"];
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
                        Data: components["schemas"]["Udf"][];
                        Limit: number;
                        Offset: number;
                        Total: number;
                        UDFMetadata: components["schemas"]["Udf"][];
                    };
                };
            };
        };
    };
    GetFunction: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName: components["schemas"]["Name"];
                    UDFName: components["schemas"]["Name"];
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
                    "application/json": components["schemas"]["Udf"];
                };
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
                "application/json": components["schemas"]["UdfInput"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Done"];
                };
            };
        };
    };
    AlterFunction: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["UdfInput"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Done"];
                };
            };
        };
    };
    DropFunction: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName: components["schemas"]["Name"];
                    UDFName: components["schemas"]["Name"];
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
                    "application/json": components["schemas"]["Done"];
                };
            };
        };
    };
    BindColumnMask: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    ColName: string;
                    UdfCatalogName?: components["schemas"]["Name"];
                    UdfSchemaName: components["schemas"]["Name"];
                    UDFName: components["schemas"]["Name"];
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
                    "application/json": components["schemas"]["Done"];
                };
            };
        };
    };
    UnbindColumnMask: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
                    ColName: string;
                    UdfCatalogName?: components["schemas"]["Name"];
                    UdfSchemaName?: components["schemas"]["Name"];
                    UDFName?: components["schemas"]["Name"];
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
                    "application/json": components["schemas"]["Done"];
                };
            };
        };
    };
    GetColumnMaskBindings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName: components["schemas"]["Name"];
                    TableName: components["schemas"]["Name"];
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
                        Bindings: components["schemas"]["MaskBinding"][];
                    };
                };
            };
        };
    };
    ListColumnMaskBindings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    SchemaName?: components["schemas"]["Name"];
                    TableName?: components["schemas"]["Name"];
                    MaxResults?: components["schemas"]["Count"];
                    NextCursor?: components["schemas"]["Count"];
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
                        Bindings: components["schemas"]["MaskBinding"][];
                        NextCursor: string;
                    };
                };
            };
        };
    };
    ListPrincipalsForDataObject: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    DataObjectScope: string;
                    SchemaName?: components["schemas"]["Name"];
                    DataObjectName?: components["schemas"]["Name"];
                    IdentityName?: components["schemas"]["Name"];
                    IdentityType?: string;
                    Role?: string;
                    Offset?: components["schemas"]["Count"];
                    Limit?: components["schemas"]["Count"];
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
                        Data: components["schemas"]["Principal"][];
                        Limit: number;
                        Offset: number;
                        Total: number;
                        Scope: string;
                    };
                };
            };
        };
    };
    ListIAMUsersWithDataObjectRole: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    CatalogName?: components["schemas"]["Name"];
                    DataObjectScope: string;
                    SchemaName?: components["schemas"]["Name"];
                    DataObjectName?: components["schemas"]["Name"];
                    IdentityName?: components["schemas"]["Name"];
                    Offset?: components["schemas"]["Count"];
                    Limit?: components["schemas"]["Count"];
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
                        Data: components["schemas"]["UserWithRoles"][];
                        Limit: number;
                        Offset: number;
                        Total: number;
                        Scope: string;
                    };
                };
            };
        };
    };
    GrantDataObjectPrivilege: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    IdentityList: components["schemas"]["Identities"];
                    CatalogName?: components["schemas"]["Name"];
                    DataObjectScope: string;
                    SchemaName?: components["schemas"]["Name"];
                    DataObjectName?: components["schemas"]["Name"];
                    Role: string;
                    ExpiredDays?: components["schemas"]["Days"];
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
                    "application/json": components["schemas"]["Done"];
                };
            };
        };
    };
    RevokeDataObjectPrivilege: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    IdentityList: components["schemas"]["Identities"];
                    CatalogName?: components["schemas"]["Name"];
                    DataObjectScope: string;
                    SchemaName?: components["schemas"]["Name"];
                    DataObjectName?: components["schemas"]["Name"];
                    Role: string;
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
                    "application/json": components["schemas"]["Done"];
                };
            };
        };
    };
    AlterDataObjectPrivilege: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    IdentityList: components["schemas"]["Identities"];
                    CatalogName?: components["schemas"]["Name"];
                    DataObjectScope: string;
                    SchemaName?: components["schemas"]["Name"];
                    DataObjectName?: components["schemas"]["Name"];
                    Role: string;
                    OldRole: string;
                    ExpiredDays?: components["schemas"]["Days"];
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
                    "application/json": components["schemas"]["Done"];
                };
            };
        };
    };
}
