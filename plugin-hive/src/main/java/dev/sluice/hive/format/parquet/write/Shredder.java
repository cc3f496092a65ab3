package dev.sluice.hive.format.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.ArrayVector;
import dev.sluice.spi.data.MapVector;
import dev.sluice.spi.data.StructVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Splits a column, or a field in one, into its leaves, one depth at a time. */
final class Shredder {
  private final String name;
  private final int definition;
  private final int repetition;
  private final Shredder[] children;
  private final @Nullable ChunkWriter leaf;
  private @Nullable Vector values;

  /** Takes the writers of a top-level column's leaves from those of all columns. */
  Shredder(Column column, Iterator<ChunkWriter> leaves) {
    this(column.name(), column.type(), 1, 0, leaves);
  }

  private Shredder(
      String name, Type type, int definition, int repetition, Iterator<ChunkWriter> leaves) {
    this.name = name;
    this.definition = definition;
    this.repetition = repetition;
    int repeated = type.kind() == Type.Kind.STRUCT ? 0 : 1;
    children = new Shredder[type.fields().size()];
    for (int i = 0; i < children.length; i++) {
      int optional = type.kind() == Type.Kind.MAP && i == 0 ? 0 : 1;
      children[i] =
          new Shredder(
              name, type.child(i), definition + repeated + optional, repetition + repeated, leaves);
    }
    leaf = type.isNested() ? null : leaves.next();
  }

  /** Takes the vector whose rows are written next. */
  void use(Vector vector) {
    if (leaf != null) {
      leaf.use(vector);
      return;
    }
    values = vector.flatten();
    List<Vector> parts =
        values instanceof ArrayVector arrays
            ? List.of(arrays.elements())
            : values instanceof MapVector maps
                ? List.of(maps.keys(), maps.values())
                : ((StructVector) requireNonNull(values)).fields();
    for (int i = 0; i < children.length; i++) {
      children[i].use(parts.get(i));
    }
  }

  void write(Slots slots) throws IOException {
    if (leaf != null) {
      leaf.write(slots);
      return;
    }
    Slots below = withoutNulls(slots, requireNonNull(values));
    if (values instanceof ArrayVector arrays) {
      below = entries(below, arrays.starts(), arrays.ends());
    } else if (values instanceof MapVector maps) {
      below = entries(below, maps.starts(), maps.ends());
      checkKeys(below, maps.keys());
    }
    for (Shredder child : children) {
      child.write(below);
    }
  }

  private Slots withoutNulls(Slots slots, Vector vector) {
    int[] rows = slots.rows().clone();
    for (int slot = 0; slot < rows.length; slot++) {
      if (rows[slot] >= 0 && vector.isNull(rows[slot])) {
        rows[slot] = ~(definition - 1);
      }
    }
    return new Slots(rows, slots.repetitions());
  }

  /** A place for each entry of some collections, and one for each collection that has none. */
  private Slots entries(Slots collections, int[] starts, int[] ends) {
    int[] parents = collections.rows();
    long count =
        IntStream.of(parents)
            .mapToLong(row -> row < 0 ? 1 : Math.max(1, ends[row] - starts[row]))
            .sum();
    int[] rows = new int[Math.toIntExact(count)];
    int[] repetitions = new int[rows.length];
    Arrays.fill(repetitions, repetition + 1);
    for (int slot = 0, at = 0; slot < parents.length; slot++) {
      int row = parents[slot];
      repetitions[at] = collections.repetitions()[slot];
      if (row < 0 || starts[row] == ends[row]) {
        rows[at++] = row < 0 ? row : ~definition;
        continue;
      }
      for (int entry = starts[row]; entry < ends[row]; entry++) {
        rows[at++] = entry;
      }
    }
    return new Slots(rows, repetitions);
  }

  private void checkKeys(Slots entries, Vector keys) {
    for (int row : entries.rows()) {
      if (row >= 0 && keys.isNull(row)) {
        throw SluiceException.userError(
            "A map in column %s has a NULL key, which Parquet cannot store. Leave that entry out."
                .formatted(name));
      }
    }
  }
}
