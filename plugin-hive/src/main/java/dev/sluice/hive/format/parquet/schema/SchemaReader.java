package dev.sluice.hive.format.parquet.schema;

import dev.sluice.hive.format.parquet.schema.FileColumn.Shape;
import dev.sluice.hive.format.read.BadFile;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** Builds the tree of columns from a footer's flat list, by Parquet's rules for old layouts too. */
public final class SchemaReader {
  private static final int MAX_DEPTH = 200;

  private final Iterator<SchemaElement> elements;
  private int leaves;

  private SchemaReader(List<SchemaElement> schema) {
    elements = schema.iterator();
  }

  /** The file's top-level columns. */
  public static List<FileColumn> read(List<SchemaElement> schema) {
    SchemaReader reader = new SchemaReader(schema);
    return reader.fields(reader.next(), 0, 0, 0);
  }

  private SchemaElement next() {
    BadFile.check(elements.hasNext(), "its schema is incomplete");
    return elements.next();
  }

  private List<FileColumn> fields(SchemaElement group, int definition, int repetition, int depth) {
    if (depth > MAX_DEPTH) {
      throw BadFile.unsupported("types nested more than " + MAX_DEPTH + " deep");
    }
    List<FileColumn> fields = new ArrayList<>();
    for (int i = 0; i < group.num_children; i++) {
      SchemaElement field = next();
      int first = leaves;
      boolean repeated = isRepeated(field);
      int level =
          field.repetition_type == FieldRepetitionType.REQUIRED ? definition : definition + 1;
      FileColumn value = value(field, level, repeated ? repetition + 1 : repetition, depth + 1);
      // A group without fields has no values.
      if (leaves > first) {
        fields.add(
            repeated
                ? new FileColumn(field, Shape.LIST, definition, repetition, List.of(value), first)
                : value);
      }
    }
    return fields;
  }

  private FileColumn value(SchemaElement element, int definition, int repetition, int depth) {
    int first = leaves;
    if (element.num_children == 0 && element.isSetType()) {
      return new FileColumn(element, Shape.LEAF, definition, repetition, List.of(), leaves++);
    }
    List<FileColumn> children = fields(element, definition, repetition, depth);
    Shape shape = Shape.STRUCT;
    if (children.size() == 1 && isRepeated(children.get(0).element())) {
      FileColumn entry = children.get(0).children().get(0);
      if (isMap(element) && entry.shape() == Shape.STRUCT && entry.children().size() <= 2) {
        shape = Shape.MAP;
        children = entry.children();
      } else if (isList(element)) {
        shape = Shape.LIST;
        children = isWrapper(entry) ? entry.children() : List.of(entry);
      }
    }
    return new FileColumn(element, shape, definition, repetition, children, first);
  }

  /** Whether a list's repeated group only wraps the element, as in the three-level layout. */
  private static boolean isWrapper(FileColumn entry) {
    return entry.shape() == Shape.STRUCT
        && entry.children().size() == 1
        && !isRepeated(entry.children().get(0).element())
        && !entry.name().equals("array")
        && !entry.name().endsWith("_tuple");
  }

  private static boolean isRepeated(SchemaElement element) {
    return element.repetition_type == FieldRepetitionType.REPEATED;
  }

  private static boolean isList(SchemaElement group) {
    return group.converted_type == ConvertedType.LIST
        || (group.isSetLogicalType() && group.logicalType.isSetLIST());
  }

  private static boolean isMap(SchemaElement group) {
    return group.converted_type == ConvertedType.MAP
        || (group.converted_type == ConvertedType.MAP_KEY_VALUE && !isRepeated(group))
        || (group.isSetLogicalType() && group.logicalType.isSetMAP());
  }
}
