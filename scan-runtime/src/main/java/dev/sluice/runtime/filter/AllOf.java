package dev.sluice.runtime.filter;

import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.Selection;
import java.util.List;

/** A conjunction. */
record AllOf(List<RowFilter> filters) implements RowFilter {
  @Override
  public Selection select(Rows rows) {
    Selection kept = Selection.prefix(rows.count());
    for (int i = 0; i < filters.size() && kept.size() > 0; i++) {
      kept = kept.narrow(filters.get(i).select(rows.subset(kept)));
    }
    return kept;
  }

  @Override
  public Rows apply(Rows rows) {
    Rows kept = rows;
    for (int i = 0; i < filters.size() && kept.count() > 0; i++) {
      kept = filters.get(i).apply(kept);
    }
    return kept;
  }
}
