package dev.sluice.hive.format.parquet;

import dev.sluice.hive.format.parquet.schema.Binding;
import dev.sluice.hive.format.parquet.schema.FileColumn;
import dev.sluice.hive.format.parquet.schema.SchemaReader;
import dev.sluice.hive.format.parquet.schema.WriterHabits;
import dev.sluice.hive.format.read.Names;
import dev.sluice.hive.format.read.ReadPlan;
import dev.sluice.spi.type.Column;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;

/** How a plan's columns are read from the files of one schema and writer. Immutable. */
final class FileLayout {
  private final List<SchemaElement> schema;
  private final WriterHabits habits;
  private final List<Binding> bindings = new ArrayList<>();
  private final int[] leaves;

  FileLayout(ReadPlan plan, List<SchemaElement> schema, WriterHabits habits) {
    this.schema = schema;
    this.habits = habits;
    List<FileColumn> stored = SchemaReader.read(schema);
    Names names = new Names(stored.stream().map(FileColumn::name).toList());
    boolean byPosition =
        Boolean.parseBoolean(plan.format().properties().get("parquet.column.index.access"));
    for (int i = 0; i < plan.columns().size(); i++) {
      Column column = plan.columns().get(i);
      int index = byPosition || !plan.isStored(i) ? plan.position(i) : names.find(column.name());
      bindings.add(
          Binding.of(
              column.name(),
              column.type(),
              index >= 0 && index < stored.size() ? stored.get(index) : null,
              habits));
    }
    leaves = bindings.stream().flatMap(Binding::leaves).mapToInt(FileColumn::leaf).toArray();
  }

  boolean fits(FileMetaData footer, WriterHabits other) {
    return habits.equals(other) && schema.equals(footer.schema);
  }

  Binding binding(int column) {
    return bindings.get(column);
  }

  /** The indexes of the chunks that may be read. */
  int[] leaves() {
    return leaves;
  }
}
