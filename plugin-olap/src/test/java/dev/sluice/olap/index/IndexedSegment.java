package dev.sluice.olap.index;

import dev.sluice.kit.PlainFilter;
import dev.sluice.olap.PlainContext;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/** Columns in memory with their indexes, and a context that records counters. */
final class IndexedSegment extends PlainContext {
  final Map<Column, List<Object>> values = new LinkedHashMap<>();
  final List<StoredIndex> indexes = new ArrayList<>();

  final IndexEvaluator evaluator = new IndexEvaluator();

  record Bytes(Index definition, Object key, byte[] bytes) implements StoredIndex {
    @Override
    public long length() {
      return bytes.length;
    }

    @Override
    public void read(long position, byte[] into, int length) {
      System.arraycopy(bytes, (int) position, into, 0, length);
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
    PlainFilter filter = new PlainFilter(List.copyOf(values.keySet()));
    return RoaringBitmap.bitmapOf(
        candidates.stream().filter(row -> filter.passes(predicate, row(row))).toArray());
  }

  List<Object> row(int row) {
    return values.values().stream().map(column -> column.get(row)).toList();
  }
}
