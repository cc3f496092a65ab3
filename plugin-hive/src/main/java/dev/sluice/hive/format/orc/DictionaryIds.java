package dev.sluice.hive.format.orc;

import static java.util.Objects.requireNonNull;

import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Coercion;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.io.filter.FilterContext;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.IntegerReader;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.TreeReaderFactory;
import org.apache.orc.impl.reader.StripePlanner;
import org.jspecify.annotations.Nullable;

/** Reads a stripe's dictionary of strings and its ids apart, where orc-core would join them. */
final class DictionaryIds extends TreeReaderFactory.TreeReader {
  private final IntegerReader ids;
  private final Vector dictionary;
  private final int nullId;

  DictionaryIds(
      OrcBinding binding, StripePlanner stripe, TreeReaderFactory.Context context, OrcBytes bytes)
      throws IOException {
    super(binding.source().getId(), null, context);
    OrcProto.ColumnEncoding encoding = stripe.getEncoding(columnId);
    ids =
        createIntegerReader(
            encoding.getKind(), stream(stripe, OrcProto.Stream.Kind.DATA), false, context);
    nullId = encoding.getDictionarySize();
    int size = stream(stripe, OrcProto.Stream.Kind.PRESENT) == null ? nullId : nullId + 1;
    bytes.charge(8L * size);
    int[] starts = new int[size];
    int[] ends = new int[size];
    IntegerReader lengths =
        createIntegerReader(
            encoding.getKind(), stream(stripe, OrcProto.Stream.Kind.LENGTH), false, context);
    int total = 0;
    for (int id = 0; id < nullId; id++) {
      starts[id] = total;
      total = Math.toIntExact(total + lengths.next());
      BadFile.check(total >= starts[id], "a string's length is invalid");
      ends[id] = total;
    }
    bytes.charge(total);
    byte[] data = new byte[total];
    BadFile.check(
        total == 0
            || requireNonNull(stream(stripe, OrcProto.Stream.Kind.DICTIONARY_DATA))
                    .readNBytes(data, 0, total)
                == total,
        "a dictionary is incomplete");
    boolean[] nulls = size == nullId ? null : new boolean[size];
    if (nulls != null) {
      nulls[nullId] = true;
    }
    dictionary =
        binding
            .coercion()
            .apply(
                Coercion.fit(
                    new BytesVector(binding.stored(), size, data, starts, ends, nulls),
                    binding.stored()));
  }

  static boolean applies(OrcBinding binding, StripePlanner stripe) {
    OrcProto.ColumnEncoding.Kind kind = stripe.getEncoding(binding.source().getId()).getKind();
    return binding.stored().isString()
        && (kind == OrcProto.ColumnEncoding.Kind.DICTIONARY
            || kind == OrcProto.ColumnEncoding.Kind.DICTIONARY_V2);
  }

  /** The selected rows of what {@link #nextVector} read. */
  Vector select(LongColumnVector read, Selection rows) {
    int[] selected = new int[rows.size()];
    for (int i = 0; i < selected.length; i++) {
      int row = read.isRepeating ? 0 : rows.row(i);
      boolean isNull = !read.noNulls && read.isNull[row];
      BadFile.check(
          isNull || (read.vector[row] >= 0 && read.vector[row] < nullId),
          "a stream points outside its dictionary");
      selected[i] = isNull ? nullId : (int) read.vector[row];
    }
    return new DictionaryVector(dictionary, selected.length, selected);
  }

  @Override
  public void checkEncoding(OrcProto.ColumnEncoding encoding) {}

  @Override
  public void nextVector(
      ColumnVector vector, boolean[] parentNulls, int size, FilterContext filter, ReadPhase phase)
      throws IOException {
    super.nextVector(vector, parentNulls, size, filter, phase);
    ids.nextVector(vector, ((LongColumnVector) vector).vector, size);
  }

  @Override
  public void seek(PositionProvider position, ReadPhase phase) throws IOException {
    super.seek(position, phase);
    ids.seek(position);
  }

  @Override
  public void skipRows(long rows, ReadPhase phase) throws IOException {
    ids.skip(countNonNulls(rows));
  }

  private @Nullable InStream stream(StripePlanner stripe, OrcProto.Stream.Kind kind)
      throws IOException {
    return stripe.getStream(new StreamName(columnId, kind));
  }
}
