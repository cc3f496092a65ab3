package dev.sluice.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.runtime.scan.Execution;
import dev.sluice.runtime.scan.ScanRuntime;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.FileCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BlockCacheTest {
  private static final int MB = Block.BYTES;
  private static final byte[] CONTENT = new byte[4 * MB + 12_345];
  private static final FileCache.Key FILE = new FileCache.Key("s3://b/f", CONTENT.length, "v1");
  private static final long ROOM_FOR_TWO = 2 * MB + 50_000;

  static {
    new Random(1).nextBytes(CONTENT);
  }

  @TempDir Path temp;
  private final ScanRuntime runtime = new ScanRuntime(ScanRuntime.Options.defaults());
  private final Execution scan = runtime.begin("test", PropertyValues.DEFAULTS);
  private final List<String> fetches = new CopyOnWriteArrayList<>();
  private final FileCache.Source source =
      (position, into, offset, length) -> {
        fetches.add(position / MB + "+" + (length + MB - 1) / MB);
        System.arraycopy(CONTENT, (int) position, into, offset, length);
      };

  @AfterEach
  void close() {
    runtime.close();
  }

  private FileCache open(long maxBytes) {
    return new BlockCache(new CacheOptions(temp.resolve("cache"), maxBytes)).lendTo(scan, true);
  }

  private void check(FileCache cache, FileCache.Source from, int position, int length)
      throws IOException {
    byte[] into = new byte[length + 6];
    cache.read(FILE, from, position, into, 3, length);
    assertThat(Arrays.equals(into, 3, 3 + length, CONTENT, position, position + length)).isTrue();
    assertThat(into).startsWith(0, 0, 0).endsWith(0, 0, 0);
  }

  private void touch(FileCache cache, int... blocks) throws IOException {
    for (int block : blocks) {
      check(cache, source, block * MB + 7, 100);
    }
  }

  private Path fileOf(int block) {
    return temp.resolve("cache").resolve(Block.at(FILE, (long) block * MB).name());
  }

  private long bytesOnDisk() throws IOException {
    try (Stream<Path> files = Files.list(temp.resolve("cache"))) {
      return files.mapToLong(file -> file.toFile().length()).sum();
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1000, ROOM_FOR_TWO, 1L << 30})
  void anyRangeReadsRightWithinAnySize(long maxBytes) throws IOException {
    Files.createDirectory(temp.resolve("cache"));
    FileCache cache = open(maxBytes);
    Random random = new Random(2);
    for (int i = 0; i < 100; i++) {
      int position =
          random.nextBoolean() ? random.nextInt(CONTENT.length + 1) : random.nextInt(257) << 14;
      check(
          cache,
          source,
          position,
          Math.min(CONTENT.length - position, random.nextInt(1 << random.nextInt(23))));
      assertThat(bytesOnDisk()).isLessThanOrEqualTo(maxBytes);
    }
  }

  @Test
  void aFetchCountsTowardsItsStatementsMemory() throws IOException {
    check(open(100 * MB), source, MB - 1, 2);
    scan.close();
    assertThat(scan.profile().counters()).containsEntry("PeakMemoryBytes", 2L * MB);
  }

  @Test
  void missingNeighboursShareAFetchAndOutliveARestart() throws IOException {
    touch(open(1L << 30), 2);
    check(open(1L << 30), source, 0, CONTENT.length);
    check(open(1L << 30), source, 0, CONTENT.length);
    assertThat(fetches).containsExactly("2+1", "0+2", "3+2");
    assertThat(Files.getPosixFilePermissions(temp.resolve("cache")))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void leastRecentlyUsedGoesFirstEvenAfterARestart() throws IOException {
    touch(open(ROOM_FOR_TWO), 0, 1, 0, 2, 0);
    assertThat(fileOf(1)).doesNotExist();
    touch(open(ROOM_FOR_TWO), 3, 0);
    assertThat(fileOf(2)).doesNotExist();
    assertThat(fetches).containsExactly("0+1", "1+1", "2+1", "3+1");
  }

  @Test
  void cachesThatShareAFolderShareItsBlocksAndItsSize() throws IOException {
    FileCache one = open(ROOM_FOR_TWO);
    FileCache other = open(ROOM_FOR_TWO);
    touch(one, 0);
    touch(other, 0, 1, 2);
    touch(one, 2, 3);
    assertThat(fetches).containsExactly("0+1", "1+1", "2+1", "3+1");
    assertThat(bytesOnDisk()).isLessThanOrEqualTo(ROOM_FOR_TWO);
  }

  @Test
  void otherFilesInTheFolderAreLeftAlone() throws IOException {
    Path notes =
        Files.write(Files.createDirectory(temp.resolve("cache")).resolve("notes.block"), CONTENT);
    touch(open(ROOM_FOR_TWO), 0, 1, 2, 3);
    assertThat(notes).exists();
  }

  @ParameterizedTest
  @CsvSource({"v1, v2", "'', ''"})
  void changedFileIsNeverServedStale(String before, String after) throws IOException {
    FileCache cache = open(1L << 30);
    byte[] read = new byte[1];
    cache.read(
        new FileCache.Key("f", 1, before),
        (position, into, offset, length) -> into[offset] = 1,
        0,
        read,
        0,
        1);
    cache.read(
        new FileCache.Key("f", 1, after),
        (position, into, offset, length) -> into[offset] = 2,
        0,
        read,
        0,
        1);
    assertThat(read).containsExactly(2);
  }

  @Test
  void tornDamagedAndMisplacedBlocksAreFetchedAgain() throws IOException {
    FileCache cache = open(1L << 30);
    touch(cache, 0, 1, 2, 3);
    byte[] flipped = Files.readAllBytes(fileOf(0));
    flipped[50] ^= 1;
    Files.write(fileOf(0), flipped);
    Files.write(fileOf(1), Arrays.copyOf(Files.readAllBytes(fileOf(1)), 5000));
    Files.copy(fileOf(3), fileOf(2), StandardCopyOption.REPLACE_EXISTING);
    fetches.clear();
    touch(cache, 0, 1, 2, 3, 0, 1, 2, 3);
    assertThat(fetches).containsExactly("0+1", "1+1", "2+1");
  }

  @Test
  void diskThatTakesNothingOnlyMakesReadsSlower() throws IOException {
    Files.createFile(temp.resolve("cache"));
    touch(open(1L << 30), 0, 0);
    assertThat(fetches).hasSize(2);
    assertThat(scan.warnings()).singleElement().asString().contains("file_cache_dir");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void blockThatMeetsAFullDiskIsDroppedAndCachedLater() throws IOException {
    Files.createDirectory(temp.resolve("cache"));
    Files.createSymbolicLink(fileOf(0), Path.of("/dev/full"));
    touch(open(1L << 30), 0, 0, 0);
    assertThat(fetches).hasSize(2);
    assertThat(scan.warnings()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void concurrentReadersFetchOnceAndSurviveTheFetcher(boolean fetcherFails) throws Exception {
    FileCache cache = open(1L << 30);
    List<Thread> waiters = new ArrayList<>();
    List<FutureTask<Void>> reads = new ArrayList<>();
    FileCache.Source slow =
        (position, into, offset, length) -> {
          for (int i = 0; i < 4; i++) {
            reads.add(
                new FutureTask<>(
                    () -> {
                      touch(cache, 0);
                      return null;
                    }));
            waiters.add(new Thread(reads.get(i)));
            waiters.get(i).start();
          }
          while (waiters.stream()
              .anyMatch(waiter -> waiter.getState() != Thread.State.WAITING && waiter.isAlive())) {
            Thread.onSpinWait();
          }
          if (fetcherFails) {
            throw new IOException("cancelled");
          }
          source.read(position, into, offset, length);
        };
    if (fetcherFails) {
      assertThatThrownBy(() -> check(cache, slow, 0, 10)).hasMessage("cancelled");
    } else {
      check(cache, slow, 0, 10);
    }
    for (Future<Void> read : reads) {
      read.get();
    }
    assertThat(fetches).containsExactly("0+1");
  }

  @Test
  void environmentSetsFolderAndSize() {
    assertThat(
            CacheOptions.fromEnvironment(
                Map.of("SLUICE_DATA", "/d", "SLUICE_FILE_CACHE_SIZE", "2 MB")))
        .isEqualTo(new CacheOptions(Path.of("/d/file-cache"), 2 * MB));
    assertThatThrownBy(() -> CacheOptions.fromEnvironment(Map.of("SLUICE_FILE_CACHE_SIZE", "big")))
        .hasMessageContaining("SLUICE_FILE_CACHE_SIZE");
  }
}
