package dev.sluice.sql.parser;

import dev.sluice.spi.table.TableChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads what follows ALTER. */
final class AlterTableParser {
  private final Cursor in;
  private final DefinitionParts parts;

  AlterTableParser(Cursor in) {
    this.in = in;
    this.parts = new DefinitionParts(in);
  }

  Command parse() {
    in.expect("TABLE");
    List<String> table = in.tableName();
    if (in.accept("ADD")) {
      return add(table);
    } else if (in.accept("DROP")) {
      return drop(table);
    } else if (in.accept("COMPACT")) {
      return new Command.Call(table, "compact");
    } else if (in.accept("COOL", "DOWN")) {
      return new Command.Call(table, "cool_down");
    }
    throw in.unexpected();
  }

  private Command add(List<String> table) {
    boolean lenient = acceptIfNotExists();
    if (in.accept("INDEX")) {
      lenient |= acceptIfNotExists();
      return new Command.Alter(table, List.of(new TableChange.AddIndex(parts.index())), lenient);
    }
    in.expect("PARTITION");
    lenient |= acceptIfNotExists();
    if (!in.at("(")) {
      return new Command.Alter(
          table, List.of(new TableChange.AddRangePartition(parts.range())), lenient);
    }
    List<TableChange> changes = new ArrayList<>();
    do {
      Map<String, String> values =
          in.pairs(() -> in.name("a column's name").toLowerCase(Locale.ROOT));
      Optional<String> location =
          in.accept("LOCATION") ? Optional.of(in.text("a path or URI")) : Optional.empty();
      changes.add(new TableChange.AddValuePartition(values, location));
    } while (in.accept("PARTITION"));
    return new Command.Alter(table, changes, lenient);
  }

  private Command drop(List<String> table) {
    boolean index = in.accept("INDEX");
    if (!index) {
      in.expect("PARTITION");
    }
    boolean lenient = in.tolerate("IF", "EXISTS");
    TableChange change =
        index
            ? new TableChange.DropIndex(in.name("an index's name").toLowerCase(Locale.ROOT))
            : new TableChange.DropPartition(partitionName());
    return new Command.Alter(table, List.of(change), lenient);
  }

  private String partitionName() {
    return in.peek().kind() == Token.Kind.STRING
        ? in.text("a partition's name")
        : in.name("a partition's name, as SHOW PARTITIONS gives it");
  }

  private boolean acceptIfNotExists() {
    return in.tolerate("IF", "NOT", "EXISTS");
  }
}
