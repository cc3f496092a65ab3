package dev.sluice.olap.encoding;

import dev.sluice.spi.SluiceException;
import java.util.function.Function;

/** The errors for bytes that cannot be decoded. */
public final class Damage {
  private Damage() {}

  /** The error for a stored file, whose decoding failed with {@code cause}. */
  public static SluiceException inFile(Object file, Throwable cause) {
    if (cause instanceof SluiceException known) {
      return known;
    }
    return new SluiceException(
        SluiceException.Kind.CORRUPT_DATA,
        "The file "
            + file
            + " is damaged: "
            + reason(cause)
            + ". Restore it from a backup, or drop the table and load it again.",
        cause);
  }

  /** Decodes a split, handle or fragment that another JVM may have made. */
  public static <T> T decodeMessage(String name, byte[] frame, Function<Decoder, T> read) {
    try {
      Decoder in = Decoder.ofFrame(frame);
      Decoder.check(in.readVarint() == Format.VERSION, "it has another format version");
      return read.apply(in);
    } catch (RuntimeException e) {
      throw new SluiceException(
          SluiceException.Kind.CORRUPT_DATA,
          "Cannot decode an OLAP "
              + name
              + ": "
              + reason(e)
              + ". Check that every machine runs the same version of the plugin.",
          e);
    }
  }

  /** What a failure to decode says about the bytes. */
  public static String reason(Throwable cause) {
    return cause.getClass() == IllegalArgumentException.class && cause.getMessage() != null
        ? cause.getMessage()
        : "its structure is not valid";
  }
}
