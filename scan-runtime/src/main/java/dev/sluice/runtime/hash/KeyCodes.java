package dev.sluice.runtime.hash;

import static java.util.Objects.requireNonNull;

import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.Layout;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.data.WideDecimalVector;
import dev.sluice.spi.type.Type;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stands one long in for each value of a key column, so that equal values have equal codes. */
final class KeyCodes {
  /** Decimals below this, or too large for a long, are coded by their number in a side table. */
  private static final long LEAST_PLAIN = Long.MIN_VALUE + Integer.MAX_VALUE + 1;

  private final Type type;
  private final @Nullable KeyTable numbered;
  private final @Nullable ObjectTable huge;
  private @Nullable Vector dictionary;

  KeyCodes(Type type, Allocator allocator) {
    this.type = type;
    Layout layout = Layout.of(type);
    numbered =
        layout == Layout.LONG || layout == Layout.DOUBLE
            ? null
            : KeyTable.of(List.of(type), allocator);
    boolean wide =
        type.kind() == Type.Kind.DECIMAL && type.precision() > WideDecimalVector.LONG_DIGITS;
    huge = wide ? new ObjectTable(type, allocator) : null;
  }

  /** The values that some codes stand for. Keeps both arrays. */
  synchronized Vector decode(long[] codes, boolean @Nullable [] nulls) {
    int count = codes.length;
    KeyTable table = numbered == null ? huge : numbered;
    if (table != null && (dictionary == null || dictionary.size() != table.size())) {
      dictionary = table.keys(0, 0, table.size());
    }
    if (numbered != null) {
      int[] ids = new int[count];
      Arrays.setAll(ids, i -> (int) codes[i]);
      return new DictionaryVector(requireNonNull(dictionary), count, ids);
    } else if (type.isFloating()) {
      double[] values = new double[count];
      Arrays.setAll(values, i -> Double.longBitsToDouble(codes[i]));
      return new DoubleVector(type, count, values, nulls);
    }
    Vector plain = new LongVector(type, count, codes, nulls);
    if (dictionary == null || dictionary.size() == 0) {
      return plain;
    }
    VectorBuilder mixed = VectorBuilder.of(type, count);
    for (int i = 0; i < count; i++) {
      boolean isHuge = !plain.isNull(i) && codes[i] < LEAST_PLAIN;
      mixed.append(isHuge ? dictionary : plain, isHuge ? (int) (codes[i] - Long.MIN_VALUE) : i);
    }
    return mixed.build();
  }

  /** Codes vectors for one thread. A value that is not added gets a code that no key has. */
  final class Encoder {
    private final boolean adding;
    private final KeyTable.@Nullable Lookup lookup;
    private long[] codes = {};

    Encoder(boolean adding) {
      this.adding = adding;
      lookup = numbered == null ? null : numbered.lookup(adding);
    }

    /** The codes, valid until the next call. A NULL either has a code or is flagged. */
    LongVector encode(Vector values) {
      int count = values.size();
      if (lookup != null) {
        int[] numbers = lookup.numbers(List.of(values), count);
        long[] wide = room(count);
        for (int i = 0; i < count; i++) {
          wide[i] = numbers[i];
        }
        return new LongVector(Type.BIGINT, count, wide, null);
      }
      Vector flat = values.flatten();
      if (flat instanceof DoubleVector doubles) {
        long[] bits = room(count);
        for (int i = 0; i < count; i++) {
          bits[i] = Hashes.bits(doubles.values()[i]);
        }
        return new LongVector(Type.BIGINT, count, bits, doubles.nulls());
      }
      return huge == null ? (LongVector) flat : encodeWide(flat, huge);
    }

    private LongVector encodeWide(Vector decimals, ObjectTable table) {
      int count = decimals.size();
      long[] wide = room(count);
      boolean[] nulls = new boolean[count];
      for (int i = 0; i < count; i++) {
        nulls[i] = decimals.isNull(i);
        if (!nulls[i]) {
          wide[i] = plainOrLeast(decimals, i);
          if (wide[i] < LEAST_PLAIN) {
            wide[i] = Long.MIN_VALUE + (table.number(decimals, i, adding) & Integer.MAX_VALUE);
          }
        }
      }
      return new LongVector(Type.BIGINT, count, wide, nulls);
    }

    private long[] room(int count) {
      codes = codes.length < count ? new long[count] : codes;
      return codes;
    }
  }

  private static long plainOrLeast(Vector decimals, int row) {
    if (decimals instanceof LongVector longs) {
      return longs.values()[row];
    }
    BigInteger value = requireNonNull(((WideDecimalVector) decimals).values()[row]);
    return value.bitLength() < Long.SIZE ? value.longValue() : Long.MIN_VALUE;
  }
}
