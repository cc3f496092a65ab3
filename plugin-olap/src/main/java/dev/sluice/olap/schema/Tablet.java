package dev.sluice.olap.schema;

/** One bucket of one partition. */
public record Tablet(long partitionId, int bucket) {}
