package dev.sluice.hive.split;

import dev.sluice.hive.acid.AcidListing;
import dev.sluice.hive.files.FileWalk;
import dev.sluice.hive.files.Stores;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;

/** The files of a partition that is not transactional. */
final class DirectoryFiles implements FileSource {
  private final Stores stores;
  private final Location directory;
  private final SplitPartition partition;
  private final Consumer<String> warnings;
  private final FileWalk walk;
  private boolean ended;

  DirectoryFiles(
      Stores stores,
      Location directory,
      SplitPartition partition,
      StatementContext context,
      Consumer<String> warnings) {
    this.stores = stores;
    this.directory = directory;
    this.partition = partition;
    this.warnings = warnings;
    this.walk = new FileWalk(stores, directory, context);
  }

  @Override
  public Optional<TableFile> next() throws IOException {
    Optional<FileEntry> file = walk.next();
    if (file.isPresent()) {
      AcidListing.checkPlain(file.get().location());
      return Optional.of(new TableFile(file.get(), partition, null));
    }
    // An object store has no empty directories, so there a missing one is no sign of trouble.
    if (!ended
        && !walk.foundAnything()
        && !directory.scheme().startsWith("s3")
        && stores.of(directory).stat(directory).isEmpty()) {
      warnings.accept(
          "The directory %s does not exist, so as in Hive it has no rows. Check that it is mounted and has not moved."
              .formatted(directory));
    }
    ended = true;
    return Optional.empty();
  }

  @Override
  public void report() {
    walk.report();
  }

  @Override
  public void close() throws IOException {
    walk.close();
  }
}
