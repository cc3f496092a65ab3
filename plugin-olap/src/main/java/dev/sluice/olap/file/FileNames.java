package dev.sluice.olap.file;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * The names of data files: {@code OWNER-WRITE-RANDOM.seg}, where the owner is the connector that
 * began the write. A cold file ends in {@code .cold}, and an empty local file of that name stands
 * for it, so that leftovers are found and removed in one way for both tiers.
 */
public final class FileNames {
  private static final String LOCAL = ".seg";
  private static final String COLD = ".cold";
  private static final Pattern DATA_FILE =
      Pattern.compile("[0-9a-z_]+-[0-9a-z]+-[0-9a-z]+\\.(seg|cold)");
  private static final Pattern WRITE = Pattern.compile("[0-9a-z_]+-[0-9a-z]+");
  private static final Pattern TABLE_ID = Pattern.compile("[0-9a-f]{16}");

  private FileNames() {}

  /** Sixteen hex digits that no one else picks. */
  public static String randomId() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }

  public static boolean isDataFile(String name) {
    return DATA_FILE.matcher(name).matches();
  }

  public static boolean isWrite(String name) {
    return WRITE.matcher(name).matches();
  }

  public static boolean isTableId(String name) {
    return TABLE_ID.matcher(name).matches();
  }

  public static boolean isCold(String file) {
    return file.endsWith(COLD);
  }

  /** The {@code OWNER-WRITE} of a data file. */
  public static String writeOf(String file) {
    return file.substring(0, file.lastIndexOf('-'));
  }

  /** The {@code OWNER} of a data file. */
  public static String ownerOf(String file) {
    return file.substring(0, file.indexOf('-'));
  }

  static String newFile(String write, boolean cold) {
    return write + "-" + randomId() + (cold ? COLD : LOCAL);
  }
}
