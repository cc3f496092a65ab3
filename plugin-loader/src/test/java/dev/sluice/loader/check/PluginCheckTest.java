package dev.sluice.loader.check;

import static dev.sluice.loader.TestPlugin.answering;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.loader.Plugins;
import dev.sluice.loader.TestPlugin;
import dev.sluice.spi.Connector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginCheckTest {
  private static final ApiVersion V14 = new ApiVersion(14, 0);
  private static final String LATER_COUNTERS =
      "package dev.sluice.spi.context; public class Counters { public static String LATER; public static int later(long[] a, Span b) { return 0; } }";

  @TempDir Path directory;

  private List<String> problems(TestPlugin plugin) throws IOException {
    return problems(plugin.install(directory, "acme"), Release.CURRENT.api());
  }

  private static List<String> problems(Path plugin, ApiVersion host) {
    return PluginCheck.of(plugin, host).problems().stream().map(Problem::message).toList();
  }

  @Test
  void namesEachMissingClassMethodAndField() throws IOException {
    TestPlugin plugin =
        answering(
                "acme",
                "Counters.LATER + Counters.later(null, null) + new Counters()",
                "void unused(Cursor[] cursors) {}")
            .against(LATER_COUNTERS)
            .against("package dev.sluice.spi.scan; public interface Cursor {}");

    assertThat(problems(plugin))
        .containsExactly(
            "Missing: dev.sluice.spi.scan.Cursor, used by acme.Provider.",
            "Missing: new Counters(), used by acme.Provider$1$1.",
            "Missing: Counters.later(long[], Span), used by acme.Provider$1$1.",
            "Missing: Counters.LATER, used by acme.Provider$1$1.");
  }

  @Test
  void namesAbstractMethodsThatAClassOrLambdaLacks() throws IOException {
    TestPlugin plugin =
        answering("acme", "1")
            .source(
                """
                package acme;
                abstract class Base implements Table {
                  public TableDefinition definition() { return null; }
                  static class Concrete extends Base {}
                  static Table lambda = () -> null;
                }
                """)
            .against(
                "package dev.sluice.spi.table; public interface Table { TableDefinition definition(); }");

    assertThat(problems(plugin))
        .containsExactly(
            "A lambda in acme.Base does not implement Table.scan(ScanRequest, ScanContext).",
            "acme.Base$Concrete does not implement Table.scan(ScanRequest, ScanContext).");
  }

  @Test
  void followsALibraryThatUsesTheSpi() throws IOException {
    Path library =
        TestPlugin.library(
                "package lib; public class Front { public static Span open() { Back.run(); return null; } }",
                "package lib; class Back { static void run() { Counters.later(null, null); } }")
            .against(LATER_COUNTERS)
            .writeTo(directory.resolve("acme/lib.jar"));

    assertThat(
            problems(
                answering("acme", "lib.Front.open()")
                    .classPath(TestPlugin.locationOf(Connector.class), library)))
        .containsExactly("Missing: Counters.later(long[], Span), used by lib.Back.");
  }

  @Test
  void aLibrarysAbsentOptionalDependencyIsNoProblem() throws IOException {
    TestPlugin plugin =
        answering("acme", "1")
            .source(
                "package acme; class Bridge extends other.Base implements Split { void run() { inherited(); } }")
            .against(
                "package other; public class Base { public byte[] encode() { return null; } protected void inherited() {} }");

    assertThat(problems(plugin)).isEmpty();
  }

  @Test
  void namesAClassFileThatIsTooNewOrDamaged() throws IOException {
    UnaryOperator<byte[]> java99 =
        bytes -> ByteBuffer.wrap(bytes).putShort(6, (short) (99 + 44)).array();
    TestPlugin plugin = answering("acme", "1").editing("acme/Provider$1.class", java99, directory);
    assertThat(problems(plugin))
        .containsExactly(
            "acme.Provider$1 in acme.jar needs Java 99; this is Java "
                + Runtime.version().feature()
                + ".");

    plugin.editing("acme/Provider$1.class", bytes -> new byte[3], directory);
    assertThat(problems(plugin)).singleElement().asString().contains("acme.jar", "is damaged");
  }

  @Test
  void tellsWhetherAPluginWouldRunOnAnOlderHost() throws IOException {
    TestPlugin overriding =
        answering("acme", "1")
            .source(
                "package acme; abstract class Hinted implements Scan { public SplitSource splits(int hint) { return null; } }");
    TestPlugin calling =
        answering("acme", "1")
            .source(
                "package acme; abstract class Calling implements Scan { Object run() throws IOException { return splits(3); } }");

    assertThat(problems(overriding.stamped("14.0").install(directory, "a"), V14)).isEmpty();
    assertThat(problems(calling.stamped("15.0").install(directory, "b"), Release.CURRENT.api()))
        .isEmpty();
    assertThat(problems(directory.resolve("b"), V14))
        .containsExactly(
            "It needs API 15.0; the host has 14.0.",
            "Missing: Calling.splits(int), used by acme.Calling.");
  }

  @Test
  void theLoaderGivesTheSameVerdictAndRunsNoCode() throws IOException {
    Path marker = directory.resolve("ran");
    Path folder =
        answering(
                "acme", "Counters.LATER", "static { new File(\"%s\").mkdir(); }".formatted(marker))
            .against(LATER_COUNTERS)
            .install(directory, "acme");

    try (Plugins plugins = Plugins.in(directory)) {
      assertThat(plugins.list().get(0).refusal().orElseThrow())
          .contains("Missing: Counters.LATER")
          .isEqualTo(String.join(" ", PluginCheck.of(folder, Release.CURRENT.api()).reasons()));
    }
    assertThat(marker).doesNotExist();
  }
}
