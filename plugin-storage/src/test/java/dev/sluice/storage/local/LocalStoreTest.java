package dev.sluice.storage.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.storage.FileEntry;
import dev.sluice.storage.FileStore;
import dev.sluice.storage.FileStoreContract;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStoreTest extends FileStoreContract {
  @TempDir Path folder;

  @Override
  protected FileStore store() {
    return new LocalStore();
  }

  @Override
  protected Location root() {
    return Location.of(folder).child("root");
  }

  @Test
  void deleteTreeDoesNotFollowLinks() throws IOException {
    FileEntry kept = write("kept/f", randomBytes(1));
    Path table = Files.createDirectories(root().child("t").toPath());
    Files.createSymbolicLink(table.resolve("link"), kept.location().parent().toPath());
    store().deleteTree(Location.of(table));
    assertThat(table).doesNotExist();
    assertThat(kept.location().toPath()).exists();
  }

  @Test
  void brokenLinkFailsItsReader() throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("gone"));
    FileEntry link = store().list(Location.of(folder)).toList().get(0);
    assertThatThrownBy(() -> read(link)).isInstanceOf(NoSuchFileException.class);
  }

  @Test
  void fileThatShrankIsAnError() throws IOException {
    FileEntry file = write("f", randomBytes(10));
    write("f", randomBytes(5));
    assertThatThrownBy(() -> read(file)).hasMessageContaining("shorter");
  }
}
