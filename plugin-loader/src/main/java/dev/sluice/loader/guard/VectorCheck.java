package dev.sluice.loader.guard;

import dev.sluice.spi.data.ArrayVector;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.MapVector;
import dev.sluice.spi.data.StructVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a vector's constructor cannot: a wrong type or size, and offsets or ids that point
 * outside their arrays. Without it such a vector gives a wrong answer, or fails far from its maker.
 * Longs and doubles need no pass over their rows, and a dictionary is checked once.
 */
final class VectorCheck {
  private final List<Column> columns;
  private final @Nullable Vector[] checkedDictionaries;

  VectorCheck(List<Column> columns) {
    this.columns = columns;
    this.checkedDictionaries = new Vector[columns.size()];
  }

  /** What is wrong with a loaded column, or null if nothing is. */
  @Nullable String fault(int index, Vector vector, int rows) {
    Column column = columns.get(index);
    String fault =
        vector.size() == rows
            ? fault(index, column.type(), vector)
            : vector.size() + " values for " + rows + " rows";
    return fault == null ? null : fault + " in column " + column.name();
  }

  // A dictionary is known by its identity.
  @SuppressWarnings("ReferenceEquality")
  private @Nullable String fault(int index, Type type, Vector vector) {
    if (!holds(type, vector.type())) {
      return vector.type() + " values for the type " + type;
    } else if (vector instanceof DictionaryVector encoded) {
      Vector dictionary = encoded.dictionary();
      if (!idsFit(encoded.ids(), encoded.size(), dictionary.size())) {
        return "an id outside its dictionary";
      }
      Vector checked = checkedDictionaries[index];
      checkedDictionaries[index] = dictionary;
      return dictionary == checked ? null : fault(index, type, dictionary);
    } else if (vector instanceof ConstantVector constant) {
      return fault(index, type, constant.value());
    } else if (vector instanceof BytesVector bytes) {
      return rangesFit(bytes.starts(), bytes.ends(), bytes.size(), bytes.data().length)
          ? null
          : "a range outside its bytes";
    } else if (vector instanceof ArrayVector arrays) {
      return nestedFault(
          index, type, arrays, arrays.starts(), arrays.ends(), List.of(arrays.elements()));
    } else if (vector instanceof MapVector maps) {
      return nestedFault(
          index, type, maps, maps.starts(), maps.ends(), List.of(maps.keys(), maps.values()));
    } else if (vector instanceof StructVector structs) {
      return childFault(index, type, structs.fields());
    }
    return null;
  }

  private @Nullable String nestedFault(
      int index, Type type, Vector vector, int[] starts, int[] ends, List<Vector> children) {
    int length = Math.min(children.get(0).size(), children.get(children.size() - 1).size());
    for (int row = 0; row < vector.size(); row++) {
      if (outside(starts[row], ends[row], length) < 0 && !vector.isNull(row)) {
        return "a range outside its elements";
      }
    }
    return childFault(index, type, children);
  }

  private @Nullable String childFault(int index, Type type, List<Vector> children) {
    if (children.size() != type.fields().size()) {
      return children.size() + " fields for the type " + type;
    }
    for (int i = 0; i < children.size(); i++) {
      String fault = fault(index, type.child(i), children.get(i));
      if (fault != null) {
        return fault;
      }
    }
    return null;
  }

  /** Lengths and precisions do not change what a value means, so they may differ. */
  private static boolean holds(Type wanted, Type given) {
    return wanted.kind() == given.kind()
        ? wanted.scale() == given.scale()
        : wanted.isString() && given.isString();
  }

  private static boolean idsFit(int[] ids, int size, int entries) {
    int last = entries - 1;
    int signs = 0;
    for (int i = 0; i < size; i++) {
      signs |= ids[i] | (last - ids[i]);
    }
    return signs >= 0;
  }

  private static boolean rangesFit(int[] starts, int[] ends, int size, int length) {
    int signs = 0;
    for (int i = 0; i < size; i++) {
      signs |= outside(starts[i], ends[i], length);
    }
    return signs >= 0;
  }

  /** Negative unless {@code 0 <= start <= end <= length}. */
  private static int outside(int start, int end, int length) {
    return start | end | (end - start) | (length - end);
  }
}
