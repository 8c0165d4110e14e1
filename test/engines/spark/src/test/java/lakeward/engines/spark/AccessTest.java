package lakeward.engines.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import lakeward.engines.Lakeward;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccessTest extends SparkCase {
  private static final String NO_PERMISSION = "NoPermissionException";
  private static final String ONLY_OSLO =
      """
      {"kind": "LEAF", "function": "EQUAL", "literals": ["Oslo"],
       "transform": {"name": "FIELD_REF", "fieldRef": {"index": 2, "name": "city", "type": "STRING"}}}
      """;
  private static final String SHOUTED =
      """
      {"name": "UPPER", "inputs": [{"index": 1, "name": "item", "type": "STRING"}]}
      """;

  private final String user = Lakeward.unique("analyst");
  private final Lakeward analyst = ADMIN.createUser(user);

  @BeforeEach
  void createTable() {
    SQL.run(
        "CREATE TABLE t (id INT, item STRING, city STRING)",
        "INSERT INTO t VALUES (1, 'tea', 'Oslo'), (2, 'rice', 'Lima')");
  }

  @Test
  void filtersAndMasksHoldOnMainOnABranchAndThroughAnOlderTag() {
    tagAndBranch();
    SQL.run("INSERT INTO t VALUES (3, 'fish', 'Oslo')", "INSERT INTO `t$branch_draft` VALUES (4, 'cod', 'Oslo')");
    call("grant_permission", "resource_type => 'TABLE', access => 'SELECT'");
    call("create_policy", "policy_type => 'ROW_FILTER', predicate_json => '" + ONLY_OSLO + "'");
    call("create_policy", "policy_type => 'COLUMN_MASKING', on_column => 'item', transform_json => '" + SHOUTED + "'");
    Session own = open(ADMIN.trust(user).clientOptions(CATALOG));

    own.expect("SELECT * FROM t", "1|TEA|Oslo", "3|FISH|Oslo");
    own.expect("SELECT count(*) FROM t", "2");
    own.expect("SELECT item FROM `t$audit_log`", "TEA", "FISH");
    own.expect("SELECT * FROM `t$branch_draft`", "1|TEA|Oslo", "4|COD|Oslo");
    own.expect("SELECT * FROM t VERSION AS OF 'before'", "1|TEA|Oslo");
    SQL.expect("SELECT item FROM t", "tea", "rice", "fish");
    assertThat(call("list_policies", "max_results => 10")).hasSize(2);

    call("drop_policy", "policy_type => 'ROW_FILTER'");
    own.expect("SELECT item FROM t", "TEA", "RICE", "FISH");
  }

  @Test
  void aHiddenColumnIsRefusedOnMainOnABranchAndThroughAnOlderTag() {
    tagAndBranch();
    call("grant_permission", "resource_type => 'COLUMN', access => 'SELECT', excluded_column_names => array('item')");
    Session own = open(ADMIN.trust(user).clientOptions(CATALOG));

    for (String version : List.of("t", "`t$branch_draft`", "t VERSION AS OF 'before'")) {
      own.expect("SELECT id, city FROM " + version, "1|Oslo", "2|Lima");
      own.expectRefusal("SELECT item FROM " + version, NO_PERMISSION);
    }
    own.expectRefusal("SELECT * FROM t", NO_PERMISSION);
    own.expectRefusal("SELECT id FROM t WHERE item = 'tea'", NO_PERMISSION);
  }

  @Test
  void aUserDoesWhatIsGrantedUntilItIsRevoked() {
    SQL.run("CREATE TABLE other (id INT)", "ALTER TABLE t SET TBLPROPERTIES ('commit.max-retries' = '0')");
    call("grant_permission", "resource_type => 'TABLE', access => 'SELECT'");
    Session own = open(analyst.clientOptions(CATALOG));
    own.expect("SHOW TABLES", database + "|t|false");
    own.expectRefusal("INSERT INTO t VALUES (3, 'figs', 'Rome')", NO_PERMISSION);
    own.expectRefusal("DROP TABLE t", NO_PERMISSION);

    call("grant_permission", "resource_type => 'TABLE', access => 'UPDATE'");
    own.run("INSERT INTO t VALUES (4, 'corn', 'Lima')");
    own.expect("SELECT id FROM t", "1", "2", "4");
    assertThat(call("list_permissions", "resource_type => 'TABLE'")).hasSize(2);

    call("revoke_permission", "resource_type => 'TABLE', access => 'SELECT'");
    call("revoke_permission", "resource_type => 'TABLE', access => 'UPDATE'");
    own.expectRefusal("SELECT id FROM t", NO_PERMISSION);
  }

  @ParameterizedTest
  @ValueSource(strings = {"default", "openapi", "openapi-v4"})
  void anAccessKeySignsRequests(String signer) {
    call("grant_permission", "resource_type => 'TABLE', access => 'ALL'");
    Lakeward.AccessKey key = ADMIN.createAccessKey(user);
    Session own =
        open(
            Map.of(
                "metastore", "rest",
                "uri", ADMIN.uri(),
                "warehouse", CATALOG,
                "token.provider", "dlf",
                "dlf.region", "local",
                "dlf.signing-algorithm", signer,
                "dlf.access-key-id", key.accessKeyId(),
                "dlf.access-key-secret", key.secretAccessKey()));

    own.run("ALTER TABLE t ALTER COLUMN item COMMENT 'größe ~*+'", "INSERT INTO t VALUES (3, 'figs', 'Rome')");
    own.expect("SELECT id FROM t", "1", "2", "3");
  }

  /** Makes a branch, and a tag from before the table asked engines to check access. */
  private static void tagAndBranch() {
    SQL.run(
        "ALTER TABLE t CREATE TAG before",
        "CALL sys.create_branch(table => 't', branch => 'draft', tag => 'before')",
        "ALTER TABLE t SET TBLPROPERTIES ('query-auth.enabled' = 'true')",
        "ALTER TABLE `t$branch_draft` SET TBLPROPERTIES ('query-auth.enabled' = 'true')");
  }

  /** Calls a procedure about the analyst and the table, as the administrator. */
  private List<String> call(String procedure, String arguments) {
    return SQL.rows(
        "CALL sys.%s(database => '%s', table => 't', principal => 'user:%s', %s)"
            .formatted(procedure, database, user, arguments));
  }

  private Session open(Map<String, String> options) {
    Session session = new Session(options);
    session.run("USE " + database);
    return session;
  }
}
