package dev.sluice.spark.read;

import dev.sluice.spark.statement.Snapshot;
import org.apache.spark.sql.connector.read.InputPartition;

/** One task of a scan. On the driver it keeps the snapshot that its splits belong to. */
final class ScanPartition implements InputPartition {
  private static final long serialVersionUID = 1;

  final ReadPlan plan;
  final SplitPacker.Task task;

  @SuppressWarnings("UnusedVariable") // Being reachable is its job.
  private final transient Snapshot snapshot;

  ScanPartition(ReadPlan plan, SplitPacker.Task task, Snapshot snapshot) {
    this.plan = plan;
    this.task = task;
    this.snapshot = snapshot;
  }

  @Override
  public String[] preferredLocations() {
    return task.hosts().toArray(String[]::new);
  }
}
