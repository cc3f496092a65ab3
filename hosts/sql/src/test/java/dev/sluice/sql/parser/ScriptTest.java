package dev.sluice.sql.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  private static final String TEXT =
      "\uFEFF-- a; b\r\nSELECT ';', `;` /* ; */;;\r\n\r\n"
          + "  CREATE TABLE t TBLPROPERTIES ('a' = '\\';');SELECT '\\';\u00a0SELECT 3 -- end";

  /** Gives a few characters at a time, as a pipe may. */
  private static Reader trickle(String text, int size) {
    return new StringReader(text) {
      @Override
      public int read(char[] buffer, int from, int length) throws IOException {
        return super.read(buffer, from, Math.min(length, size));
      }
    };
  }

  private static List<Script.Entry> entries(Reader source) throws IOException {
    Script script = new Script(source);
    List<Script.Entry> all = new ArrayList<>();
    for (Optional<Script.Entry> next = script.next(); next.isPresent(); next = script.next()) {
      all.add(next.get());
    }
    return all;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 1000})
  void cutsAtSemicolonsOutsideQuotesAndComments(int size) throws IOException {
    assertThat(entries(trickle(TEXT, size)))
        .extracting(entry -> entry.line() + ":" + entry.column() + " " + entry.sql())
        .containsExactly(
            "2:1 SELECT ';', `;` /* ; */",
            "4:3 CREATE TABLE t TBLPROPERTIES ('a' = '\\';')",
            "4:46 SELECT '\\'",
            "4:58 SELECT 3 -- end");
  }

  @Test
  void givesAStatementWithoutWaitingForTheNext() throws IOException {
    Reader pipe =
        new StringReader("SELECT 1;\n") {
          @Override
          public int read(char[] buffer, int from, int length) throws IOException {
            int count = super.read(buffer, from, length);
            assertThat(count).as("a read that would block").isPositive();
            return count;
          }
        };
    assertThat(new Script(pipe).next().orElseThrow().sql()).isEqualTo("SELECT 1");
  }

  @Test
  void endlessStatementIsRefused() {
    Reader endless =
        new StringReader("") {
          @Override
          public int read(char[] buffer, int from, int length) {
            Arrays.fill(buffer, from, from + length, 'x');
            return length;
          }
        };
    assertThatThrownBy(() -> entries(endless)).hasMessageContaining("too long");
  }

  @Test
  void placesCountFromTheScriptsStart() throws IOException {
    Script.Entry second = entries(new StringReader("USE a;\n\nUSE b; SHOW x")).get(2);
    assertThatThrownBy(() -> CommandParser.parse(second.sql()))
        .satisfies(e -> assertThat(second.relocate(e.getMessage())).contains("line 3, column 13:"));
  }
}
