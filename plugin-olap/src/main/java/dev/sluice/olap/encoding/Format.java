package dev.sluice.olap.encoding;

import dev.sluice.spi.SluiceException;

/** The version of the stored format. */
public final class Format {
  /** What this plugin writes, and the newest that it reads. */
  public static final int VERSION = 1;

  private Format() {}

  /** Starts a split, handle or fragment, for {@link Damage#decodeMessage}. */
  public static Encoder newMessage() {
    return new Encoder().writeVarint(VERSION);
  }

  /** Reads the magic number and version that a manifest or segment starts with. */
  public static void check(Decoder in, int magic, Object file) {
    Decoder.check(in.readInt() == magic, "its magic number is wrong");
    int version = in.readInt();
    if (version != VERSION) {
      throw new SluiceException(
          SluiceException.Kind.UNSUPPORTED,
          "The file "
              + file
              + " has format version "
              + version
              + ", and this plugin reads version "
              + VERSION
              + ". Upgrade the OLAP plugin.");
    }
  }
}
