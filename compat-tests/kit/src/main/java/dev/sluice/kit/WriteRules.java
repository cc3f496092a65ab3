package dev.sluice.kit;

import dev.sluice.spi.Connector;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.table.Storage;
import dev.sluice.spi.table.Table;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.write.Write;
import dev.sluice.spi.write.Writer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules on writes. Each compares the table with what it held just before. */
record WriteRules(Fixture sample, Set<Ability> abilities) {
  private interface Beginning {
    Write begin(Statement statement) throws IOException;
  }

  void abortedWrite() throws IOException {
    if (abilities.contains(Ability.INSERT)) {
      abort("an insert", statement -> statement.table(sample.name()).beginInsert(), newRows());
    }
    if (abilities.contains(Ability.CREATE_AS)) {
      TableDefinition copy = copyNamed("conformance_aborted");
      abort("a CREATE TABLE AS", statement -> statement.scope().beginCreate(copy), sample.rows());
      Rule.ABORTED_WRITE.require(
          !exists(copy.name()), "the table of an aborted CREATE TABLE AS exists");
    }
    if (abilities.contains(Ability.DELETE)) {
      List<List<@Nullable Object>> before = current();
      try (Statement statement = sample.begin()) {
        List<Column> rowId = List.of(statement.table(sample.name()).rowId());
        List<List<@Nullable Object>> ids =
            statement.plan(ScanRequest.of(sample.name(), rowId, List.of())).rows();
        Write write = statement.table(sample.name()).beginDelete();
        byte[] unused = statement.stage(write, rowId, ids);
        write.abort();
      }
      Bag.requireSame(Rule.ABORTED_WRITE, "after an aborted delete", before, current());
    }
  }

  void committedWrite() throws IOException {
    if (abilities.contains(Ability.INSERT)) {
      List<List<@Nullable Object>> expected = new ArrayList<>(current());
      expected.addAll(commit(statement -> statement.table(sample.name()).beginInsert(), newRows()));
      Bag.requireSame(Rule.COMMITTED_WRITE, "after an insert", expected, current());
    }
    if (abilities.contains(Ability.CREATE_AS)) {
      TableDefinition copy = copyNamed("conformance_created");
      List<List<@Nullable Object>> expected =
          commit(statement -> statement.scope().beginCreate(copy), sample.rows());
      try (Statement statement = sample.begin()) {
        List<Column> columns = statement.table(copy.name()).definition().columns();
        Bag.requireSame(
            Rule.COMMITTED_WRITE,
            "after a CREATE TABLE AS",
            expected,
            statement.plan(ScanRequest.of(copy.name(), columns, List.of())).rows());
      }
      try (Statement statement = sample.begin()) {
        statement.scope().dropTable(copy.name());
      }
      Rule.COMMITTED_WRITE.require(!exists(copy.name()), "a dropped table still exists");
    }
    if (abilities.contains(Ability.UPDATE)) {
      change(/* update= */ true);
    }
    if (abilities.contains(Ability.DELETE)) {
      change(/* update= */ false);
    }
  }

  void undeclaredWritesAreRefused() throws IOException {
    requireRefused(Ability.INSERT, statement -> statement.table(sample.name()).beginInsert());
    requireRefused(Ability.DELETE, statement -> statement.table(sample.name()).beginDelete());
    requireRefused(Ability.UPDATE, statement -> statement.table(sample.name()).beginUpdate());
    requireRefused(
        Ability.CREATE_AS,
        statement -> statement.scope().beginCreate(copyNamed("conformance_refused")));
  }

  /** Aborts a write with one finished writer, and one that was closed half way. */
  private void abort(String what, Beginning beginning, List<List<@Nullable Object>> rows)
      throws IOException {
    List<List<@Nullable Object>> before = current();
    Set<Path> filesBefore = files();
    try (Statement statement = sample.begin()) {
      Write write = beginning.begin(statement);
      byte[] unused = statement.stage(write, sample.columns(), rows);
      try (Writer unfinished = statement.openWriter(sample.connector(), write)) {
        unfinished.append(Bag.batch(sample.columns(), rows));
      }
      Bag.requireSame(Rule.ABORTED_WRITE, "while " + what + " is staged", before, current());
      write.abort();
    }
    Bag.requireSame(Rule.ABORTED_WRITE, "after " + what + " was aborted", before, current());
    Set<Path> left = files();
    left.removeAll(filesBefore);
    Rule.ABORTED_WRITE.require(left.isEmpty(), what + " that was aborted left the files " + left);
  }

  /**
   * Stages the rows in thirds, and commits two as if the third's task was lost. Gives those rows.
   */
  private List<List<@Nullable Object>> commit(
      Beginning beginning, List<List<@Nullable Object>> rows) throws IOException {
    int third = rows.size() / 3;
    try (Statement statement = sample.begin();
        Connector second = sample.subject().open()) {
      Write write = beginning.begin(statement);
      Rule.COMMITTED_WRITE.require(
          !sample.subject().leaksSecret(write.handle()), "the handle holds a secret property");
      List<byte[]> fragments = new ArrayList<>();
      fragments.add(statement.stage(write, sample.columns(), rows.subList(0, third)));
      try (Writer remote = statement.openWriter(second, write)) {
        remote.append(Bag.batch(sample.columns(), rows.subList(third, 2 * third)));
        fragments.add(remote.finish());
      }
      byte[] unused =
          statement.stage(write, sample.columns(), rows.subList(2 * third, rows.size()));
      write.commit(fragments);
    }
    return rows.subList(0, 2 * third);
  }

  /** Deletes every third row, or gives it the last column of the row before. */
  private void change(boolean update) throws IOException {
    int width = sample.columns().size();
    List<List<@Nullable Object>> expected = new ArrayList<>();
    try (Statement statement = sample.begin()) {
      Table table = statement.table(sample.name());
      List<Column> columns = new ArrayList<>(sample.columns());
      columns.add(table.rowId());
      List<List<@Nullable Object>> rows =
          statement.plan(ScanRequest.of(sample.name(), columns, List.of())).rows();
      List<List<@Nullable Object>> changes = new ArrayList<>();
      for (int i = 0; i < rows.size(); i++) {
        List<@Nullable Object> row = new ArrayList<>(rows.get(i));
        if (i % 3 == 1) {
          // A table of one column keeps its value, which may be its key.
          row.set(width - 1, rows.get(width == 1 ? i : i - 1).get(width - 1));
          changes.add(update ? row : row.subList(width, width + 1));
        }
        if (update || i % 3 != 1) {
          expected.add(row.subList(0, width));
        }
      }
      Write write = update ? table.beginUpdate() : table.beginDelete();
      write.commit(
          List.of(statement.stage(write, update ? columns : List.of(table.rowId()), changes)));
    }
    Bag.requireSame(
        Rule.COMMITTED_WRITE, update ? "after an update" : "after a delete", expected, current());
  }

  private void requireRefused(Ability ability, Beginning beginning) throws IOException {
    if (abilities.contains(ability)) {
      return;
    }
    try (Statement statement = sample.begin()) {
      beginning.begin(statement).abort();
      throw Rule.DECLARATIONS.broken(
          "the connector accepts " + ability + ", so declare it and have it tested");
    } catch (SluiceException e) {
      Rule.DECLARATIONS.require(
          e.kind() == SluiceException.Kind.UNSUPPORTED,
          ability + " is refused as " + e.kind() + ": " + e.getMessage());
    }
  }

  private List<List<@Nullable Object>> newRows() {
    Rule.DECLARATIONS.require(
        sample.rowsToInsert().size() >= 3,
        "INSERT needs a sample table with three or more rowsToInsert");
    return sample.rowsToInsert();
  }

  /** The sample's definition under another name, and in a place of its own. */
  private TableDefinition copyNamed(String table) {
    TableDefinition copy =
        sample
            .definition()
            .withName(new TableName(sample.name().schema(), table))
            .withProperties(Map.of());
    return copy.storage()
        .map(
            kept ->
                new Storage(
                    false, kept.format(), Optional.empty(), kept.serde(), kept.serdeProperties()))
        .map(copy::withStorage)
        .orElse(copy);
  }

  private boolean exists(TableName name) throws IOException {
    try (Statement statement = sample.begin()) {
      return statement.scope().table(name).isPresent()
          || statement.scope().tables(name.schema()).contains(name.table());
    }
  }

  private List<List<@Nullable Object>> current() throws IOException {
    return sample.read(sample.everything());
  }

  /** Empty files are left out, since a lock file stays behind by design. */
  private Set<Path> files() throws IOException {
    try (Stream<Path> all =
        Files.find(
            sample.subject().directory(),
            Integer.MAX_VALUE,
            (path, file) -> file.isRegularFile() && file.size() > 0)) {
      return all.collect(Collectors.toCollection(TreeSet::new));
    }
  }
}
