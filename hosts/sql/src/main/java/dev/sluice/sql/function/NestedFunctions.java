package dev.sluice.sql.function;

import static dev.sluice.sql.function.Parameter.ANY;
import static dev.sluice.sql.function.Parameter.ARRAY;
import static dev.sluice.sql.function.Parameter.INTEGER;
import static dev.sluice.sql.function.Parameter.MAP;

import dev.sluice.spi.data.ArrayVector;
import dev.sluice.spi.data.MapVector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.util.List;
import java.util.Objects;

/** Makes arrays, maps and structs, and reads their parts. An absent part is NULL. */
final class NestedFunctions {
  private NestedFunctions() {}

  static List<Form> all() {
    return List.of(
        Form.of("$join", Type.STRING, NestedFunctions::join, ARRAY, Parameter.STRING),
        Form.of("$median", Type.DOUBLE, NestedFunctions::median, ARRAY),
        Form.of("cardinality", Type.INT, NestedFunctions::arraySize, ARRAY),
        Form.of("cardinality", Type.INT, NestedFunctions::mapSize, MAP),
        Form.of("element_at", Type.STRING, NestedFunctions::element, ARRAY, INTEGER)
            .returning((types, constants) -> types.get(0).child(0)),
        Form.of("element_at", Type.STRING, NestedFunctions::entry, MAP, ANY)
            .returning((types, constants) -> types.get(0).child(1)),
        Form.calling(
                new RowFunction("$construct", false, () -> NestedFunctions::construct),
                Type.STRING,
                ANY)
            .repeating());
  }

  private static void arraySize(Row row, VectorBuilder out) {
    ArrayVector arrays = (ArrayVector) row.vector(0);
    out.appendLong((long) arrays.ends()[row.at(0)] - arrays.starts()[row.at(0)]);
  }

  private static void mapSize(Row row, VectorBuilder out) {
    MapVector maps = (MapVector) row.vector(0);
    out.appendLong((long) maps.ends()[row.at(0)] - maps.starts()[row.at(0)]);
  }

  private static void element(Row row, VectorBuilder out) {
    ArrayVector arrays = (ArrayVector) row.vector(0);
    int start = arrays.starts()[row.at(0)];
    long index = row.integer(1);
    if (index < 1 || index > arrays.ends()[row.at(0)] - start) {
      out.appendNull();
    } else {
      out.append(arrays.elements(), start + (int) index - 1);
    }
  }

  private static void entry(Row row, VectorBuilder out) {
    MapVector maps = (MapVector) row.vector(0);
    Object wanted = row.value(1);
    for (int i = maps.ends()[row.at(0)] - 1; i >= maps.starts()[row.at(0)]; i--) {
      Object key = maps.keys().get(i);
      if (key != null && Values.compare(key, wanted) == 0) {
        out.append(maps.values(), i);
        return;
      }
    }
    out.appendNull();
  }

  /** The strings of an array with a separator between them, or NULL if it has none. */
  private static void join(Row row, VectorBuilder out) {
    List<String> parts =
        ((List<?>) row.value(0)).stream().filter(Objects::nonNull).map(Object::toString).toList();
    out.append(parts.isEmpty() ? null : String.join(row.text(1), parts));
  }

  /** The middle of an array's numbers, or NULL if it has none. */
  private static void median(Row row, VectorBuilder out) {
    double[] sorted =
        ((List<?>) row.value(0))
            .stream()
                .filter(Objects::nonNull)
                .mapToDouble(value -> ((Number) value).doubleValue())
                .sorted()
                .toArray();
    int count = sorted.length;
    out.append(count == 0 ? null : sorted[(count - 1) / 2] / 2 + sorted[count / 2] / 2);
  }

  /** Deals the arguments to the type's children in turn. */
  private static void construct(Row row, VectorBuilder out) {
    for (int i = 0; i < row.count(); i++) {
      out.child(i % row.result.fields().size()).append(row.vector(i), row.at(i));
    }
    out.endRow();
  }
}
