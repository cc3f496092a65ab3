package dev.sluice.sql.calcite;

import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.sql.logical.Node;
import dev.sluice.sql.logical.Ref;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractTable;

/**
 * One mention of a table, or of {@code numbers}, in a query.
 *
 * <p>It makes the plan's step that reads it, with new refs each time.
 */
public final class SourceTable extends AbstractTable {
  private final List<Column> columns;
  private final Function<List<Ref>, Node> reader;
  private final Function<String, Tokenizer> tokenizers;

  SourceTable(
      List<Column> columns,
      Function<List<Ref>, Node> reader,
      Function<String, Tokenizer> tokenizers) {
    this.columns = columns;
    this.reader = reader;
    this.tokenizers = tokenizers;
  }

  public Node read() {
    return reader.apply(
        columns.stream().map(column -> new Ref(column.name(), column.type())).toList());
  }

  /** The tokenizer that {@code MATCH} uses on a column. */
  public Tokenizer tokenizer(String column) {
    return tokenizers.apply(column);
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    return ((Types) types).rowOf(columns);
  }
}
