package dev.sluice.runtime.pipeline;

/** A sink that holds no rows, and so leaves finishing and satisfaction to the sink after it. */
public abstract class Relay implements Sink {
  private final Sink downstream;

  protected Relay(Sink downstream) {
    this.downstream = downstream;
  }

  /** Pushes rows downstream, if there are any. */
  protected final void pass(Rows rows) {
    if (rows.count() > 0) {
      downstream.accept(rows);
    }
  }

  @Override
  public void finish() {
    downstream.finish();
  }

  @Override
  public boolean isSatisfied() {
    return downstream.isSatisfied();
  }
}
