package dev.sluice.spi.data;

import java.io.IOException;

/**
 * Some rows whose columns load on demand, so that a host decodes only what survives its filters. A
 * few thousand rows, or a few megabytes, make a good batch. If the host can load no column, as for
 * {@code count(*)}, any number of rows does.
 *
 * <p>A batch and its vectors are valid until the next call to the scanner that made it, which may
 * therefore reuse its arrays. Only dictionaries must stay as they are.
 *
 * @since 14.0
 */
public interface Batch {
  /** The number of rows, which may be 0. */
  int rowCount();

  /**
   * Loads a column for some rows. The host loads each column at most once, in any order, and may
   * load none.
   *
   * @param column an index into the request's columns
   * @param rows valid during this call only
   * @return a vector of the column's type with {@code rows.size()} values
   */
  Vector load(int column, Selection rows) throws IOException;
}
