package dev.sluice.runtime.split;

import java.util.List;

/**
 * How a scan's splits are produced and queued.
 *
 * @param backends the consumers' names, which splits' preferred hosts are matched against
 * @param batchSize the batch hint, and the most splits in one queued batch
 * @param queueCapacity the most batches that wait per backend
 * @param workers the most child sources that are open at once
 * @param paced whether the consumer may stop early, so that listing should only just keep ahead
 */
public record SplitOptions(
    List<String> backends, int batchSize, int queueCapacity, int workers, boolean paced) {
  public SplitOptions {
    backends = List.copyOf(backends);
    if (backends.isEmpty() || batchSize < 1 || queueCapacity < 1 || workers < 1) {
      throw new IllegalArgumentException(
          "Backends, batch size, capacity and workers must be positive");
    }
  }
}
