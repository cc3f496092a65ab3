package dev.sluice.hive.format.orc;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.FormatWriter;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.data.ArrayVector;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.DoubleVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.MapVector;
import dev.sluice.spi.data.StructVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.type.ValueText;
import dev.sluice.spi.type.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.MemoryManagerImpl;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;

/**
 * Writes an ORC file through orc-core, which takes its options from the table's {@code orc.}
 * properties.
 */
public final class OrcFormatWriter implements FormatWriter {
  private final List<Column> columns;
  private final FSDataOutputStream out;
  private final MemoryAccount memory;
  private final WriterImpl writer;
  private final VectorizedRowBatch rows;

  public OrcFormatWriter(
      FileFormat format, List<Column> columns, OutputStream stream, MemoryAccount memory)
      throws IOException {
    this.columns = columns;
    this.memory = memory;
    TypeDescription schema = OrcTypes.toOrc(Type.struct(columns));
    Properties properties = new Properties();
    // The library's default, Zstandard, is unknown to Hive before version 4.
    properties.setProperty("orc.compress", "SNAPPY");
    // The library would fold the case of these words by the JVM's locale.
    format
        .properties()
        .forEach(
            (key, value) ->
                properties.put(
                    key,
                    key.equals("orc.compress") || key.endsWith(".strategy")
                        ? value.toUpperCase(Locale.ROOT)
                        : value));
    out = new FSDataOutputStream(stream, null);
    try {
      // The statement's account bounds the writers, in place of the library's pool for the whole
      // JVM.
      OrcFile.WriterOptions options =
          OrcFile.writerOptions(properties, new Configuration(false))
              .setSchema(schema)
              .useUTCTimestamp(true)
              .setProlepticGregorian(true)
              .blockPadding(false)
              .memory(new MemoryManagerImpl(Long.MAX_VALUE));
      writer =
          new WriterImpl(
              null,
              new Path("new.orc"),
              options.physicalWriter(
                  new PhysicalFsWriter(out, options, new WriterEncryptionVariant[0])));
    } catch (IllegalArgumentException e) {
      throw SluiceException.userError(
          "Cannot write ORC with the table properties "
              + new TreeMap<>(format.properties())
              + ": "
              + e.getMessage()
              + ". Correct that property.");
    }
    rows = schema.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, 1);
  }

  @Override
  public void append(LoadedBatch batch) throws IOException {
    rows.reset();
    for (int i = 0; i < columns.size(); i++) {
      fill(columns.get(i).name(), batch.column(i).flatten(), rows.cols[i]);
    }
    rows.size = batch.rowCount();
    writer.addRowBatch(rows);
    memory.set(writer.estimateMemory());
  }

  @Override
  public long writtenBytes() {
    return out.getPos() + writer.estimateMemory();
  }

  @Override
  public void finish() throws IOException {
    writer.close();
  }

  @Override
  public void close() throws IOException {
    memory.close();
    out.close();
  }

  private static void fill(String column, Vector values, ColumnVector out) {
    int size = values.size();
    out.ensureSize(size, false);
    for (int row = 0; row < size; row++) {
      out.isNull[row] = values.isNull(row);
      out.noNulls &= !out.isNull[row];
    }
    if (values instanceof StructVector structs) {
      for (int i = 0; i < structs.fields().size(); i++) {
        fill(column, structs.fields().get(i).flatten(), ((StructColumnVector) out).fields[i]);
      }
    } else if (values instanceof ArrayVector arrays) {
      int[] entries = entries(arrays.starts(), arrays.ends(), size, (ListColumnVector) out);
      fill(
          column,
          arrays.elements().gather(entries, entries.length).flatten(),
          ((ListColumnVector) out).child);
    } else if (values instanceof MapVector maps) {
      int[] entries = entries(maps.starts(), maps.ends(), size, (MapColumnVector) out);
      fill(
          column,
          maps.keys().gather(entries, entries.length).flatten(),
          ((MapColumnVector) out).keys);
      fill(
          column,
          maps.values().gather(entries, entries.length).flatten(),
          ((MapColumnVector) out).values);
    } else {
      fillScalars(column, values, out);
    }
  }

  /** Lays the rows' entries end to end, and returns where each comes from. */
  private static int[] entries(int[] starts, int[] ends, int size, MultiValuedColumnVector out) {
    IntStream.Builder entries = IntStream.builder();
    for (int row = 0; row < size; row++) {
      out.offsets[row] = out.childCount;
      out.lengths[row] = out.isNull[row] ? 0 : ends[row] - starts[row];
      for (int i = 0; i < out.lengths[row]; i++, out.childCount++) {
        entries.add(starts[row] + i);
      }
    }
    return entries.build().toArray();
  }

  private static void fillScalars(String column, Vector values, ColumnVector out) {
    int size = values.size();
    if (out instanceof LongColumnVector longs) {
      System.arraycopy(((LongVector) values).values(), 0, longs.vector, 0, size);
      if (out instanceof DateColumnVector dates) {
        dates.setUsingProlepticCalendar(true);
      }
    } else if (out instanceof DoubleColumnVector doubles) {
      System.arraycopy(((DoubleVector) values).values(), 0, doubles.vector, 0, size);
    } else if (values instanceof BytesVector bytes) {
      for (int row = 0; row < size; row++) {
        ((BytesColumnVector) out).setRef(row, bytes.data(), bytes.starts()[row], bytes.length(row));
      }
    } else if (out instanceof DecimalColumnVector decimals) {
      for (int row = 0; row < size; row++) {
        if (values.get(row) instanceof BigDecimal value) {
          decimals.vector[row].set(HiveDecimal.create(value));
        }
      }
    } else {
      fillTimes(column, (LongVector) values, (TimestampColumnVector) out);
    }
  }

  private static void fillTimes(String column, LongVector values, TimestampColumnVector out) {
    out.setUsingProlepticCalendar(true).setIsUTC(true);
    for (int row = 0; row < values.size(); row++) {
      long micros = out.isNull[row] ? 0 : values.values()[row];
      // The format stores these as it does the first second of 1970.
      if (micros < 0 && micros >= -999_000) {
        throw SluiceException.userError(
            "ORC cannot store the time "
                + ValueText.format(Type.TIMESTAMP, Values.fromLong(Type.TIMESTAMP, micros))
                + " in column "
                + column
                + ": a fraction of the last second of 1969 reads back a second late. Round it, or store the table as Parquet.");
      }
      out.time[row] = Math.floorDiv(micros, 1000);
      out.nanos[row] = Math.floorMod(micros, 1_000_000) * 1000;
    }
  }
}
