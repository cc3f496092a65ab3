package dev.sluice.hive.format.parquet.schema;

import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Locale;
import org.apache.parquet.format.SchemaElement;

/**
 * A column or nested field of a file, with the many layouts of lists and maps reduced to one each.
 *
 * @param definition the least definition level at which the value is not NULL. The entries of a
 *     list or map exist from the next level up
 * @param repetition how many lists and maps enclose the value
 * @param children a struct's fields, a list's element, or a map's key and, if it has one, value
 * @param leaf the index of the first leaf at or below this column among a row group's chunks
 */
public record FileColumn(
    SchemaElement element,
    Shape shape,
    int definition,
    int repetition,
    List<FileColumn> children,
    int leaf) {
  /** What a column is made of. */
  public enum Shape {
    LEAF,
    LIST,
    MAP,
    STRUCT
  }

  public String name() {
    return element.name;
  }

  /** The type that holds the column's values as they are. */
  public Type type() {
    if (shape == Shape.LEAF) {
      return LeafType.of(element).type();
    }
    List<Column> fields =
        children.stream()
            .map(child -> new Column(child.name().toLowerCase(Locale.ROOT), child.type()))
            .toList();
    return switch (shape) {
      case LIST -> Type.array(fields.get(0).type());
      case MAP ->
          Type.map(fields.get(0).type(), fields.size() > 1 ? fields.get(1).type() : Type.INT);
      default -> Type.struct(fields);
    };
  }

  FileColumn firstLeaf() {
    return shape == Shape.LEAF ? this : children.get(0).firstLeaf();
  }
}
