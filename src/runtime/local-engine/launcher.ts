export const LAUNCHER_CLASS = "LocalEngine";

/**
 * Runs a Flink cluster and a SQL Gateway in one JVM. A gateway alone would start a cluster for each job, which nothing
 * can cancel. The JVM ends when its input closes, so it never outlives the process that started it.
 *
 * Janino compiles this. It comes with Flink, so no JDK is needed, but it knows neither lambdas nor generics.
 * The arguments are the gateway's port, the directory to delete at the end, and Flink's settings as keys and values.
 */
export const LAUNCHER_SOURCE = `
import java.io.File;
import java.net.URI;
import java.util.Collections;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.table.gateway.rest.SqlGatewayRestEndpoint;
import org.apache.flink.table.gateway.service.SqlGatewayServiceImpl;
import org.apache.flink.table.gateway.service.context.DefaultContext;
import org.apache.flink.table.gateway.service.session.SessionManagerImpl;
import org.apache.flink.util.FileUtils;

public class ${LAUNCHER_CLASS} {
  public static void main(String[] args) {
    try {
      Configuration settings = new Configuration();
      for (int i = 2; i < args.length; i += 2) settings.setString(args[i], args[i + 1]);

      MiniCluster cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
          .setConfiguration(settings)
          .setNumSlotsPerTaskManager((Integer) settings.get(TaskManagerOptions.NUM_TASK_SLOTS))
          .build());
      cluster.start();

      Configuration client = new Configuration(settings);
      client.setString("execution.target", "remote");
      client.setString("rest.port", "" + ((URI) cluster.getRestAddress().get()).getPort());
      SessionManagerImpl sessions = new SessionManagerImpl(new DefaultContext(client, Collections.emptyList()));
      sessions.start();

      Configuration endpoint = new Configuration(settings);
      endpoint.setString("rest.bind-port", args[0]);
      SqlGatewayRestEndpoint gateway = new SqlGatewayRestEndpoint(endpoint, new SqlGatewayServiceImpl(sessions));
      gateway.start();

      System.out.println("listening on " + gateway.getServerAddress().getPort());
      while (System.in.read() != -1) {}
      FileUtils.deleteDirectoryQuietly(new File(args[1]));
      System.exit(0);
    } catch (Throwable failure) {
      failure.printStackTrace();
      System.exit(1);
    }
  }
}
`;
