package dev.sluice.hive.format.parquet.schema;

import dev.sluice.hive.format.parquet.schema.FileColumn.Shape;
import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Coercion;
import dev.sluice.hive.format.read.Names;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a table's column, or a field of it, is read from a file. Immutable.
 *
 * @param source the file's column, or null if it has none and the values are NULL
 * @param conversion for a leaf
 * @param children one for each of the type's fields. If none of them has a source, one more
 *     follows: a leaf that is read for its levels alone
 */
public record Binding(
    Type type,
    @Nullable FileColumn source,
    @Nullable LeafConversion conversion,
    List<Binding> children) {
  /**
   * Binds a column.
   *
   * @throws BadFile if the file's type does not convert to the table's
   */
  public static Binding of(
      String name, Type type, @Nullable FileColumn source, WriterHabits habits) {
    if (source == null
        || (source.element().isSetLogicalType() && source.element().logicalType.isSetUNKNOWN())) {
      return new Binding(type, null, null, List.of());
    } else if (source.shape() == Shape.STRUCT
        && source.children().size() == 1
        && source.repetition() > 0
        && type.kind() != Type.Kind.STRUCT) {
      // Some old writers gave a list's wrapper a name that says it is the element.
      return of(name, type, source.children().get(0), habits);
    } else if (source.shape() == Shape.LEAF && !type.isNested()) {
      return new Binding(type, source, new LeafConversion(name, source, type, habits), List.of());
    } else if (source.shape() != shapeOf(type)) {
      throw Coercion.mismatch(name, source.type(), type);
    }
    Names names = new Names(source.children().stream().map(FileColumn::name).toList());
    List<Binding> children = new ArrayList<>();
    for (Column field : type.fields()) {
      int index = source.shape() == Shape.STRUCT ? names.find(field.name()) : children.size();
      FileColumn child =
          index >= 0 && index < source.children().size() ? source.children().get(index) : null;
      children.add(of(name + "." + field.name(), field.type(), child, habits));
    }
    if (children.stream().allMatch(child -> child.source == null)) {
      children.add(new Binding(Type.BOOLEAN, source.firstLeaf(), null, List.of()));
    }
    return new Binding(type, source, null, children);
  }

  /** The leaves that are read, in the order of the type's fields. */
  public Stream<FileColumn> leaves() {
    return source != null && source.shape() == Shape.LEAF
        ? Stream.of(source)
        : children.stream().flatMap(Binding::leaves);
  }

  private static Shape shapeOf(Type type) {
    return switch (type.kind()) {
      case ARRAY -> Shape.LIST;
      case MAP -> Shape.MAP;
      case STRUCT -> Shape.STRUCT;
      default -> Shape.LEAF;
    };
  }
}
