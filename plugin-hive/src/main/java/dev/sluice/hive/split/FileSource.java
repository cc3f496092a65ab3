package dev.sluice.hive.split;

import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Some of a scan's files, found as they are pulled. For one thread at a time. */
interface FileSource extends Closeable {
  static FileSource of(List<TableFile> files) {
    Iterator<TableFile> rest = files.iterator();
    return () -> rest.hasNext() ? Optional.of(rest.next()) : Optional.empty();
  }

  /** The next file, or nothing at the end. */
  Optional<TableFile> next() throws IOException;

  /** Brings the profile's counters up to date. */
  default void report() {}

  @Override
  default void close() throws IOException {}
}
