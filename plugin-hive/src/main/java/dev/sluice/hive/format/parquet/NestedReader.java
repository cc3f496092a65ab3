package dev.sluice.hive.format.parquet;

import static dev.sluice.hive.format.parquet.LeafLevels.atLeast;
import static java.util.Objects.requireNonNull;

import dev.sluice.hive.format.parquet.schema.Binding;
import dev.sluice.hive.format.parquet.schema.FileColumn;
import dev.sluice.hive.format.read.BadFile;
import dev.sluice.spi.data.ArrayVector;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.MapVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.StructVector;
import dev.sluice.spi.data.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column of arrays, maps or structs.
 *
 * <p>Any leaf below a value has that value's whole shape in its levels. An entry starts a value if
 * its repetition level is at most the value's, and its definition level reaches the floor at which
 * the nearest enclosing list has an element. So each vector is built by one pass over one leaf.
 */
final class NestedReader implements ColumnReader {
  private final Binding root;
  private final Map<Integer, LeafLevels> leaves = new HashMap<>();

  /** The levels from which each part of the column takes its shape. */
  private final IdentityHashMap<Binding, LeafLevels> shapes = new IdentityHashMap<>();

  NestedReader(Binding root, Chunks chunks) {
    this.root = root;
    root.leaves().forEach(leaf -> leaves.put(leaf.leaf(), new LeafLevels(leaf, chunks)));
  }

  @Override
  public Vector read(GroupRead group, long firstRow, Selection rows) throws IOException {
    int count = rows.row(rows.size() - 1) + 1;
    for (LeafLevels leaf : leaves.values()) {
      leaf.read(group, firstRow, count);
    }
    return build(root, 0, count).select(rows);
  }

  private Vector build(Binding binding, int floor, int size) {
    FileColumn source = binding.source();
    if (source == null) {
      return ConstantVector.of(binding.type(), null, size).flatten();
    }
    LeafLevels levels =
        shapes.computeIfAbsent(
            binding,
            part -> requireNonNull(leaves.get(part.leaves().findFirst().orElseThrow().leaf())));
    Vector built;
    if (binding.conversion() != null) {
      built = levels.values(binding.conversion(), floor);
    } else if (source.shape() == FileColumn.Shape.STRUCT) {
      List<Vector> fields = new ArrayList<>();
      for (int i = 0; i < binding.type().fields().size(); i++) {
        fields.add(build(binding.children().get(i), floor, size));
      }
      built = new StructVector(binding.type(), size, fields, nulls(source, levels, floor, size));
    } else {
      built = collection(binding, source, levels, floor, size);
    }
    checkAgreement(built.size() == size);
    return built;
  }

  private Vector collection(
      Binding binding, FileColumn source, LeafLevels levels, int floor, int size) {
    int[] repetitions = levels.repetitions();
    int[] definitions = levels.definitions();
    int repetition = source.repetition();
    int inner = source.definition() + 1;
    // Each entry writes to the next free slot, which only an entry that starts a value then keeps.
    int[] starts = new int[size + 1];
    int elements = 0;
    int slot = 0;
    int nullCount = 0;
    for (int i = 0, count = levels.count(); i < count && slot <= size; i++) {
      int isStart = atLeast(repetition, repetitions[i]) & atLeast(definitions[i], floor);
      starts[slot] = elements;
      slot += isStart;
      nullCount += isStart & ~atLeast(definitions[i], inner - 1);
      elements += atLeast(repetition + 1, repetitions[i]) & atLeast(definitions[i], inner);
    }
    checkAgreement(slot == size);
    starts[size] = elements;
    int[] ends = Arrays.copyOfRange(starts, 1, size + 1);
    boolean[] nulls = nullCount == 0 ? null : nulls(source, levels, floor, size);
    Vector first = build(binding.children().get(0), inner, elements);
    return source.shape() == FileColumn.Shape.LIST
        ? new ArrayVector(binding.type(), size, starts, ends, first, nulls)
        : new MapVector(
            binding.type(),
            size,
            starts,
            ends,
            first,
            build(binding.children().get(1), inner, elements),
            nulls);
  }

  private static boolean @Nullable [] nulls(
      FileColumn source, LeafLevels levels, int floor, int size) {
    if (levels.isFull() || source.definition() == floor) {
      return null;
    }
    int[] repetitions = levels.repetitions();
    int[] definitions = levels.definitions();
    boolean[] nulls = new boolean[size + 1];
    int slot = 0;
    for (int i = 0, count = levels.count(); i < count && slot <= size; i++) {
      nulls[slot] = atLeast(definitions[i], source.definition()) == 0;
      slot += atLeast(source.repetition(), repetitions[i]) & atLeast(definitions[i], floor);
    }
    checkAgreement(slot == size);
    return nulls;
  }

  private static void checkAgreement(boolean agree) {
    BadFile.check(agree, "the parts of a nested column differ in length");
  }
}
