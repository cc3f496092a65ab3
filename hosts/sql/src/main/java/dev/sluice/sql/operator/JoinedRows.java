package dev.sluice.sql.operator;

import dev.sluice.runtime.filter.Selections;
import dev.sluice.runtime.pipeline.LazyRows;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;

/** Probe rows, each beside a row of the build side whose columns are fetched on first use. */
final class JoinedRows extends LazyRows {
  private final Rows probe;
  private final JoinTable table;
  private final int[] buildRows;
  private final Join.Side buildSide;

  JoinedRows(Rows probe, JoinTable table, int[] buildRows, Join.Side buildSide) {
    super(probe.count(), probe.columnCount() + table.columnCount());
    this.probe = probe;
    this.table = table;
    this.buildRows = buildRows;
    this.buildSide = buildSide;
  }

  @Override
  protected Vector make(int index) {
    int own = buildSide == Join.Side.LEFT ? index : index - probe.columnCount();
    if (own < 0 || own >= table.columnCount()) {
      return probe.column(own < 0 ? index : index - table.columnCount());
    }
    return table.column(own, buildRows, count());
  }

  @Override
  public Rows narrow(Selection kept) {
    return kept.size() == count()
        ? this
        : new JoinedRows(probe.narrow(kept), table, Selections.pick(buildRows, kept), buildSide);
  }
}
