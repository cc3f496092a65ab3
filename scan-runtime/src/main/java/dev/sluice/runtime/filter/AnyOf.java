package dev.sluice.runtime.filter;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.Selection;
import java.util.List;

/** A disjunction. */
record AnyOf(List<RowFilter> filters) implements RowFilter {
  @Override
  public Selection select(Rows rows) {
    Selection failed = Selection.prefix(rows.count());
    for (int i = 0; i < filters.size() && failed.size() > 0; i++) {
      Selection passed = filters.get(i).select(rows.subset(failed));
      failed = failed.narrow(Selections.complement(passed, failed.size()));
    }
    return Selections.complement(failed, rows.count());
  }
}
