package dev.sluice.hive.files;

import dev.sluice.hive.format.DataFile;
import dev.sluice.spi.SluiceException;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.InputFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;

/** A file of any store, as the formats read it. */
final class StoredFile implements DataFile {
  private final InputFile input;

  private StoredFile(InputFile input) {
    this.input = input;
  }

  static DataFile open(FileEntry file, Opener opener) throws IOException {
    try {
      return new StoredFile(opener.open());
    } catch (NoSuchFileException e) {
      throw vanished(file, e);
    }
  }

  @Override
  public String location() {
    return input.entry().location().toString();
  }

  @Override
  public long length() {
    return input.length();
  }

  @Override
  public boolean isRemote() {
    return !input.entry().location().isLocal();
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) throws IOException {
    try {
      input.read(position, into, offset, length);
    } catch (NoSuchFileException e) {
      throw vanished(input.entry(), e);
    }
  }

  @Override
  public void close() throws IOException {
    input.close();
  }

  private static SluiceException vanished(FileEntry file, NoSuchFileException cause) {
    String elsewhere =
        file.location().isLocal()
            ? " On a cluster, mount the table's directory at this path on every machine."
            : "";
    return new SluiceException(
        SluiceException.Kind.NOT_FOUND,
        "The file %s was listed but does not exist now. If the table was being rewritten, run the statement again.%s"
            .formatted(file.location(), elsewhere),
        cause);
  }

  interface Opener {
    InputFile open() throws IOException;
  }
}
