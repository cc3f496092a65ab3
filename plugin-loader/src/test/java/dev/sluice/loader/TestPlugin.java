package dev.sluice.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.loader.check.ApiVersion;
import dev.sluice.loader.check.Release;
import dev.sluice.spi.Connector;
import dev.sluice.spi.StatementScope;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compiles Java text into a real plugin jar. */
public final class TestPlugin {
  private static final Pattern PACKAGE = Pattern.compile("package ([\\w.]+);");
  private static final Pattern TYPE = Pattern.compile("(?:class|interface|record) (\\w+)");
  private static final String IMPORTS =
      Stream.of("", ".config", ".context", ".data", ".scan", ".table", ".type")
          .map(name -> "import dev.sluice.spi" + name + ".*; ")
          .collect(
              Collectors.joining(
                  "",
                  "",
                  "import java.io.*; import java.util.*; import dev.sluice.spi.scan.Scanner;"));

  private final List<String> sources = new ArrayList<>();
  private final List<String> hidden = new ArrayList<>();
  private final Map<String, byte[]> entries = new TreeMap<>();
  private List<Path> classPath = List.of(locationOf(Connector.class));
  private String stamp;
  private boolean compiled;

  /** A jar with no stamp and no provider. */
  public static TestPlugin library(String... sources) {
    TestPlugin library = new TestPlugin();
    library.sources.addAll(List.of(sources));
    return library;
  }

  /** A stamped jar whose provider is {@code acme.Provider}. */
  public static TestPlugin of(String... sources) {
    return library(sources)
        .stamped(Release.CURRENT.api().toString())
        .resource("META-INF/services/dev.sluice.spi.ConnectorProvider", "acme.Provider\n");
  }

  /**
   * A connector whose {@code schemas()} gives the value of an expression. It may use {@code
   * context}, and the {@code members} of the provider.
   */
  public static TestPlugin answering(String name, String expression, String members) {
    return of(
        """
        package acme;
        public class Provider implements ConnectorProvider {
          public String name() { return "%s"; }
          public Connector create(ConnectorContext context) throws IOException {
            opening(context);
            return new Connector() {
              public StatementScope begin(StatementContext statement) {
                return new StatementScope() {
                  public List<String> schemas() throws IOException { return List.of("" + (%s)); }
                  public List<String> tables(String schema) { return List.of(); }
                  public Optional<Table> table(TableName name) { return Optional.empty(); }
                };
              }
              public Split decodeSplit(byte[] bytes) { return null; }
              public Scanner open(Split split, ScanRequest request, ScanContext scan) { return null; }
              public void close() throws IOException { closing(context); }
            };
          }
          void opening(Object context) throws IOException {}
          void closing(Object context) throws IOException {}
          %s
        }
        """
            .formatted(name, expression, members));
  }

  public static TestPlugin answering(String name, String expression) {
    return answering(name, expression, "");
  }

  /** The template's connector, built without Maven. */
  public static TestPlugin template() throws IOException {
    TestPlugin plugin =
        of().resource(
                "META-INF/services/dev.sluice.spi.ConnectorProvider",
                "com.example.acme.ExampleProvider");
    for (String type :
        List.of("ExampleProvider", "ExampleConnector", "NumbersTable", "NumberRange")) {
      plugin.source(
          Files.readString(
              Path.of(
                  System.getProperty("sluice.root"),
                  "hosts/cli/src/main/resources/dev/sluice/cli/plugin/template/"
                      + type
                      + ".java.txt")));
    }
    return plugin;
  }

  /** What an {@link #answering} connector answers. */
  public static String answer(Lease lease) throws IOException {
    try (StatementScope scope = lease.connector().begin(null)) {
      return scope.schemas().get(0);
    }
  }

  public static String answer(Catalog catalog) throws IOException {
    try (Lease lease = catalog.lease()) {
      return answer(lease);
    }
  }

  public static Path locationOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** Null leaves the stamp out. */
  public TestPlugin stamped(String version) {
    stamp = version;
    return this;
  }

  public TestPlugin resource(String name, String text) {
    entries.put(name, text.getBytes(UTF_8));
    return this;
  }

  public TestPlugin source(String source) {
    sources.add(source);
    return this;
  }

  /** A class to compile against but leave out, such as an SPI type as another version has it. */
  public TestPlugin against(String source) {
    hidden.add(source);
    return this;
  }

  /** Replaces the class path, which starts as the SPI. */
  public TestPlugin classPath(Path... jars) {
    classPath = List.of(jars);
    return this;
  }

  public TestPlugin editing(String entry, UnaryOperator<byte[]> edit, Path scratch)
      throws IOException {
    compile(scratch);
    entries.put(entry, edit.apply(entries.get(entry)));
    return this;
  }

  /** Writes the jar, over the same file if there is one. */
  public Path writeTo(Path jar) throws IOException {
    compile(Files.createDirectories(jar.getParent()));
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Implementation-Version", "1.2.3");
    if (stamp != null) {
      manifest.getMainAttributes().putValue(ApiVersion.STAMP, stamp);
    }
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        out.putNextEntry(new JarEntry(entry.getKey()));
        out.write(entry.getValue());
      }
    }
    return jar;
  }

  /** Writes {@code directory/name/name.jar}, and gives its folder. */
  public Path install(Path directory, String name) throws IOException {
    return writeTo(directory.resolve(name).resolve(name + ".jar")).getParent();
  }

  private void compile(Path parent) throws IOException {
    if (compiled || sources.isEmpty()) {
      return;
    }
    compiled = true;
    Path work = Files.createTempDirectory(parent, ".build");
    Path classes = Files.createDirectory(work.resolve("classes"));
    List<String> arguments =
        new ArrayList<>(
            List.of("-proc:none", "-implicit:none", "-Xprefer:source", "-d", classes.toString()));
    arguments.addAll(
        List.of(
            "-cp",
            classPath.stream()
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator))));
    arguments.addAll(List.of("-sourcepath", work.resolve("hidden").toString()));
    for (String source : hidden) {
      write(work.resolve("hidden"), source);
    }
    for (String source : sources) {
      arguments.add(write(work.resolve("own"), source).toString());
    }
    StringWriter log = new StringWriter();
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(new PrintWriter(log), new PrintWriter(log), arguments.toArray(String[]::new));
    assertThat(status).as(log.toString()).isZero();
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        entries.put(
            classes.relativize(file).toString().replace(File.separatorChar, '/'),
            Files.readAllBytes(file));
      }
    }
  }

  private static Path write(Path root, String source) throws IOException {
    String packageName = PACKAGE.matcher(source).results().findFirst().orElseThrow().group(1);
    String type = TYPE.matcher(source).results().findFirst().orElseThrow().group(1);
    Path folder = Files.createDirectories(root.resolve(packageName.replace('.', '/')));
    return Files.writeString(
        folder.resolve(type + ".java"), PACKAGE.matcher(source).replaceFirst("$0 " + IMPORTS));
  }
}
