package dev.sluice.hive.format.orc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.hive.format.RowColumns;
import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.FileRead;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.List;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcUtils;
import org.apache.orc.TypeDescription;

/** The tail of an ORC file, read without Hadoop's file systems and configuration. */
public final class OrcFooter {
  private static final int MAX_BYTES = 128 << 20;
  private static final int MAX_DEPTH = 200;

  private final OrcProto.PostScript postScript;
  private final OrcProto.Footer footer;
  private final TypeDescription schema;
  private final long footerStart;

  OrcFooter(OrcBytes bytes) throws IOException {
    long length = bytes.length();
    BadFile.check(length > 4, "it is too short to hold a footer");
    int scriptLength = bytes.read(length - 1, 1).get() & 0xFF;
    postScript = OrcProto.PostScript.parseFrom(bytes.read(length - 1 - scriptLength, scriptLength));
    // Hive 0.11 put the mark at the start only.
    BadFile.check(
        postScript.getMagic().equals(OrcFile.MAGIC)
            || bytes.read(0, 3).equals(UTF_8.encode(OrcFile.MAGIC)),
        "it does not have ORC's mark");
    BadFile.check(
        postScript.getFooterLength() > 0 && postScript.getFooterLength() < length,
        "it does not end with a footer");
    if (Math.max(postScript.getFooterLength(), postScript.getMetadataLength()) > MAX_BYTES) {
      throw BadFile.tooLarge("its footer", MAX_BYTES, "Rewrite it with fewer, larger stripes.");
    } else if (postScript.getVersionCount() > 0 && postScript.getVersion(0) > 0) {
      throw BadFile.unsupported("format version " + postScript.getVersion(0));
    }
    long blockSize =
        postScript.hasCompressionBlockSize() ? postScript.getCompressionBlockSize() : 256 << 10;
    BadFile.check(blockSize >= 0 && blockSize <= 1 << 24, "its compression block size is invalid");
    bytes.useCompression(
        CompressionKind.valueOf(postScript.getCompression().name()), (int) blockSize);
    footerStart = length - 1 - scriptLength - postScript.getFooterLength();
    footer = bytes.parse(OrcProto.Footer.parser(), footerStart, postScript.getFooterLength());
    if (footer.hasEncryption()) {
      throw BadFile.unsupported("encryption");
    }
    checkDepth(0, 0);
    OrcUtils.isValidTypeTree(footer.getTypesList(), 0);
    schema = OrcUtils.convertTypeFromProtobuf(footer.getTypesList(), 0);
    if (schema.getCategory() != TypeDescription.Category.STRUCT) {
      throw BadFile.unsupported("a " + schema.getCategory() + " in place of a row");
    }
  }

  /** The file's columns, or those of the rows in its events. */
  public static List<Column> columns(FileRead file) throws IOException {
    try (OrcBytes bytes = new OrcBytes(file)) {
      TypeDescription schema = new OrcFooter(bytes).schema;
      return OrcTypes.toType(
              OrcLayout.isAcid(schema) ? schema.getChildren().get(RowColumns.EVENT.size()) : schema)
          .fields();
    }
  }

  /** The number of rows in the file. */
  public static long rowCount(FileRead file) throws IOException {
    try (OrcBytes bytes = new OrcBytes(file)) {
      return new OrcFooter(bytes)
          .footer.getStripesList().stream()
              .mapToLong(OrcProto.StripeInformation::getNumberOfRows)
              .sum();
    }
  }

  OrcProto.Footer proto() {
    return footer;
  }

  TypeDescription schema() {
    return schema;
  }

  OrcFile.WriterVersion writerVersion() {
    return OrcFile.WriterVersion.from(
        OrcFile.WriterImplementation.from(footer.getWriter()), postScript.getWriterVersion());
  }

  /** Whether days before 1582 are Julian, which Hive takes them to be unless the file says no. */
  boolean isJulian() {
    return footer.hasCalendar()
        ? footer.getCalendar() != OrcProto.CalendarKind.PROLEPTIC_GREGORIAN
        : footer.getWriter() != OrcFile.WriterImplementation.ORC_CPP.getId();
  }

  /** The statistics of each stripe, or of none. */
  List<OrcProto.StripeStatistics> stripeStatistics(OrcBytes bytes) throws IOException {
    long length = postScript.getMetadataLength();
    return length == 0
        ? List.of()
        : bytes
            .parse(OrcProto.Metadata.parser(), footerStart - length, length)
            .getStripeStatsList();
  }

  /** Types are numbered in the order of a walk, so this visits each once. */
  private int checkDepth(int type, int depth) {
    if (depth > MAX_DEPTH) {
      throw BadFile.unsupported("types nested more than " + MAX_DEPTH + " deep");
    }
    int next = type + 1;
    for (int child : footer.getTypes(type).getSubtypesList()) {
      BadFile.check(child == next, "its schema is out of order");
      next = checkDepth(child, depth + 1);
    }
    return next;
  }
}
