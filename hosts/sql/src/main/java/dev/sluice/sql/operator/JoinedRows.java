package dev.sluice.sql.operator;

import dev.sluice.runtime.filter.Selections;
import dev.sluice.runtime.pipeline.Rows;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import org.jspecify.annotations.Nullable;

/** Probe rows, each beside a row of the build side whose columns are fetched on first use. */
final class JoinedRows implements Rows {
  private final Rows probe;
  private final JoinTable table;
  private final int[] buildRows;
  private final Join.Side buildSide;
  private final @Nullable Vector[] fetched;

  JoinedRows(Rows probe, JoinTable table, int[] buildRows, Join.Side buildSide) {
    this.probe = probe;
    this.table = table;
    this.buildRows = buildRows;
    this.buildSide = buildSide;
    this.fetched = new Vector[table.columnCount()];
  }

  @Override
  public int count() {
    return probe.count();
  }

  @Override
  public int columnCount() {
    return probe.columnCount() + fetched.length;
  }

  @Override
  public Vector column(int index) {
    int own = buildSide == Join.Side.LEFT ? index : index - probe.columnCount();
    if (own < 0 || own >= fetched.length) {
      return probe.column(own < 0 ? index : index - fetched.length);
    }
    Vector column = fetched[own];
    if (column == null) {
      column = table.column(own, buildRows, count());
      fetched[own] = column;
    }
    return column;
  }

  @Override
  public Rows narrow(Selection kept) {
    return kept.size() == count()
        ? this
        : new JoinedRows(probe.narrow(kept), table, Selections.pick(buildRows, kept), buildSide);
  }
}
