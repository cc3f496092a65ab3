package dev.sluice.surface;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
  private static final String RECORD_COMMAND =
      "mvn -pl spi-api-surface -am -DskipTests -Dapi=record package";

  static Checkout recorded;
  Checkout checkout;

  @BeforeAll
  static void recordBothVersions(@TempDir Path root) throws IOException {
    recorded = new Checkout(root);
    recorded.gate().record();
    recorded.gate().freeze();
  }

  @BeforeEach
  void checkOutTheFrozenRecords(@TempDir Path root) throws IOException {
    checkout = new Checkout(root);
    for (String file :
        List.of(
            Gate.RECORDS + "/1.0.api",
            Gate.RECORDS + "/2.0.api",
            Gate.RECORDS + "/frozen.sha256",
            Gate.PAGE,
            Gate.ADDITIONS)) {
      checkout.write(file, recorded.read(file));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          default long size() { return 0; } | ''                                | Api.size(): method removed
          default long size() { return 0; } | long size();                      | Api.size(): method now abstract
          long size()                       | int size()                        | Api.size(): method return type changed
          names(int count)                  | names(long count)                 | Api.names(int): method removed
          List<String> names                | List<Long> names                  | Api.names(int): type arguments changed
          long size()                       | long size() throws Exception      | Api.size(): method now throws checked exception
          // interface                      | void more();                      | Api.more(): new abstract method
          // class                          | public abstract void more();      | Api.Base.more(): new abstract method
          LIMIT = 10                        | LIMIT = 11                        | Api.LIMIT: constant changed
          ONE, TWO                          | ONE                               | Api.Kind.TWO: field removed
          int value)                        | long value)                       | new Api.Pair(String, int): constructor removed
          public <T> T open                 | <T> T open                        | Api.Base.open(Class): method less accessible
          interface Hook {}                 | ''                                | Api.Hook: type removed
          interface Hook {}                 | interface Hook extends Runnable {} | Api.Hook: interface added
          interface Hook {}                 | sealed interface Hook { record A() implements Hook {} } | Api.Hook: now sealed
          """)
  void aBreakCallsForANewMajorVersion(String from, String to, String named) throws IOException {
    checkout.editCode(from, to);

    assertThatThrownBy(checkout.gate()::check)
        .hasMessageContainingAll(
            named,
            "(a break)",
            "sluice.api.version and sluice.api.oldest both become 3.0",
            RECORD_COMMAND);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          // interface | default void more() {}       | Api.more(): new default method | 2.1 demo/Api more ()V
          // interface | static void more() {}        | Api.more(): new method         | 2.1 demo/Api more ()V
          // interface | interface More { void a(); } | Api.More: new type             | 2.1 demo/Api$More
          // record    | public Pair() { this(""); }  | new Api.Pair(): new            | 2.1 demo/Api$Pair <init> ()V
          int value) { | int value, int n) { public Pair(String k, int v) { this(k, v, 0); } | Api.Pair.n(): new method | 2.1 demo/Api$Pair n ()I
          ONE, TWO     | ONE, TWO, THREE              | Api.Kind.THREE: new field      | 2.1 demo/Api$Kind THREE Ldemo/Api$Kind;
          """)
  void anAdditionFailsUntilItIsRecordedUnderAHigherVersion(
      String from, String to, String named, String listed) throws IOException {
    checkout.editCode(from, to);

    Gate gate = checkout.gate();
    assertThatThrownBy(gate::check)
        .hasMessageContainingAll(
            named + " (an addition)", "sluice.api.version becomes 2.1", RECORD_COMMAND);
    assertThatThrownBy(gate::record).hasMessageContaining("API 2.0 is frozen");
    checkout.version = "2.1";
    assertThatThrownBy(checkout.gate()::check)
        .hasMessageContainingAll("API 2.1 has no record", RECORD_COMMAND);
    checkout.gate().record();
    assertThat(checkout.read(Gate.ADDITIONS).lines()).contains(listed);
  }

  @Test
  void harmlessChangesPass() throws IOException {
    checkout.editCode("return 0;", "return helper();");
    checkout.editCode("int count", "int renamed");
    checkout.editCode(
        "// interface",
        "private long helper() { return java.util.stream.Stream.of(1).map(n -> n).count(); }");
    checkout.editCode("// record", "@Override public String toString() { return key; }");
    checkout.editCode(
        "// class",
        "int hidden; void hidden() {} private static class Inner { public static class Deep {} }");
    checkout.editCode("public <T> T open", "/** Better words. */ public synchronized <T> T open");
    checkout.edit(Gate.RECORDS + "/2.0.api", "\n", "\r\n");

    assertThatCode(checkout.gate()::check).doesNotThrowAnyException();
  }

  @Test
  void changingAFrozenRecordAlongWithTheCodeFails() throws IOException {
    checkout.editCode("default long size() { return 0; }", "");
    checkout.edit(Gate.RECORDS + "/1.0.api", "  default long size();\n", "");
    checkout.edit(Gate.RECORDS + "/2.0.api", "  default long size();\n", "");

    Gate gate = checkout.gate();
    assertThatThrownBy(gate::check).hasMessageContainingAll("1.0.api has changed", "frozen");
    assertThatThrownBy(gate::record).hasMessageContaining("frozen");
    assertThatThrownBy(gate::freeze).hasMessageContaining("frozen");
    checkout.write(Gate.RECORDS + "/frozen.sha256", "");
    assertThatCode(checkout.gate()::check)
        .as("the freeze alone stood in the way")
        .doesNotThrowAnyException();
  }

  @Test
  void aBreakIsAcceptedOnlyWithANewMajorAndAHigherOldestVersion() throws IOException {
    checkout.editCode("// interface", "void more();");

    checkout.version = "2.1";
    assertThatThrownBy(checkout.gate()::record)
        .hasMessageContainingAll("API 2.1 breaks plugins of 2.0", "Api.more()", "become 3.0");
    Files.delete(checkout.root.resolve(Gate.RECORDS + "/2.1.api"));
    checkout.version = "3.0";
    assertThatThrownBy(checkout.gate()::record)
        .hasMessageContainingAll("API 3.0 breaks plugins of 2.0", "sluice.api.oldest");
    checkout.oldest = "3.0";
    checkout.gate().record();
    assertThat(checkout.read(Gate.PAGE))
        .isEqualTo(
            """
            Before.
            <!-- differences -->
            | Version | Member | Change | Older plugins |
            | --- | --- | --- | --- |
            | 3.0 | `Api.more()` | new abstract method | must be rebuilt |
            | 2.0 | `Api.hint(int)` | new default method | run unchanged |
            <!-- /differences -->
            After.
            """);
  }

  @Test
  void untilTheFreezeOneCommandRegeneratesBothRecords() throws IOException {
    checkout.write(Gate.RECORDS + "/frozen.sha256", "");
    checkout.editCode("long size()", "long rows()");
    assertThatThrownBy(checkout.gate()::check)
        .hasMessageContainingAll(
            "Api.size()", "Api.rows()", "3.0", "is not frozen", RECORD_COMMAND);

    checkout.gate().record();
    assertThat(checkout.read(Gate.RECORDS + "/1.0.api"))
        .contains("rows()")
        .doesNotContain("size()", "hint(");
    assertThat(checkout.read(Gate.RECORDS + "/2.0.api")).contains("rows()", "hint(");
  }

  @Test
  void aStaleTableOfDifferencesFails() throws IOException {
    checkout.edit(Gate.PAGE, "Api.hint(int)", "Api.other(int)");

    assertThatThrownBy(checkout.gate()::check)
        .hasMessageContainingAll("compatibility.md", RECORD_COMMAND);
  }
}
