package dev.sluice.hive.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Buffers;
import dev.sluice.hive.format.read.FileOpener;
import dev.sluice.hive.format.read.FileRead;
import dev.sluice.hive.format.read.ReadPlan;
import dev.sluice.spi.scan.Scanner;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Map;

/** Opens one scan's text files at the first line of a split. */
public final class TextOpener implements FileOpener {
  /** How files start that are no UTF-8 text, and what to do about each. */
  private static final Map<String, String> OTHER_FILES =
      Map.of(
          "fffe", "UTF-16 text. Set the table property serialization.encoding to UTF-16",
          "feff", "UTF-16 text. Set the table property serialization.encoding to UTF-16",
          "1f8b08", "gzip data. End its name with .gz",
          "28b52ffd", "Zstandard data. End its name with .zst",
          "504b0304", "a ZIP archive, such as a spreadsheet. Save it as text",
          "5041523115", "Parquet data. Declare the table STORED AS PARQUET",
          "53455106", "a SequenceFile, which is not supported. Rewrite it as text, Parquet or ORC",
          "4f626a01", "Avro data, which is not supported. Rewrite it as text, Parquet or ORC");

  private final ReadPlan plan;
  private final TextOptions options;
  private final FieldsFactory fields;
  private final Utf8Check utf8;

  private interface FieldsFactory {
    LineFields create(Lines lines, Doubts doubts, Buffers buffers);
  }

  public TextOpener(ReadPlan plan) {
    this.plan = plan;
    FileFormat format = plan.format();
    options = TextOptions.of(format);
    utf8 =
        format.kind() == FileFormat.Kind.TEXT
            ? new Utf8Check(Delimiters.of(format).declared())
            : new Utf8Check();
    ScalarText scalars = new ScalarText(format);
    if (format.kind() == FileFormat.Kind.JSON) {
      fields = (lines, doubts, buffers) -> new JsonFields(plan, scalars, lines, doubts, buffers);
    } else if (format.kind() == FileFormat.Kind.CSV) {
      CsvSyntax syntax = CsvSyntax.of(format);
      CsvSyntax.checkFlat(plan.columns());
      fields =
          (lines, doubts, buffers) -> new CsvFields(plan, syntax, scalars, lines, doubts, buffers);
    } else {
      Delimiters delimiters = Delimiters.of(format);
      fields =
          (lines, doubts, buffers) ->
              new DelimitedFields(plan, delimiters, scalars, lines, doubts, buffers);
    }
  }

  @Override
  public Scanner open(FileRead file) throws IOException {
    long start =
        file.start() > 0 && options.headerLines() > 0
            ? Math.max(file.start(), headerEnd(file))
            : file.start();
    TextSource source = source(file, start);
    try {
      boolean isPlain = TextCodec.of(file.location()) == TextCodec.NONE;
      Lines lines =
          new Lines(
              source,
              file.buffers(),
              options.footerLines(),
              isPlain ? file.length() - start : 8 * file.length());
      if (start == 0) {
        checkIsText(lines.startFile());
      }
      lines.skip(start == 0 ? options.headerLines() : 1);
      Doubts doubts = new Doubts(lines, file.location(), start, isPlain);
      return new TextScanner(
          plan,
          source,
          lines,
          fields.create(lines, doubts, file.buffers()),
          doubts,
          utf8,
          start == 0);
    } catch (IOException | RuntimeException e) {
      source.close();
      throw e;
    }
  }

  private TextSource source(FileRead file, long start) throws IOException {
    TextSource bytes = TextCodec.of(file.location()).open(file, start, file.end());
    return options.charset().equals(UTF_8)
        ? bytes
        : TextSource.of(new Utf8Stream(bytes.text(), options.charset()), Long.MAX_VALUE);
  }

  /** Where the first row starts. A header may be longer than a split. */
  private long headerEnd(FileRead file) throws IOException {
    try (TextSource source = TextCodec.NONE.open(file, 0, 0)) {
      Lines lines = new Lines(source, file.buffers(), 0, 16 << 10);
      lines.skip(options.headerLines());
      return lines.nextOffset();
    }
  }

  private static void checkIsText(byte[] start) {
    String hex = HexFormat.of().formatHex(start);
    OTHER_FILES.forEach(
        (magic, advice) -> {
          if (hex.startsWith(magic)) {
            throw BadFile.mismatch("it is " + advice + ".");
          }
        });
  }
}
