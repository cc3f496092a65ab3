package dev.sluice.hive.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.read.Coercion;
import dev.sluice.hive.format.read.ReadPlan;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the lines that start in a split. */
final class TextScanner implements Scanner, Batch {
  private final ReadPlan plan;
  private final TextSource source;
  private final Lines lines;
  private final LineFields fields;
  private final Doubts doubts;
  private final Utf8Check utf8;
  private final @Nullable Coercion[] coercions;
  private final boolean isJson;
  private boolean atFirstRow;

  TextScanner(
      ReadPlan plan,
      TextSource source,
      Lines lines,
      LineFields fields,
      Doubts doubts,
      Utf8Check utf8,
      boolean startsFile) {
    this.plan = plan;
    this.source = source;
    this.lines = lines;
    this.fields = fields;
    this.doubts = doubts;
    this.utf8 = utf8;
    coercions = new Coercion[plan.columns().size()];
    isJson = plan.format().kind() == FileFormat.Kind.JSON;
    atFirstRow = startsFile && !isJson;
  }

  @Override
  public Optional<Batch> next() throws IOException {
    if (!lines.next()) {
      return Optional.empty();
    }
    if (atFirstRow) {
      atFirstRow = false;
      checkForHeader();
    }
    checkEncoding();
    if (isJson) {
      lines.dropBlank();
    }
    fields.split();
    return Optional.of(this);
  }

  @Override
  public int rowCount() {
    return lines.count();
  }

  @Override
  public Vector load(int column, Selection rows) throws IOException {
    Coercion coercion = coercions[column];
    if (coercion == null) {
      Column declared = plan.dataColumns().get(plan.position(column));
      coercion = new Coercion(declared.name(), declared.type(), plan.columns().get(column).type());
      coercions[column] = coercion;
    }
    return coercion.apply(fields.load(plan.position(column), rows));
  }

  @Override
  public void close() throws IOException {
    try (source) {
      doubts.report(plan.context());
    }
  }

  /** In a table of strings, nothing else would show that a header was read as a row. */
  private void checkForHeader() {
    String names =
        letters(plan.dataColumns().stream().map(Column::name).collect(Collectors.joining()));
    int length = lines.end(0) - lines.start(0);
    if (!names.isEmpty()
        && length < 10 * names.length()
        && letters(new String(lines.data(), lines.start(0), length, UTF_8))
            .equalsIgnoreCase(names)) {
      doubts.raise(Suspicion.HEADER, 0);
    }
  }

  private static String letters(String text) {
    return text.codePoints()
        .filter(Character::isLetterOrDigit)
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }

  private void checkEncoding() {
    if (!utf8.passes(lines.data(), lines.start(0), lines.end(lines.count() - 1))) {
      for (int line = 0; line < lines.count(); line++) {
        if (!utf8.passes(lines.data(), lines.start(line), lines.end(line))) {
          doubts.raise(Suspicion.ENCODING, line);
        }
      }
    }
  }
}
