package dev.sluice.olap.index;

import dev.sluice.spi.config.PropertyValues;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.context.Span;
import dev.sluice.spi.context.StatementContext;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.ColumnPredicate;
import dev.sluice.spi.predicate.Comparison;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.InBitmap;
import dev.sluice.spi.predicate.IsNull;
import dev.sluice.spi.predicate.Match;
import dev.sluice.spi.predicate.Not;
import dev.sluice.spi.predicate.Or;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/** Columns in memory with their indexes, and a context that records counters. */
final class IndexedSegment implements StatementContext {
  final Map<Column, List<Object>> values = new LinkedHashMap<>();
  final List<StoredIndex> indexes = new ArrayList<>();
  final Map<String, Long> counters = new HashMap<>();
  final IndexEvaluator evaluator = new IndexEvaluator();
  PropertyValues settings = PropertyValues.DEFAULTS;

  record Bytes(Index definition, Object key, byte[] bytes) implements StoredIndex {
    @Override
    public long length() {
      return bytes.length;
    }

    @Override
    public ByteBuffer read(long position, int length) {
      return ByteBuffer.wrap(bytes, (int) position, length).asReadOnlyBuffer();
    }
  }

  Column add(String name, Type type, int rows, IntFunction<Object> value) {
    Column column = new Column(name, type);
    values.put(column, IntStream.range(0, rows).mapToObj(value).toList());
    return column;
  }

  Bytes index(Column column, Index.Kind kind, Tokenizer parser) throws IOException {
    Index index = new Index("i" + indexes.size(), column.name(), kind, Optional.ofNullable(parser));
    IndexBuilder builder =
        IndexBuilder.of(TableDefinition.of(new TableName("s", "t"), List.of(column)), index);
    List<Object> all = values.get(column);
    for (int from = 0, batch = 0; from < all.size(); from += 1000, batch++) {
      VectorBuilder flat = VectorBuilder.of(column.type(), 0);
      all.subList(from, Math.min(all.size(), from + 1000)).forEach(flat::append);
      builder.append(
          batch % 2 == 0
              ? flat.build()
              : new DictionaryVector(
                  flat.build(), flat.size(), IntStream.range(0, flat.size()).toArray()));
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    builder.writeTo(out);
    Bytes stored = new Bytes(index, "segment " + UUID.randomUUID(), out.toByteArray());
    indexes.add(stored);
    return stored;
  }

  RoaringBitmap allRows() {
    return RoaringBitmap.bitmapOfRange(0, values.values().iterator().next().size());
  }

  IndexedRows filter(Predicate... conjuncts) throws IOException {
    return evaluator.filter(List.of(conjuncts), allRows(), indexes, this);
  }

  /** The candidates that pass, found row by row. */
  RoaringBitmap passing(Predicate predicate, RoaringBitmap candidates) {
    return RoaringBitmap.bitmapOf(
        candidates.stream().filter(row -> Boolean.TRUE.equals(truth(predicate, row))).toArray());
  }

  private Boolean truth(Predicate predicate, int row) {
    if (predicate instanceof Not not) {
      Boolean operand = truth(not.operand(), row);
      return operand == null ? null : !operand;
    } else if (predicate instanceof And and) {
      return fold(and.operands(), row, false);
    } else if (predicate instanceof Or or) {
      return fold(or.operands(), row, true);
    }
    Object value = values.get(((ColumnPredicate) predicate).column()).get(row);
    if (predicate instanceof IsNull) {
      return value == null;
    } else if (value == null) {
      return null;
    } else if (predicate instanceof Comparison comparison) {
      return comparison.operator().holds(Values.compare(value, comparison.value()));
    } else if (predicate instanceof In in) {
      return in.values().stream().anyMatch(member -> Values.compare(value, member) == 0);
    } else if (predicate instanceof InBitmap in) {
      return in.members().contains((Long) value);
    }
    Match match = (Match) predicate;
    List<String> words = match.tokenizer().tokens((String) value);
    List<String> query = match.tokenizer().tokens(match.query());
    return !query.isEmpty()
        && switch (match.mode()) {
          case ANY -> !Collections.disjoint(words, query);
          case ALL -> words.containsAll(query);
          case PHRASE -> Collections.indexOfSubList(words, query) >= 0;
        };
  }

  private Boolean fold(List<Predicate> operands, int row, boolean decisive) {
    Boolean result = !decisive;
    for (Predicate operand : operands) {
      Boolean truth = truth(operand, row);
      if (truth == null) {
        result = null;
      } else if (truth == decisive) {
        return decisive;
      }
    }
    return result;
  }

  @Override
  public String user() {
    return "test";
  }

  @Override
  public PropertyValues settings() {
    return settings;
  }

  @Override
  public void count(String counter, long amount) {
    counters.merge(counter, amount, Long::sum);
  }

  @Override
  public MemoryAccount memory(String holder) {
    return bytes -> {};
  }

  @Override
  public Span span(String name) {
    return () -> {};
  }

  @Override
  public void warn(String message) {
    throw new AssertionError(message);
  }
}
