package lakeward.engines.mixed;

import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Map;
import java.util.concurrent.Callable;

/** The releases of Paimon's Java library that pom.xml copies, each in a class loader of its own. */
enum Release {
  V1_3("1.3.1", "1.3.1"),
  V1_4("1.4.2", "1.4.2"),
  V2_0("2.0.0", "1.4.2"),
  V2_1("2.1.0", "1.4.2");

  final String jar;
  private final ClassLoader loader;

  Release(String version, String s3Plugin) {
    jar = "paimon-bundle-" + version + ".jar";
    URL s3 = url("target/releases/paimon-s3-" + s3Plugin + ".jar");
    URL[] path = {url("target/releases/" + jar), s3, url("target/test-classes/")};
    loader = new URLClassLoader(path, new WithoutPaimon());
  }

  Client connect(Map<String, String> options) throws Throwable {
    Object client = call(() -> loader.loadClass(LibraryClient.class.getName()).getConstructor(Map.class).newInstance(options));
    return (Client)
        Proxy.newProxyInstance(
            Client.class.getClassLoader(),
            new Class<?>[] {Client.class},
            (proxy, method, arguments) -> call(() -> method.invoke(client, arguments)));
  }

  /** Paimon finds its formats and code generator through the thread's class loader. */
  private Object call(Callable<Object> reflection) throws Throwable {
    ClassLoader previous = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    try {
      return reflection.call();
    } catch (InvocationTargetException e) {
      throw e.getCause();
    } finally {
      Thread.currentThread().setContextClassLoader(previous);
    }
  }

  private static URL url(String path) {
    try {
      return new File(path).toURI().toURL();
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** Shares Hadoop and the codecs of the test's class path, and none of its Paimon classes or resources. */
  private static final class WithoutPaimon extends ClassLoader {
    WithoutPaimon() {
      super(ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      URL source = Release.class.getResource("/" + name.replace('.', '/') + ".class");
      if (source == null || source.getPath().contains("/paimon-bundle-") || name.equals(LibraryClient.class.getName())) {
        throw new ClassNotFoundException(name);
      }
      return Release.class.getClassLoader().loadClass(name);
    }

    @Override
    protected URL findResource(String name) {
      URL source = Release.class.getResource("/" + name);
      return source == null || source.getPath().contains("/paimon-bundle-") ? null : source;
    }
  }
}
