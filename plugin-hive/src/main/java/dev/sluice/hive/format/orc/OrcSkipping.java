package dev.sluice.hive.format.orc;

import dev.sluice.hive.format.RowColumns;
import dev.sluice.hive.format.read.Bounds;
import dev.sluice.hive.format.read.FileRead;
import dev.sluice.hive.format.read.JulianCalendar;
import dev.sluice.hive.format.read.Membership;
import dev.sluice.hive.format.read.ReadPlan;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.predicate.And;
import dev.sluice.spi.predicate.Predicate;
import dev.sluice.spi.predicate.ValueRange;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.OrcIndex;
import org.apache.orc.impl.reader.StripePlanner;
import org.apache.orc.util.BloomFilter;
import org.apache.orc.util.BloomFilterIO;
import org.jspecify.annotations.Nullable;

/**
 * Rules out stripes and row groups by statistics and Bloom filters, leaving out all that may be
 * untrue.
 */
final class OrcSkipping {
  private final ReadPlan plan;
  private final FileRead file;
  private final OrcFooter footer;
  private final OrcLayout layout;

  OrcSkipping(ReadPlan plan, FileRead file, OrcFooter footer, OrcLayout layout) {
    this.plan = plan;
    this.file = file;
    this.footer = footer;
    this.layout = layout;
  }

  /** Whether rows may pass, given the statistics of each of the file's columns by id. */
  boolean mayMatch(List<Predicate> filters, IntFunction<OrcProto.ColumnStatistics> statistics) {
    return file.statistics(plan, column -> range(column, statistics)).mayMatch(filters);
  }

  /** The file's columns that some filters read, by id. */
  boolean[] columnsOf(List<Predicate> filters) {
    boolean[] ids = new boolean[layout.included().length];
    for (Column column : new And(filters).columns()) {
      OrcBinding binding = binding(column);
      if (binding != null) {
        ids[binding.source().getId()] = true;
      }
    }
    return ids;
  }

  /** Whether rows of one of a stripe's row groups may pass. */
  boolean mayMatch(List<Predicate> filters, StripePlanner stripe, OrcIndex index, int group)
      throws IOException {
    Membership blooms =
        (column, values) -> mayHoldAny(binding(column), values, stripe, index, group);
    return mayMatch(filters, id -> index.getRowGroupIndex()[id].getEntry(group).getStatistics())
        && blooms.mayMatch(new And(filters));
  }

  private @Nullable OrcBinding binding(Column column) {
    int index = plan.indexOf(column);
    return index < 0 ? null : layout.binding(index);
  }

  /** Other writers than Java's have hashed differently. */
  private boolean mayHoldAny(
      @Nullable OrcBinding binding,
      List<Object> values,
      StripePlanner stripe,
      OrcIndex index,
      int group) {
    if (binding == null
        || footer.proto().getWriter() != 0
        || !binding.keepsOrder()
        || !binding.coercion().keepsValues()) {
      return true;
    }
    int id = binding.source().getId();
    OrcProto.BloomFilterIndex filters = index.getBloomFilterIndex()[id];
    BloomFilter filter =
        filters == null
            ? null
            : BloomFilterIO.deserialize(
                index.getBloomFilterKinds()[id],
                stripe.getEncoding(id),
                footer.writerVersion(),
                binding.source().getCategory(),
                filters.getBloomFilter(group));
    if (filter != null && binding.stored().isInteger()) {
      return values.stream()
          .anyMatch(value -> !(value instanceof Long number) || filter.testLong(number));
    } else if (filter != null && binding.stored().isString()) {
      return values.stream()
          .anyMatch(value -> !(value instanceof String text) || filter.testString(text));
    }
    return true;
  }

  private ValueRange range(int column, IntFunction<OrcProto.ColumnStatistics> statistics) {
    OrcBinding binding = layout.binding(column);
    if (binding == null) {
      return plan.columns().get(column).equals(RowColumns.POSITION)
          ? ValueRange.UNKNOWN
          : ValueRange.exactly(null);
    }
    OrcProto.ColumnStatistics stated = statistics.apply(binding.source().getId());
    VectorBuilder stored = binding.keepsOrder() ? VectorBuilder.of(binding.stored(), 2) : null;
    Bounds bounds =
        stored != null && addBounds(stated, stored)
            ? Bounds.of(() -> binding.coercion().apply(stored.build()))
            : Bounds.UNKNOWN;
    OrcProto.DoubleStatistics doubles = stated.getDoubleStatistics();
    boolean mayHaveNull = !stated.hasHasNull() || stated.getHasNull();
    // Some writers count no values in a column that they keep no statistics for.
    boolean allNull =
        stated.hasNumberOfValues() && stated.getNumberOfValues() == 0 && stated.getHasNull();
    return bounds.range(!doubles.hasSum() || Double.isNaN(doubles.getSum()), mayHaveNull, !allNull);
  }

  /** Adds the least and the greatest value, if the file has both and its writer got them right. */
  private boolean addBounds(OrcProto.ColumnStatistics stated, VectorBuilder out) {
    OrcFile.WriterVersion writer = footer.writerVersion();
    boolean maximaAreRight = writer.includes(OrcFile.WriterVersion.HIVE_8732);
    Type type = out.build().type();
    if (type.isInteger() && stated.getIntStatistics().hasMinimum()) {
      out.appendLong(stated.getIntStatistics().getMinimum())
          .appendLong(stated.getIntStatistics().getMaximum());
    } else if (type.isFloating()
        && stated.getDoubleStatistics().hasMinimum()
        && !Double.isNaN(stated.getDoubleStatistics().getSum())) {
      out.appendDouble(stated.getDoubleStatistics().getMinimum())
          .appendDouble(stated.getDoubleStatistics().getMaximum());
    } else if (type.isString()
        && maximaAreRight
        && stated.getStringStatistics().hasMinimum()
        && stated.getStringStatistics().hasMaximum()) {
      out.append(stated.getStringStatistics().getMinimum())
          .append(stated.getStringStatistics().getMaximum());
    } else if (type.kind() == Type.Kind.DATE
        && maximaAreRight
        && stated.getDateStatistics().hasMinimum()) {
      long min = stated.getDateStatistics().getMinimum();
      long max = stated.getDateStatistics().getMaximum();
      out.appendLong(footer.isJulian() ? JulianCalendar.day(min) : min)
          .appendLong(footer.isJulian() ? JulianCalendar.day(max) : max);
    } else if (type.kind() == Type.Kind.DECIMAL
        && maximaAreRight
        && writer != OrcFile.WriterVersion.ORC_135) {
      for (String bound :
          List.of(
              stated.getDecimalStatistics().getMinimum(),
              stated.getDecimalStatistics().getMaximum())) {
        ValueText.parse(type, bound).ifPresent(out::append);
      }
    } else if ((type.equals(Type.TIMESTAMP) || type.equals(Type.INSTANT))
        && stated.getTimestampStatistics().hasMinimumUtc()) {
      // Writers round to milliseconds and disagree on zones, all of which a day's margin covers.
      long min =
          stated.getTimestampStatistics().getMinimumUtc() * 1000 - JulianCalendar.MICROS_PER_DAY;
      if (min >= JulianCalendar.SWITCH_DAY * JulianCalendar.MICROS_PER_DAY) {
        out.appendLong(min)
            .appendLong(
                stated.getTimestampStatistics().getMaximumUtc() * 1000
                    + JulianCalendar.MICROS_PER_DAY);
      }
    }
    return out.size() == 2;
  }
}
