package dev.sluice.spi.scan;

import java.io.IOException;
import java.util.List;

/**
 * One step of a {@link SplitSource}.
 *
 * @param children further sources, such as batches of partitions. The host opens at most one per
 *     worker at a time, and may never open some. A child may outlive its parent, and yields no
 *     children of its own
 * @since 14.0
 */
public record SplitBatch(List<Split> splits, List<Child> children) {
  public SplitBatch {
    splits = List.copyOf(splits);
    children = List.copyOf(children);
  }

  public static SplitBatch of(List<? extends Split> splits) {
    return new SplitBatch(List.copyOf(splits), List.of());
  }

  /** A source that holds no resources until it is opened. */
  public interface Child {
    /** Called at most once, from any thread. The host closes the source. */
    SplitSource open() throws IOException;
  }
}
