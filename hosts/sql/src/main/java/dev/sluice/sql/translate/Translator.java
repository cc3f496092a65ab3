package dev.sluice.sql.translate;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Column;
import dev.sluice.sql.calcite.Analyzer;
import dev.sluice.sql.logical.Node.Relation;
import dev.sluice.sql.logical.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Makes the plan of an analysed query. */
public final class Translator {
  private Translator() {}

  /**
   * The optimised plan.
   *
   * @param targets the columns that the rows will be stored in, or none
   */
  public static Plan translate(Analyzer analyzer, List<Column> targets) {
    if (!targets.isEmpty() && analyzer.query().getKind() == SqlKind.VALUES) {
      return InsertedValues.translate(analyzer, targets);
    }
    return translate(analyzer, analyzer.query(), targets).optimized();
  }

  static Plan translate(Analyzer analyzer, SqlNode query, List<Column> targets) {
    Analyzer.Analysis analysis = analyzer.analyze(query);
    Relations relations = new Relations();
    Relation whole = relations.translate(analysis.root().rel);
    Relation root =
        new Relation(
            whole.node(),
            analysis.root().fields.leftList().stream().map(whole.columns()::get).toList());
    List<String> labels = new ArrayList<>();
    for (RelDataTypeField field : analysis.root().validatedRowType.getFieldList()) {
      if (SqlTypeUtil.isInterval(field.getType())) {
        throw SluiceException.userError(
            "A query cannot return an interval. Add it to a timestamp, or use timestampdiff for a number.");
      }
      labels.add(field.getName().startsWith("EXPR$") ? "_col" + field.getIndex() : field.getName());
    }
    if (!targets.isEmpty()) {
      checkWidth(root.columns().size(), targets);
      root = Projection.convert(root, (index, column) -> Stored.as(targets.get(index), column));
    }
    return new Plan(
        root,
        labels,
        analysis.scalars().stream().map(relations::translate).toList(),
        analyzer.sources());
  }

  static void checkWidth(int width, List<Column> targets) {
    if (width != targets.size()) {
      throw SluiceException.userError(
          "A row has "
              + width
              + " values for "
              + targets.size()
              + " columns ("
              + targets.stream().map(Column::name).collect(Collectors.joining(", "))
              + "). Give one value for each, or name the columns to fill.");
    }
  }
}
