package lakeward.reference;

import java.io.IOException;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.logging.LogManager;
import javax.net.ServerSocketFactory;
import okhttp3.mockwebserver.MockWebServer;
import org.apache.paimon.rest.RESTCatalogServer;
import org.apache.paimon.rest.auth.BearTokenAuthProvider;
import org.apache.paimon.rest.responses.ConfigResponse;

/**
 * Runs Paimon's in-memory test server on a free loopback port, until standard input closes.
 *
 * <p>Its handlers are untouched. What it does only for tests, and would slow it down under load, is turned off: it
 * neither keeps nor logs requests, and its replies do not wait for Nagle's algorithm.
 */
public final class Reference {
    /** The arguments are a directory for table files, the catalog's name and the bearer token. */
    public static void main(String[] args) throws Exception {
        String warehouse = args[1];
        ConfigResponse config = new ConfigResponse(Map.of("prefix", warehouse, "warehouse", warehouse), Map.of());
        RESTCatalogServer catalog = new RESTCatalogServer(args[0], new BearTokenAuthProvider(args[2]), config, warehouse);
        MockWebServer http = (MockWebServer) field(catalog, "server").get(catalog);

        LogManager.getLogManager().reset();
        keepNoRequests(catalog, http);
        http.setServerSocketFactory(new PromptSockets());
        http.start(InetAddress.getByName("127.0.0.1"), 0);
        System.out.println("ready at http://127.0.0.1:" + http.getPort());

        System.in.readAllBytes();
        System.exit(0);
    }

    private static void keepNoRequests(RESTCatalogServer catalog, MockWebServer http) throws Exception {
        field(http, "requestQueue").set(http, new LinkedBlockingQueue<Object>() {
            @Override
            public boolean offer(Object request) {
                return true;
            }
        });
        List<Object> nowhere = new ArrayList<>() {
            @Override
            public boolean add(Object headers) {
                return true;
            }
        };
        field(catalog, "receivedHeaders").set(catalog, nowhere);
        field(catalog, "receivedHeadersByPath").set(catalog, new HashMap<String, Object>() {
            @Override
            public Object computeIfAbsent(String path, Function<? super String, ?> make) {
                return nowhere;
            }
        });
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /** The server flushes a reply's head and body apart, which without TCP_NODELAY costs 40 ms a request. */
    private static final class PromptSockets extends ServerSocketFactory {
        @Override
        public ServerSocket createServerSocket() throws IOException {
            return new ServerSocket() {
                @Override
                public Socket accept() throws IOException {
                    Socket socket = super.accept();
                    socket.setTcpNoDelay(true);
                    return socket;
                }
            };
        }

        @Override
        public ServerSocket createServerSocket(int port) {
            throw new UnsupportedOperationException();
        }

        @Override
        public ServerSocket createServerSocket(int port, int backlog) {
            throw new UnsupportedOperationException();
        }

        @Override
        public ServerSocket createServerSocket(int port, int backlog, InetAddress address) {
            throw new UnsupportedOperationException();
        }
    }
}
