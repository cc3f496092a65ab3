package dev.sluice.hive.format.read;

import dev.sluice.hive.format.DataFile;
import dev.sluice.hive.format.FileFormat;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Statistics;
import dev.sluice.spi.predicate.ValueRange;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a byte range of a file. It counts the bytes, and gives failures the file's name.
 */
public final class FileRead implements DataFile {
  private final DataFile file;
  private final long start;
  private final long end;
  private final Map<String, Vector> constants;
  private final Buffers buffers;
  private long uncountedBytes;
  private @Nullable Exception storageFailure;

  public FileRead(
      DataFile file, long start, long length, Map<String, Vector> constants, Buffers buffers) {
    this.file = file;
    this.start = start;
    this.end = start + Math.min(length, file.length() - start);
    this.constants = constants;
    this.buffers = buffers;
  }

  /** A reading of a file's metadata, outside any scan. */
  public static FileRead whole(DataFile file) {
    return new FileRead(file, 0, file.length(), Map.of(), Buffers.uncharged());
  }

  @Override
  public String location() {
    return file.location();
  }

  @Override
  public long length() {
    return file.length();
  }

  @Override
  public boolean isRemote() {
    return file.isRemote();
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) throws IOException {
    BadFile.check(
        position >= 0 && length >= 0 && length <= length() - position,
        "it points past its own end");
    try {
      file.read(position, into, offset, length);
    } catch (IOException | RuntimeException e) {
      storageFailure = e;
      throw e;
    }
    uncountedBytes += length;
  }

  /** Where the range starts. */
  public long start() {
    return start;
  }

  /** Where the range ends. */
  public long end() {
    return end;
  }

  public Buffers buffers() {
    return buffers;
  }

  /** The one value of a column that the file does not hold: a partition's key, or NULL. */
  public Vector constant(Column column) {
    Vector value = constants.get(column.name());
    return value != null ? value : ConstantVector.of(column.type(), null, 1).value();
  }

  /** What is known of some rows, given the ranges of the stored columns by their batch index. */
  public Statistics statistics(ReadPlan plan, IntFunction<ValueRange> stored) {
    return column -> {
      int index = plan.indexOf(column);
      if (index < 0) {
        return ValueRange.UNKNOWN;
      }
      return plan.isStored(index)
          ? stored.apply(index)
          : ValueRange.exactly(constant(column).get(0));
    };
  }

  /** The bytes read since the last call. */
  long takeBytesRead() {
    long bytes = uncountedBytes;
    uncountedBytes = 0;
    return bytes;
  }

  /**
   * The error to report for a failure. Decoders leave many checks to the JVM, and libraries report
   * damage in many ways, so whatever storage did not cause is the fault of the bytes.
   *
   * @throws IOException the storage's own failure
   */
  public RuntimeException explain(FileFormat format, Exception failure) throws IOException {
    if (storageFailure instanceof IOException storage) {
      throw storage;
    } else if (storageFailure instanceof RuntimeException storage) {
      return storage;
    }
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SluiceException known) {
        return known;
      } else if (cause instanceof BadFile bad) {
        return bad.in(format, location());
      }
    }
    return BadFile.damaged("decoding it failed with " + failure, failure).in(format, location());
  }

  @Override
  public void close() throws IOException {
    buffers.close();
    file.close();
  }
}
