package dev.sluice.hive.format.read;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.spi.SluiceException;
import org.jspecify.annotations.Nullable;

/** A reason why a file cannot be read, thrown by code that does not know the file's name. */
public final class BadFile extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final SluiceException.Kind kind;

  private BadFile(SluiceException.Kind kind, String reason, @Nullable Throwable cause) {
    super(reason, cause);
    this.kind = kind;
  }

  /** Bytes that break the format's rules, for a reason like "a page is shorter than its values". */
  public static BadFile damaged(String reason) {
    return damaged(reason, null);
  }

  static BadFile damaged(String reason, @Nullable Throwable cause) {
    return new BadFile(
        SluiceException.Kind.CORRUPT_DATA,
        reason
            + ". The file is damaged or has another format. Restore it, or move it out of the table.",
        cause);
  }

  /** Fails as {@link #damaged} unless a condition holds. */
  public static void check(boolean condition, String reason) {
    if (!condition) {
      throw damaged(reason);
    }
  }

  /** A valid file that uses a feature which cannot be read. */
  public static BadFile unsupported(String feature) {
    return new BadFile(
        SluiceException.Kind.UNSUPPORTED,
        "it uses " + feature + ", which is not supported. Rewrite the file without it.",
        null);
  }

  /** A part of a file that is past a stated limit. */
  public static BadFile tooLarge(String part, int limit, String remedy) {
    return new BadFile(
        SluiceException.Kind.LIMIT_EXCEEDED,
        part + " is larger than the limit of " + (limit >> 20) + " MB. " + remedy,
        null);
  }

  /** Values whose stated lengths the heap cannot hold. */
  public static BadFile exceedsHeap() {
    return new BadFile(
        SluiceException.Kind.LIMIT_EXCEEDED,
        "some of its values do not fit in memory. Unless the file is damaged, give the JVM a larger heap.",
        null);
  }

  /** A valid file that does not agree with the table's definition. The text includes the remedy. */
  public static BadFile mismatch(String reasonAndRemedy) {
    return new BadFile(SluiceException.Kind.USER_ERROR, reasonAndRemedy, null);
  }

  SluiceException in(FileFormat format, String location) {
    return new SluiceException(
        kind,
        "Cannot read " + format.kind().title() + " file " + location + ": " + getMessage(),
        getCause());
  }
}
