package dev.sluice.surface;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

/** A small checkout with an API of its own, which a test edits and builds. */
final class Checkout {
  private static final String API =
      """
      package demo;
      import java.util.List;
      public interface Api {
        int LIMIT = 10;
        List<String> names(int count) throws java.io.IOException;
        default long size() { return 0; }
        /** @since 2.0 */
        default void hint(int rows) {}
        // interface
        record Pair(String key, int value) {
          public Pair(String key) { this(key, 0); }
          // record
        }
        enum Kind { ONE, TWO }
        sealed interface Shape permits Box {}
        record Box<T extends Comparable<T>>(T[] items) implements Shape {}
        abstract class Base {
          public static final List<String> NONE = List.of();
          protected Base(String... parts) {}
          public abstract int abs();
          public <T> T open(Class<? extends T> type) { return null; }
          // class
        }
        interface Hook {}
      }
      """;

  final Path root;
  String version = "2.0";
  String oldest = "1.0";

  Checkout(Path root) throws IOException {
    this.root = root;
    write(Gate.SOURCES + "/demo/Api.java", API);
    write(Gate.RECORDS + "/frozen.sha256", "");
    write(Gate.PAGE, "Before.\n<!-- differences -->\n<!-- /differences -->\nAfter.\n");
    write(Gate.ADDITIONS, "");
  }

  void editCode(String from, String to) throws IOException {
    edit(Gate.SOURCES + "/demo/Api.java", from, to);
  }

  void edit(String file, String from, String to) throws IOException {
    assertThat(read(file)).contains(from);
    write(file, read(file).replace(from, to));
  }

  String read(String file) throws IOException {
    return Files.readString(root.resolve(file));
  }

  /** Builds the code as it is now, and gives the gate on it. */
  Gate gate() throws IOException {
    Path classes = Files.createTempDirectory(root, "classes");
    Path jar = classes.resolveSibling(classes.getFileName() + ".jar");
    run(
        "javac",
        "-proc:none",
        "-d",
        classes.toString(),
        root.resolve(Gate.SOURCES + "/demo/Api.java").toString());
    run("jar", "cf", jar.toString(), "-C", classes.toString(), ".");
    return new Gate(root, Files.readAllBytes(jar), Version.parse(version), Version.parse(oldest));
  }

  void write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text);
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
