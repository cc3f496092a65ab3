package dev.sluice.loader.jar;

import dev.sluice.spi.Connector;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.SecureClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.ResourceBundle;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sees the JDK, the host's SPI and one plugin's jars, and nothing else. A copy of the SPI among the
 * jars is never used.
 *
 * <p>It is no {@code URLClassLoader}, whose resources are opened again by path and cached for the
 * life of the JVM. Here they come from the same open jars as the classes.
 */
public final class PluginClassLoader extends SecureClassLoader implements Closeable {
  private static final String SPI = Connector.class.getPackageName() + ".";

  static {
    registerAsParallelCapable();
  }

  final ShutdownHooks shutdownHooks = new ShutdownHooks();
  private final PluginJars jars;

  /** Takes over the jars, and closes them when it is closed. */
  public PluginClassLoader(String name, PluginJars jars) {
    super(name, getPlatformClassLoader());
    this.jars = jars;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (name.startsWith(SPI)) {
      return Class.forName(name, false, Connector.class.getClassLoader());
    } else if (name.equals(ShutdownHooks.class.getName())) {
      return ShutdownHooks.class;
    }
    String entry = name.replace('.', '/') + ".class";
    try {
      PluginJar jar = jars.find(entry);
      if (jar == null) {
        throw new ClassNotFoundException(name);
      }
      definePackageOf(name, jar);
      byte[] bytes = ShutdownHooks.redirect(jar.read(entry));
      CodeSource source = new CodeSource(jar.origin().toUri().toURL(), (CodeSigner[]) null);
      return defineClass(name, bytes, 0, bytes.length, source);
    } catch (IOException | IllegalStateException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  @Override
  protected @Nullable URL findResource(String name) {
    PluginJar jar = jars.find(name);
    return jar == null ? null : url(jar, name);
  }

  @Override
  protected Enumeration<URL> findResources(String name) {
    return Collections.enumeration(
        jars.all().stream().filter(jar -> jar.contains(name)).map(jar -> url(jar, name)).toList());
  }

  /**
   * Undoes the common ways in which a library ties a class loader to the JVM, and closes the jars.
   */
  @Override
  public void close() throws IOException {
    shutdownHooks.runNow();
    Thread.getAllStackTraces().forEach(this::dismiss);
    ResourceBundle.clearCache(this);
    jars.close();
  }

  /**
   * Interrupts a thread that still runs the plugin's code. One that does not may be the host's or
   * the JDK's, started during a call to the plugin, and only has its context class loader replaced.
   */
  private void dismiss(Thread thread, StackTraceElement[] frames) {
    if (thread.getContextClassLoader() != this || thread == Thread.currentThread()) {
      return;
    }
    if (Stream.of(frames).anyMatch(frame -> getName().equals(frame.getClassLoaderName()))) {
      thread.interrupt();
    } else {
      thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
    }
  }

  /** Libraries read their own version from their package. */
  private void definePackageOf(String className, PluginJar jar) throws IOException {
    String name = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    synchronized (jars) {
      if (getDefinedPackage(name) == null) {
        definePackage(
            name,
            jar.attribute("Specification-Title"),
            jar.attribute("Specification-Version"),
            jar.attribute("Specification-Vendor"),
            jar.attribute("Implementation-Title"),
            jar.attribute("Implementation-Version"),
            jar.attribute("Implementation-Vendor"),
            null);
      }
    }
  }

  private static URL url(PluginJar jar, String entry) {
    try {
      String path = new URI(null, null, "/" + entry, null).toASCIIString();
      return new URL("jar", "", -1, jar.origin().toUri() + "!" + path, new EntryHandler(jar));
    } catch (MalformedURLException | URISyntaxException e) {
      throw new IllegalArgumentException(entry + " is not a resource name", e);
    }
  }

  /** Opens the entry that a URL names, which may have been resolved against another entry's URL. */
  private static final class EntryHandler extends URLStreamHandler {
    private final PluginJar jar;

    EntryHandler(PluginJar jar) {
      this.jar = jar;
    }

    @Override
    protected URLConnection openConnection(URL url) {
      String entry =
          URI.create(url.getFile().substring(url.getFile().lastIndexOf("!/") + 1)).getPath();
      return new URLConnection(url) {
        @Override
        public void connect() {}

        @Override
        public InputStream getInputStream() throws IOException {
          return jar.stream(entry.substring(1));
        }
      };
    }
  }
}
