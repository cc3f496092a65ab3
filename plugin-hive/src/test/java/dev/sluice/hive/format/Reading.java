package dev.sluice.hive.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.predicate.Statistics;
import dev.sluice.spi.predicate.ValueRange;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** Reads a file as a host would, and gives its rows as plain values. */
public final class Reading {
  public final RecordingContext context = new RecordingContext();
  private final FileFormat format;
  private final List<Column> dataColumns;
  private List<Column> columns;
  private final List<Predicate> conjuncts = new ArrayList<>();
  private String name = "/warehouse/t/part-0";
  private long splitSize = Long.MAX_VALUE;

  /** Reads all columns of a table such as {@code "id INT, name STRING"}. */
  public Reading(FileFormat format, String declared) {
    this.format = format;
    dataColumns = columns(declared);
    columns = dataColumns;
  }

  public static List<Column> columns(String declared) {
    Type row = Type.parse("struct<" + declared + ">");
    assertThat(row.isNested()).as(declared).isTrue();
    return row.fields();
  }

  /** A format with properties given as name, value, name, value. */
  public static FileFormat format(FileFormat.Kind kind, String... properties) {
    Map<String, String> map = new HashMap<>();
    for (int i = 0; i < properties.length; i += 2) {
      map.put(properties[i], properties[i + 1]);
    }
    return new FileFormat(kind, map);
  }

  /** A value with byte arrays as hex, and maps as lists of entries, so that equal means equal. */
  public static Object plain(Object value) {
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> Arrays.asList(plain(entry.getKey()), plain(entry.getValue())))
          .toList();
    }
    return value instanceof List<?> list ? list.stream().map(Reading::plain).toList() : value;
  }

  public Reading select(List<Column> wanted) {
    columns = wanted;
    return this;
  }

  public Reading named(String fileName) {
    name = "/warehouse/t/" + fileName;
    return this;
  }

  public Reading inSplitsOf(long bytes) {
    splitSize = bytes;
    return this;
  }

  public Column column(String columnName) {
    return columns.stream()
        .filter(column -> column.name().equals(columnName))
        .findFirst()
        .orElseThrow();
  }

  public Reading where(Predicate conjunct) {
    conjuncts.add(conjunct);
    return this;
  }

  public Reading where(String column, Comparison.Operator operator, Object value) {
    return where(new Comparison(column(column), operator, value));
  }

  public Scanner open(DataFile file) throws IOException {
    return reader().open(file, 0, file.length(), Map.of());
  }

  /** The rows that pass the conjuncts, each as text such as {@code [1, a]}. */
  public List<String> lines(byte[] file) throws IOException {
    return rows(file).stream().map(Object::toString).toList();
  }

  /** The rows that pass the conjuncts. */
  public List<Object> rows(byte[] file) throws IOException {
    return rows(new MemoryFile(name, file, false));
  }

  public List<Object> rows(DataFile file) throws IOException {
    return values(file).stream().map(Reading::plain).toList();
  }

  List<Column> columns() {
    return columns;
  }

  List<List<Object>> values(byte[] file) throws IOException {
    return values(new MemoryFile(name, file, false));
  }

  private List<List<Object>> values(DataFile file) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    FormatReader reader = reader();
    long step = format.isSplittable(name) ? Math.min(splitSize, file.length()) : file.length();
    for (long start = 0; start < file.length(); start += step) {
      try (Scanner scanner =
          reader.open(file, start, Math.min(step, file.length() - start), Map.of())) {
        for (Optional<Batch> batch = scanner.next(); batch.isPresent(); batch = scanner.next()) {
          addPassing(scanner, load(batch.get(), Selection.prefix(batch.get().rowCount())), rows);
        }
      }
    }
    context.endScan();
    assertThat(context.memory).isZero();
    return rows;
  }

  /** Loads random rows and columns, and checks each against the whole file's rows. */
  public void checkRandomSelections(byte[] file, List<?> expected, long seed) throws IOException {
    Random random = new Random(seed);
    int first = 0;
    try (Scanner scanner = open(new MemoryFile(name, file, seed % 2 == 0))) {
      for (Optional<Batch> next = scanner.next(); next.isPresent(); next = scanner.next()) {
        Batch batch = next.get();
        for (int column = 0; column < columns.size(); column++) {
          double share = new double[] {0, 0.001, 0.1, 0.6, 1}[random.nextInt(5)];
          int[] rows =
              IntStream.range(0, batch.rowCount())
                  .filter(row -> random.nextDouble() < share)
                  .toArray();
          if (random.nextInt(4) > 0) {
            Vector values = batch.load(column, Selection.of(rows, rows.length));
            assertThat(values.size()).isEqualTo(rows.length);
            assertThat(values.type()).isEqualTo(columns.get(column).type());
            for (int i = 0; i < rows.length; i++) {
              Object wanted = ((List<?>) expected.get(first + rows[i])).get(column);
              if (!Objects.equals(plain(values.get(i)), wanted)) {
                assertThat(plain(values.get(i)))
                    .as("%s, row %d", columns.get(column), first + rows[i])
                    .isEqualTo(wanted);
              }
            }
          }
        }
        first += batch.rowCount();
      }
    }
    assertThat(first).isEqualTo(expected.size());
  }

  private FormatReader reader() {
    return new FormatReader(format, dataColumns, columns, conjuncts, context);
  }

  private LoadedBatch load(Batch batch, Selection rows) throws IOException {
    List<Vector> vectors = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      vectors.add(batch.load(column, rows));
    }
    return new LoadedBatch(rows.size(), vectors);
  }

  private void addPassing(Scanner scanner, LoadedBatch batch, List<List<Object>> rows) {
    List<Predicate> unchecked =
        conjuncts.stream().filter(conjunct -> !scanner.guarantees(conjunct)).toList();
    for (int row = 0; row < batch.rowCount(); row++) {
      List<Object> values = batch.row(row);
      Statistics exact = column -> ValueRange.exactly(values.get(columns.indexOf(column)));
      if (exact.mayMatch(unchecked)) {
        rows.add(values);
      }
    }
  }
}
