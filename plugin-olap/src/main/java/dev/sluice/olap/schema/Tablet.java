package dev.sluice.olap.schema;

/** One bucket of one partition. */
public record Tablet(long partitionId, int bucket) implements Comparable<Tablet> {
  @Override
  public int compareTo(Tablet other) {
    int order = Long.compare(partitionId, other.partitionId);
    return order != 0 ? order : Integer.compare(bucket, other.bucket);
  }
}
