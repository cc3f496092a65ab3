package dev.sluice.sql.engine;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.table.TableName;
import java.util.List;
import java.util.Optional;

/** The catalog and schema against which short names resolve. */
public record Namespace(Optional<String> catalog, Optional<String> schema) {
  /** A schema's full name. */
  public record Schema(String catalog, String name) {
    @Override
    public String toString() {
      return catalog + "." + name;
    }
  }

  /** Completes a catalog's name of no part or one. */
  public String resolveCatalog(List<String> parts) {
    return parts.isEmpty() ? catalog.orElseThrow(() -> unset("catalog")) : parts.get(0);
  }

  /** Completes a schema's name of up to two parts. */
  public Schema resolveSchema(List<String> parts) {
    if (parts.isEmpty()) {
      String current = schema.orElseThrow(() -> unset("schema"));
      return new Schema(resolveCatalog(parts), current);
    }
    int last = parts.size() - 1;
    return new Schema(resolveCatalog(parts.subList(0, last)), parts.get(last));
  }

  /** Completes a table's name of one to three parts. */
  public QualifiedName resolveTable(List<String> parts) {
    int last = parts.size() - 1;
    if (last > 2 || (last == 0 && schema.isEmpty()) || (last == 1 && catalog.isEmpty())) {
      throw new SluiceException(
          SluiceException.Kind.NOT_FOUND,
          "Table "
              + String.join(".", parts)
              + " was not found: "
              + (last > 2 ? "its name has too many parts" : "no schema is in use")
              + ". Write catalog.schema.table, or run USE catalog.schema first.");
    }
    Schema owner = resolveSchema(parts.subList(0, last));
    return new QualifiedName(owner.catalog(), new TableName(owner.name(), parts.get(last)));
  }

  private static SluiceException unset(String what) {
    return SluiceException.userError(
        "No " + what + " is in use. Give the name in full, or run USE catalog.schema first.");
  }
}
