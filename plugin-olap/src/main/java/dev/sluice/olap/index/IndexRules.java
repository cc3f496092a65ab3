package dev.sluice.olap.index;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Which indexes a table may have. */
public final class IndexRules {
  private IndexRules() {}

  /**
   * Checks the indexes of a definition.
   *
   * @throws SluiceException saying what to change
   */
  public static void check(TableDefinition table) {
    List<Index> earlier = new ArrayList<>();
    for (Index index : table.indexes()) {
      checkColumn(index, column(table, index));
      for (Index other : earlier) {
        if (other.name().equalsIgnoreCase(index.name())) {
          throw new SluiceException(
              SluiceException.Kind.ALREADY_EXISTS,
              "Table "
                  + table.name()
                  + " has an index named "
                  + index.name()
                  + " already. Choose another name.");
        } else if (other.kind() == index.kind()
            && other.column().equalsIgnoreCase(index.column())) {
          throw refusal(
              index,
              "column "
                  + index.column()
                  + " has the "
                  + index.kind()
                  + " index "
                  + other.name()
                  + " already. Drop that one first.");
        }
      }
      earlier.add(index);
    }
  }

  static Column column(TableDefinition table, Index index) {
    return table
        .column(index.column())
        .orElseThrow(
            () ->
                refusal(
                    index,
                    "table "
                        + table.name()
                        + " has no column "
                        + index.column()
                        + ". Name one of "
                        + table.columns().stream()
                            .map(Column::name)
                            .collect(Collectors.joining(", "))
                        + "."));
  }

  private static void checkColumn(Index index, Column column) {
    Type type = column.type();
    if (type.isNested()
        || type.kind() == Type.Kind.BITMAP
        || type.kind() == Type.Kind.UNSUPPORTED) {
      throw refusal(
          index,
          "column "
              + column.name()
              + " is "
              + type
              + ", which cannot be indexed. Index a string, number, boolean, date or time column.");
    } else if (index.parser().isPresent() && index.kind() != Index.Kind.INVERTED) {
      throw refusal(
          index,
          "only an inverted index has a parser. Write USING INVERTED, or leave the parser out.");
    } else if (index.parser().isPresent() && !type.isString()) {
      throw refusal(
          index,
          "a parser splits text, and column "
              + column.name()
              + " is "
              + type
              + ". Leave the parser out, and the index serves comparisons.");
    }
  }

  private static SluiceException refusal(Index index, String reason) {
    return SluiceException.userError("Cannot create index " + index.name() + ": " + reason);
  }
}
