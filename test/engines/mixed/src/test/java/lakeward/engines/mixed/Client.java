package lakeward.engines.mixed;

import java.util.List;
import java.util.Map;

/** A connection through one release of Paimon. Only JDK types cross it, so it can span class loaders. */
public interface Client {
  /** The name of the jar that this client's Paimon classes came from. */
  String jar();

  /** Creates a table of one INT column in the database {@code default}, as its primary key or as an append table. */
  void create(String table, boolean primaryKey) throws Exception;

  void insert(String table, int id) throws Exception;

  List<Integer> read(String table) throws Exception;

  /** The ids that a read finds with these table options laid over the stored ones. */
  List<Integer> read(String table, Map<String, String> options) throws Exception;

  /** The first plan of a streaming read, likewise. */
  List<Integer> stream(String table, Map<String, String> options) throws Exception;

  List<String> columns(String table) throws Exception;

  int countPartitions(String table) throws Exception;

  List<String> listTables(String pattern) throws Exception;

  void rollBack(String table, long snapshotId) throws Exception;
}
