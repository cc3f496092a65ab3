package dev.sluice.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every store does. */
public abstract class FileStoreContract {
  protected abstract FileStore store();

  /** A directory that does not exist yet. */
  protected abstract Location root();

  protected static byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }

  protected FileEntry write(String path, byte[] bytes) throws IOException {
    try (OutputFile out = store().create(root().resolve(path))) {
      out.write(bytes);
      return out.commit();
    }
  }

  protected byte[] read(FileEntry file) throws IOException {
    try (InputFile in = store().open(file)) {
      return in.stream(0).readAllBytes();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 70_000, (8 << 20) + 5})
  void committedFileReadsBackAsListed(int length) throws IOException {
    byte[] bytes = randomBytes(length);
    FileEntry file = write("f", bytes);
    assertThat(store().list(root()).toList()).containsExactly(file);
    assertThat(store().stat(file.location())).contains(file);
    assertThat(Arrays.equals(read(file), bytes)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {10, (8 << 20) + 5})
  void fileClosedWithoutCommitLeavesNothing(int length) throws IOException {
    try (OutputFile out = store().create(root().child("f"))) {
      out.write(new byte[length]);
    }
    assertThat(store().list(root()).toList()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"k=a b+c", "k=1%3A2", "中文 é", "a&b<c>'?#"})
  void namesStandForThemselves(String name) throws IOException {
    FileEntry file = write(name + "/" + name, randomBytes(3));
    assertThat(store().list(root()).toList())
        .containsExactly(FileEntry.directory(root().child(name)));
    assertThat(store().list(root().child(name)).toList()).containsExactly(file);
    assertThat(read(file)).isEqualTo(randomBytes(3));
  }

  @Test
  void missingThingsAreEmptyOrNoSuchFile() throws IOException {
    assertThat(store().list(root()).toList()).isEmpty();
    assertThat(store().stat(root())).isEmpty();
    store().delete(root().child("f"));
    store().deleteTree(root());
    assertThatThrownBy(() -> read(FileEntry.file(root().child("f"), 1, "v")))
        .isInstanceOf(NoSuchFileException.class);
    assertThatThrownBy(() -> store().rename(root().child("f"), root().child("g")))
        .isInstanceOf(NoSuchFileException.class);
  }

  @Test
  void rangeIsReadUnlessItPassesTheEnd() throws IOException {
    byte[] bytes = randomBytes(50_000);
    try (InputFile in = store().open(write("f", bytes))) {
      assertThat(in.read(40_000, 10_000)).isEqualTo(Arrays.copyOfRange(bytes, 40_000, 50_000));
      assertThat(in.read(200, 0)).isEmpty();
      assertThatThrownBy(() -> in.read(49_999, 2)).isInstanceOf(EOFException.class);
      assertThatThrownBy(() -> in.read(0, Integer.MAX_VALUE)).isInstanceOf(EOFException.class);
    }
  }

  @Test
  void streamSkipsAndKnowsWhatIsLeft() throws IOException {
    byte[] bytes = randomBytes(200_000);
    try (InputFile in = store().open(write("f", bytes))) {
      InputStream stream = in.stream(10);
      assertThat((byte) stream.read()).isEqualTo(bytes[10]);
      assertThat(stream.skip(99_989)).isEqualTo(99_989);
      assertThat(stream.available()).isEqualTo(100_000);
      assertThat(stream.readAllBytes()).isEqualTo(Arrays.copyOfRange(bytes, 100_000, 200_000));
    }
  }

  @Test
  void renameReplacesItsTarget() throws IOException {
    FileEntry from = write("staging/a +b", randomBytes(5));
    Location to = write("t/b", randomBytes(9)).location();
    store().rename(from.location(), to);
    store().rename(to, to);
    assertThat(store().stat(from.location())).isEmpty();
    assertThat(read(store().stat(to).orElseThrow())).isEqualTo(randomBytes(5));
  }

  @Test
  void deleteTreeSparesANeighbourWithALongerName() throws IOException {
    write("t/p/a", randomBytes(1));
    write("t/b", randomBytes(1));
    write("t2/a", randomBytes(1));
    assertThat(store().stat(root().child("t"))).contains(FileEntry.directory(root().child("t")));
    store().deleteTree(root().child("t"));
    assertThat(store().list(root()).toList())
        .containsExactly(FileEntry.directory(root().child("t2")));
  }
}
