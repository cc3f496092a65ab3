package dev.sluice.sql.operator;

import dev.sluice.runtime.scan.Execution;
import dev.sluice.spi.data.ArrayVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.MapVector;
import dev.sluice.spi.data.StructVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.logical.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Repeats each row for every element of an array, or every entry of a map. */
public final class UnnestOperator extends Operator {

  private final Operator source;
  private final int collection;
  private final Node.Unnest unnest;

  public UnnestOperator(
      Execution execution, Operator input, int collection, Node.Unnest unnest, List<Type> types) {
    super(execution, types, List.of(input));

    this.source = input;
    this.collection = collection;
    this.unnest = unnest;
  }

  @Override
  protected String name() {
    return "Unnest " + unnest.collection();
  }

  @Override
  protected Pipeline open() {
    return Pipeline.pulling(
        execution,
        () -> {
          Optional<LoadedBatch> batch;
          do {
            batch = source.next().map(this::expand);
          } while (batch.isPresent() && batch.get().rowCount() == 0);
          return batch;
        });
  }

  private LoadedBatch expand(LoadedBatch batch) {
    Vector flat = batch.column(collection).flatten();
    int[] starts = flat instanceof MapVector maps ? maps.starts() : ((ArrayVector) flat).starts();
    int[] ends = flat instanceof MapVector maps ? maps.ends() : ((ArrayVector) flat).ends();
    List<Vector> parts = partsOf(flat);
    List<VectorBuilder> added =
        parts.stream().map(part -> VectorBuilder.of(part.type(), batch.rowCount())).toList();
    VectorBuilder ordinals = VectorBuilder.of(Type.INT, batch.rowCount());
    IntStream.Builder repeated = IntStream.builder();
    for (int row = 0; row < batch.rowCount(); row++) {
      int count = flat.isNull(row) ? 0 : ends[row] - starts[row];
      for (int i = 0; i < count; i++) {
        for (int part = 0; part < parts.size(); part++) {
          added.get(part).append(parts.get(part), starts[row] + i);
        }
        ordinals.appendLong(i + 1L);
        repeated.add(row);
      }
      if (count == 0 && unnest.outer()) {
        added.forEach(VectorBuilder::appendNull);
        ordinals.appendNull();
        repeated.add(row);
      }
    }
    int[] rows = repeated.build().toArray();
    List<Vector> columns = new ArrayList<>();
    batch.columns().forEach(column -> columns.add(column.gather(rows, rows.length)));
    added.forEach(part -> columns.add(part.build()));
    if (unnest.ordinal() != null) {
      columns.add(ordinals.build());
    }
    return new LoadedBatch(rows.length, columns);
  }

  /** The elements of an array of structs come apart into their fields. */
  private List<Vector> partsOf(Vector flat) {
    if (flat instanceof MapVector maps) {
      return List.of(maps.keys(), maps.values());
    }
    Vector elements = ((ArrayVector) flat).elements().flatten();
    return elements instanceof StructVector structs
            && !unnest.parts().get(0).type().equals(structs.type())
        ? structs.fields()
        : List.of(elements);
  }
}
