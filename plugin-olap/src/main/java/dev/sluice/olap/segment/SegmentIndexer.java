package dev.sluice.olap.segment;

import dev.sluice.olap.column.StoredForm;
import dev.sluice.olap.file.BlobWriter;
import dev.sluice.olap.file.Extent;
import dev.sluice.olap.index.IndexBuilder;
import dev.sluice.olap.schema.TableSchema;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.table.Index;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds some indexes of one segment. */
public final class SegmentIndexer {
  private record Building(String signature, int place, IndexBuilder builder) {}

  private final TableSchema schema;
  private final List<Building> building = new ArrayList<>();

  public SegmentIndexer(TableSchema schema, List<Index> indexes) {
    this.schema = schema;
    for (Index index : indexes) {
      building.add(
          new Building(
              schema.signature(index),
              schema.placeOf(index.column()),
              IndexBuilder.of(schema.definition(), index)));
    }
  }

  /** Appends the next stored values of the column at a place. */
  public void append(int place, Vector stored) {
    for (Building index : building) {
      if (index.place() == place) {
        index.builder().append(StoredForm.restore(schema.column(place).type(), stored));
      }
    }
  }

  public long retainedBytes() {
    long bytes = 0;
    for (Building index : building) {
      bytes += index.builder().retainedBytes();
    }
    return bytes;
  }

  /** Writes the indexes, and returns where each lies, by its signature. */
  public Map<String, Extent> writeTo(BlobWriter file) throws IOException {
    Map<String, Extent> extents = new HashMap<>();
    for (Building index : building) {
      extents.put(index.signature(), file.append(index.builder()::writeTo));
    }
    return Map.copyOf(extents);
  }
}
