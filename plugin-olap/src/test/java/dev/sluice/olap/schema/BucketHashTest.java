package dev.sluice.olap.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.olap.column.StoredForm;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

class BucketHashTest {
  @Test
  void holdsThePublishedVectors() {
    assertThat(bucket(Type.STRING, "")).isEqualTo(0);
    assertThat(bucket(Type.STRING, "a")).isEqualTo(67);
    assertThat(bucket(Type.STRING, "address000001")).isEqualTo(76);
    assertThat(bucket(Type.STRING, "a\0b")).isEqualTo(113);
    assertThat(bucket(Type.STRING, "中文")).isEqualTo(55);
    assertThat(bucket(Type.STRING, null)).isEqualTo(28);
    assertThat(bucket(Type.BIGINT, null)).isEqualTo(28);
    assertThat(bucket(Type.INT, 1L)).isEqualTo(121);
    assertThat(bucket(Type.INT, -1L)).isEqualTo(127);
    assertThat(bucket(Type.BIGINT, 1L)).isEqualTo(119);
    assertThat(bucket(Type.TINYINT, 1L)).isEqualTo(27);
    assertThat(bucket(Type.DATE, LocalDate.of(2019, 8, 22))).isEqualTo(85);
    assertThat(bucket(List.of(Type.INT, Type.STRING), List.of(1L, "a"), 128)).isEqualTo(99);
  }

  @Test
  void isTheZlibChecksumOfTheDocumentedBytes() {
    Random random = new Random(1);
    List<Type> types =
        List.of(
            Type.BOOLEAN,
            Type.SMALLINT,
            Type.FLOAT,
            Type.DOUBLE,
            Type.decimal(9, 2),
            Type.decimal(18, 0),
            Type.decimal(38, 0),
            Type.TIMESTAMP,
            Type.INSTANT,
            Type.BINARY);
    LocalDateTime time = LocalDateTime.of(2024, 2, 29, 23, 58, 57, 123_456_000);
    long packed =
        (2024L << 46)
            | (2L << 42)
            | (29L << 37)
            | (23L << 32)
            | (58L << 26)
            | (57L << 20)
            | 123_456;
    for (int round = 0; round < 200; round++) {
      long number = random.nextLong() / 100;
      byte[] raw = new byte[random.nextInt(20)];
      random.nextBytes(raw);
      ByteBuffer bytes = ByteBuffer.allocate(100).order(ByteOrder.LITTLE_ENDIAN);
      bytes
          .put((byte) 1)
          .putShort((short) number)
          .putFloat((float) number)
          .putDouble((double) number)
          .putInt(-1234)
          .putLong(number);
      bytes.putLong(number).putLong(number >> 63).putLong(packed).putLong(packed).put(raw);
      CRC32 crc = new CRC32();
      crc.update(bytes.flip());

      List<Object> values =
          List.of(
              true,
              (long) (short) number,
              (double) (float) number,
              (double) number,
              new BigDecimal("-12.34"),
              BigDecimal.valueOf(number),
              BigDecimal.valueOf(number),
              time,
              time.toInstant(ZoneOffset.UTC),
              raw);

      assertThat(bucket(types, values, 4093)).isEqualTo(crc.getValue() % 4093);
    }
  }

  private static int bucket(Type type, Object value) {
    return bucket(List.of(type), Collections.singletonList(value), 128);
  }

  private static int bucket(List<Type> types, List<Object> values, int buckets) {
    List<Column> columns = new ArrayList<>();
    List<Vector> stored = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      columns.add(new Column("c" + i, types.get(i)));
      stored.add(StoredForm.storeKeys(types.get(i), values.subList(i, i + 1)));
    }
    TableDefinition table =
        TableDefinition.of(new TableName("s", "t"), columns)
            .withDistribution(
                new Distribution(columns.stream().map(Column::name).toList(), buckets));
    return BucketHash.buckets(TableSchema.of(table), stored, 1)[0];
  }
}
