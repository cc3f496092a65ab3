package dev.sluice.hive.files;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.Counters;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.FileStore;
import dev.sluice.storage.Listing;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.NotDirectoryException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The data files in and below a directory, listed as they are pulled. A subdirectory is entered as
 * soon as it is met, so the first file costs little however many there are. Hidden names and empty
 * files are not data.
 */
public final class FileWalk implements Listing {
  /** The directories by which other table formats are known. */
  public static final Map<String, String> FOREIGN_LOGS =
      Map.of("_delta_log", "Delta Lake", ".hoodie", "Hudi");

  private static final int COUNT_EVERY = 1024;

  private final FileStore store;
  private final StatementContext context;
  private final Deque<Listing> listings = new ArrayDeque<>();
  private @Nullable Location entering;
  private long listed;
  private long counted;

  public FileWalk(Stores stores, Location root, StatementContext context) {
    this.store = stores.of(root);
    this.context = context;
    this.entering = root;
  }

  public static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  /** The visible entries directly in a directory, in order of name. */
  public static List<FileEntry> children(
      Stores stores, Location directory, StatementContext context) throws IOException {
    List<FileEntry> entries = new ArrayList<>(list(stores.of(directory), directory).toList());
    context.count(Counters.FILES_LISTED, entries.size());
    entries.removeIf(entry -> isHidden(entry.location().name()));
    entries.sort(Comparator.comparing(entry -> entry.location().path()));
    return entries;
  }

  /** The refusal of a directory that holds one of the {@link #FOREIGN_LOGS}. */
  public static SluiceException foreignTable(Location log) {
    return new SluiceException(
        SluiceException.Kind.UNSUPPORTED,
        "%s holds a %s table, as its %s shows. Read as plain files it would give wrong rows: use a connector for that format."
            .formatted(log.parent(), FOREIGN_LOGS.get(log.name()), log.name()));
  }

  public static SluiceException notDirectory(Location file) {
    return SluiceException.userError(
        "The location %s is a file, and a Hive table needs a directory. Put the file in a directory of its own, and name that."
            .formatted(file));
  }

  @Override
  public Optional<FileEntry> next() throws IOException {
    while (entering != null || !listings.isEmpty()) {
      if (entering != null) {
        listings.push(list(store, entering));
        entering = null;
      }
      Optional<FileEntry> next = listings.element().next();
      if (next.isEmpty()) {
        listings.pop().close();
      } else if (isData(next.get())) {
        return next;
      }
    }
    return Optional.empty();
  }

  /** Whether any entry at all has been met. */
  public boolean foundAnything() {
    return listed > 0;
  }

  @Override
  public void close() throws IOException {
    report();
    while (!listings.isEmpty()) {
      listings.pop().close();
    }
  }

  /** Adds the entries met since the last report to the profile. */
  public void report() {
    if (listed > counted) {
      context.count(Counters.FILES_LISTED, listed - counted);
      counted = listed;
    }
  }

  private boolean isData(FileEntry entry) throws IOException {
    if (++listed % COUNT_EVERY == 0 && Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("Listing was interrupted");
    }
    String name = entry.location().name();
    if (isHidden(name)) {
      if (FOREIGN_LOGS.containsKey(name)) {
        throw foreignTable(entry.location());
      }
      return false;
    }
    if (entry.isDirectory()) {
      entering = entry.location();
      return false;
    }
    return entry.length() > 0;
  }

  private static Listing list(FileStore store, Location directory) throws IOException {
    try {
      return store.list(directory);
    } catch (NotDirectoryException e) {
      throw notDirectory(directory);
    }
  }
}
