package dev.sluice.storage;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A directory's entries, fetched as they are pulled and in no promised order. For one thread at a
 * time.
 */
public interface Listing extends Closeable {
  /** The next entry, or nothing at the end. */
  Optional<FileEntry> next() throws IOException;

  /** All the entries that are left. The listing is then closed. */
  default List<FileEntry> toList() throws IOException {
    try (Listing listing = this) {
      List<FileEntry> entries = new ArrayList<>();
      for (Optional<FileEntry> entry = listing.next(); entry.isPresent(); entry = listing.next()) {
        entries.add(entry.get());
      }
      return entries;
    }
  }

  @Override
  default void close() throws IOException {}
}
