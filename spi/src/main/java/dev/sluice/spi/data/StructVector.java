package dev.sluice.spi.data;

import dev.sluice.spi.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Structs. Each field has a row for every struct, and it is NULL where the struct is.
 *
 * @since 14.0
 */
public record StructVector(Type type, int size, List<Vector> fields, boolean @Nullable [] nulls)
    implements Vector {
  // Not compact: javac 17 would drop the annotations, which null checkers of callers read.
  public StructVector(Type type, int size, List<Vector> fields, boolean @Nullable [] nulls) {
    Layout.STRUCT.check(type);
    fields = List.copyOf(fields);
    for (Vector field : fields) {
      Nulls.checkCovers(size, field.size(), nulls);
    }
    this.type = type;
    this.size = size;
    this.fields = fields;
    this.nulls = nulls;
  }

  @Override
  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public @Nullable List<@Nullable Object> get(int row) {
    return isNull(row) ? null : fields.stream().map(field -> field.get(row)).toList();
  }

  @Override
  public StructVector gather(int[] rows, int count) {
    return new StructVector(
        type,
        count,
        fields.stream().map(field -> field.gather(rows, count)).toList(),
        Nulls.gather(nulls, rows, count));
  }

  @Override
  public StructVector copy() {
    return new StructVector(
        type, size, fields.stream().map(Vector::copy).toList(), Nulls.copy(nulls, size));
  }

  @Override
  public long retainedBytes() {
    return fields.stream().mapToLong(Vector::retainedBytes).sum() + Nulls.bytes(nulls);
  }
}
