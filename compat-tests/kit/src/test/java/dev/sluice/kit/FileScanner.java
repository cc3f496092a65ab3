package dev.sluice.kit;

import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.ValueText;
import dev.sluice.spi.type.Values;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads one file of {@link FileConnector}, and applies the request's comparisons. */
final class FileScanner implements Scanner {
  private static final List<Column> COLUMNS = FileConnector.TABLE.columns();

  private final FileConnector connector;
  private final Fault fault;
  private final ScanRequest request;
  private final BufferedReader lines;
  private long returned;
  private boolean ended;

  FileScanner(FileConnector connector, Path file, ScanRequest request) throws IOException {
    this.connector = connector;
    this.fault = connector.fault;
    this.request = request;
    this.lines = Files.newBufferedReader(file);
  }

  @Override
  @SuppressWarnings("NullOptional") // One of the faults.
  public Optional<Batch> next() throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    while (rows.size() < 100 && !ended) {
      String line = lines.readLine();
      ended =
          line == null
              || (fault == Fault.LIMITS_BEFORE_THE_HOST_FILTERS && returned >= request.limit());
      if (!ended && passes(parse(line))) {
        rows.add(parse(line));
        returned++;
      }
    }
    if (rows.isEmpty()) {
      return fault == Fault.RETURNS_NULL_AT_THE_END ? null : Optional.empty();
    }
    connector.buffer = rows;
    return Optional.of(
        new Batch() {
          @Override
          public int rowCount() {
            return rows.size();
          }

          @Override
          public Vector load(int column, Selection selected) {
            List<List<Object>> source = fault == Fault.SHARES_ONE_BUFFER ? connector.buffer : rows;
            Column wanted = request.columns().get(column);
            int position = COLUMNS.indexOf(wanted);
            if (fault == Fault.IGNORES_COLUMN_ORDER && column < 2 && position < 2) {
              position = column;
            }
            VectorBuilder values = VectorBuilder.of(wanted.type(), selected.size());
            for (int i = 0; i < selected.size(); i++) {
              int row = fault == Fault.LOADS_A_PREFIX_FOR_ANY_SELECTION ? i : selected.row(i);
              values.append(source.get(row).get(position));
            }
            return values.build();
          }
        });
  }

  @Override
  public void close() throws IOException {
    if (ended || fault != Fault.LEAKS_FILE_WHEN_CLOSED_EARLY) {
      lines.close();
    }
  }

  private static List<Object> parse(String line) {
    String[] fields = line.split("\t", -1);
    return IntStream.range(0, fields.length)
        .mapToObj(
            i ->
                fields[i].equals("null")
                    ? null
                    : ValueText.parse(COLUMNS.get(i).type(), fields[i]).orElseThrow())
        .toList();
  }

  private boolean passes(List<Object> row) {
    for (Predicate conjunct : request.conjuncts()) {
      if (conjunct instanceof Comparison comparison
          && !passes(comparison, row.get(COLUMNS.indexOf(comparison.column())))) {
        return false;
      }
    }
    return true;
  }

  private boolean passes(Comparison comparison, Object value) {
    Comparison.Operator operator = comparison.operator();
    if (value == null) {
      return fault == Fault.NULL_PASSES_NOT_EQUAL && operator == Comparison.Operator.NOT_EQUAL;
    } else if (fault == Fault.TAKES_AT_MOST_FOR_LESS
        && operator == Comparison.Operator.LESS_OR_EQUAL) {
      operator = Comparison.Operator.LESS;
    }
    return operator.holds(Values.compare(value, comparison.value()));
  }
}
