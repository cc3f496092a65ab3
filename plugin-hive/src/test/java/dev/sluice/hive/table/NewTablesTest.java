package dev.sluice.hive.table;

import static dev.sluice.hive.Failures.assertFails;
import static dev.sluice.hive.TestCatalog.filesIn;
import static dev.sluice.hive.TestCatalog.row;
import static dev.sluice.hive.TestCatalog.storage;
import static dev.sluice.hive.TestCatalog.write;
import static dev.sluice.spi.SluiceException.Kind.UNSUPPORTED;
import static dev.sluice.spi.SluiceException.Kind.USER_ERROR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.hive.TestCatalog;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NewTablesTest {
  @TempDir private Path base;
  private TestCatalog catalog;

  @BeforeEach
  void open() throws IOException {
    catalog = TestCatalog.in(base);
  }

  @AfterEach
  void close() throws IOException {
    catalog.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"..", "../up", "a/b", ".metastore", "", "nul\0", "a\\b"})
  void nameCannotLeaveItsDirectory(String name) throws IOException {
    List<String> before = filesIn(base);
    assertFails(() -> catalog.create(catalog.define(name, "id int")), USER_ERROR, "cannot name");
    assertFails(() -> catalog.run(scope -> scope.createSchema(name)), USER_ERROR, "cannot name");
    assertThat(catalog.exists(name)).isFalse();
    assertThat(filesIn(base)).isEqualTo(before);
  }

  @Test
  void overlongNameIsRefusedAndNotFound() throws IOException {
    String name = "n".repeat(300);
    assertFails(() -> catalog.create(catalog.define(name, "id int")), USER_ERROR, "128");
    assertThat(catalog.exists(name)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"größe", "my table", "a.b", "_x", "100%"})
  void unusualNameIsJustAName(String name) throws IOException {
    catalog.create(catalog.define(name, "id int"));
    catalog.insert(name, List.of(row(1)));
    assertThat(catalog.rows(name)).containsExactly("1");
    catalog.run(scope -> assertThat(scope.tables(catalog.schema())).containsExactly(name));
  }

  @Test
  void managedTableNeverAdoptsFiles() throws IOException {
    Path stray = write(catalog.directory("t").resolve("old"), "1\n");
    assertFails(() -> catalog.create(catalog.define("t", "id int")), USER_ERROR, "not empty");
    assertThat(stray).exists();
  }

  @Test
  void whatHiveLacksIsRefused() throws IOException {
    TableDefinition plain = catalog.define("t", "id int");
    assertFails(
        () -> catalog.create(plain.withKey(new Key(List.of("id"), true))), UNSUPPORTED, "keys");
    assertFails(
        () -> catalog.create(plain.withColumns(List.of(new Column("id", Type.INT, false)))),
        UNSUPPORTED,
        "NOT NULL");
    assertFails(() -> catalog.create(catalog.define("t", "b bitmap")), UNSUPPORTED, "BITMAP");
    assertFails(
        () -> catalog.create(plain.withStorage(storage("AVRO", null))), UNSUPPORTED, "AVRO");
    assertFails(() -> catalog.create(catalog.define("t", "a int, A int")), USER_ERROR, "twice");
    assertFails(
        () -> catalog.create(catalog.define("t", "id int, a array<int>", "a")),
        USER_ERROR,
        "scalar");
    Path file = write(base.resolve("one.csv"), "1\n");
    assertFails(() -> catalog.external("t", file, "id int"), USER_ERROR, "is a file");
    assertFails(() -> catalog.external("t", base.resolve("x"), ""), USER_ERROR, "List its columns");
    assertThat(catalog.exists("t")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "ORC"})
  void columnsComeFromFilesOfEveryAge(String format) throws IOException {
    Path data = base.resolve("data");
    catalog.create(catalog.define("a", "id int").withStorage(storage(format, data.resolve("p=1"))));
    catalog.insert("a", List.of(row(1)));
    catalog.create(
        catalog
            .define("b", "id bigint, name string")
            .withStorage(storage(format, data.resolve("p=2"))));
    catalog.insert("b", List.of(row(1L << 40, "new")));

    catalog.create(catalog.define("t", "p int", "p").withStorage(storage(format, data)));
    catalog.repair("t");
    assertThat(catalog.rows("t")).containsExactlyInAnyOrder("1|NULL|1", "1099511627776|new|2");
  }
}
