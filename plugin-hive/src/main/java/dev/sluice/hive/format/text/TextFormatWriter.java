package dev.sluice.hive.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.FormatWriter;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;

/** Writes an uncompressed text file, with the header and footer lines that its table skips. */
public final class TextFormatWriter implements FormatWriter {
  private final TextOptions options;
  private final LineEncoder encoder;
  private final OutputStream stream;
  private final Writer out;
  private final MemoryAccount memory;
  private final StringBuilder lines = new StringBuilder();
  private long written;

  public TextFormatWriter(
      FileFormat format, List<Column> columns, OutputStream stream, MemoryAccount memory)
      throws IOException {
    this.stream = stream;
    this.memory = memory;
    options = TextOptions.of(format);
    encoder = encoder(format, columns);
    out = new OutputStreamWriter(stream, options.charset().newEncoder());
    if (options.headerLines() > 0) {
      List<Column> names =
          columns.stream().map(column -> new Column(column.name(), Type.STRING)).toList();
      encoder(format, names)
          .write(new ArrayList<>(names.stream().map(Column::name).toList()), lines);
      lines.append("\n".repeat(options.headerLines()));
    }
  }

  /** Refuses a format or columns that cannot be written. */
  public static void check(FileFormat format, List<Column> columns) {
    if (!TextOptions.of(format).charset().canEncode()) {
      throw TextOptions.invalid(
          "serialization.encoding",
          format,
          "That character set can only be read, so choose another.");
    }
    encoder(format, columns);
  }

  @Override
  public void append(LoadedBatch batch) throws IOException {
    for (int row = 0; row < batch.rowCount(); row++) {
      int start = lines.length();
      encoder.write(batch.row(row), lines);
      if (3L * (lines.length() - start) > Lines.MAX_LINE_BYTES
          && lines.substring(start).getBytes(UTF_8).length > Lines.MAX_LINE_BYTES) {
        throw SluiceException.userError(
            "A row is longer than the limit of "
                + (Lines.MAX_LINE_BYTES >> 20)
                + " MB for a line of text. Store the table as Parquet.");
      }
      lines.append('\n');
    }
    memory.set(2L * lines.capacity());
    flush();
  }

  @Override
  public long writtenBytes() {
    return written;
  }

  @Override
  public void finish() throws IOException {
    lines.append("\n".repeat(options.footerLines()));
    flush();
    out.close();
  }

  @Override
  public void close() throws IOException {
    memory.close();
    stream.close();
  }

  private void flush() throws IOException {
    try {
      out.append(lines);
    } catch (CharacterCodingException e) {
      throw SluiceException.userError(
          "A value has a character that the table's encoding, "
              + options.charset()
              + ", lacks. Set serialization.encoding to UTF-8.");
    }
    written += lines.length();
    lines.setLength(0);
  }

  private static LineEncoder encoder(FileFormat format, List<Column> columns) {
    return switch (format.kind()) {
      case JSON -> new JsonEncoder(JsonFields.keys(format, columns), columns);
      case CSV -> {
        CsvSyntax.checkFlat(columns);
        yield new CsvEncoder(CsvSyntax.of(format), columns);
      }
      default -> new DelimitedEncoder(format, columns);
    };
  }
}
