package dev.sluice.hive.format.parquet;

import static dev.sluice.hive.format.parquet.ParquetFiles.table;
import static dev.sluice.hive.format.parquet.ParquetFiles.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.FormatReader;
import dev.sluice.hive.format.MemoryFile;
import dev.sluice.hive.format.Reading;
import dev.sluice.hive.format.RecordingContext;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files whose schemas differ from the table's, or follow old rules. */
class ParquetSchemaTest {
  @Test
  void columnsMatchByNameInAnyCaseAndAMissingOneIsNull() throws IOException {
    byte[] file =
        write(
            "required binary Name (STRING); required int32 USERID; required int32 dropped;",
            1,
            (group, row) -> group.append("Name", "a").append("USERID", 7).append("dropped", 1));
    assertThat(table("userid INT, added ARRAY<INT>, name STRING").lines(file))
        .containsExactly("[7, null, a]");
    assertThat(
            new Reading(
                    Reading.format(FileFormat.Kind.PARQUET, "parquet.column.index.access", "true"),
                    "x STRING, y INT")
                .lines(file))
        .containsExactly("[a, 7]");
  }

  @Test
  void oneReaderFollowsSchemasThatChangeFromFileToFile() throws IOException {
    List<Column> columns = Reading.columns("a BIGINT, region STRING");
    FormatReader reader =
        new FormatReader(
            ParquetFiles.FORMAT, columns.subList(0, 1), columns, List.of(), new RecordingContext());
    List<Object> values = new ArrayList<>();
    for (byte[] file :
        List.of(
            write("required int32 a;", 1, (group, row) -> group.add("a", 1)),
            write(
                "required int32 b; required int64 a;",
                1,
                (group, row) -> group.append("b", 0).append("a", 2L)))) {
      try (Scanner scanner =
          reader.open(
              new MemoryFile("f", file, false),
              0,
              file.length,
              Map.of("region", ConstantVector.of(Type.STRING, "east", 1).value()))) {
        Batch batch = scanner.next().orElseThrow();
        values.add(batch.load(0, Selection.prefix(1)).get(0));
        values.add(batch.load(1, Selection.prefix(1)).get(0));
      }
    }
    assertThat(values).containsExactly(1L, "east", 2L, "east");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      int32 v                    | -5          | BIGINT        | -5
      int32 v                    | 5           | DOUBLE        | 5.0
      int32 v                    | 5           | DECIMAL(4,2)  | 5.00
      int32 v                    | 5           | STRING        | 5
      int32 v                    | 1           | DATE          | 1970-01-02
      int64 v                    | -128        | TINYINT       | -128
      float v                    | 1.5         | DOUBLE        | 1.5
      int32 v (DECIMAL(9,3))     | 1005        | DECIMAL(10,2) | 1.01
      int64 v (DECIMAL(18,3))    | -1005       | DECIMAL(10,2) | -1.01
      int64 v (DECIMAL(18,0))    | 99999999999 | DECIMAL(38,20)| 99999999999.00000000000000000000
      int32 v (DECIMAL(9,1))     | 19          | INT           | 1
      int32 v (INTEGER(32,false))| -1          | BIGINT        | 4294967295
      int64 v (INTEGER(64,false))| -1          | DECIMAL(20,0) | 18446744073709551615
      int32 v (DATE)             | -1          | TIMESTAMP     | 1969-12-31T00:00
      int64 v (TIMESTAMP(MILLIS,true))  | 1500 | TIMESTAMP     | 1970-01-01T00:00:01.500
      int64 v (TIMESTAMP(NANOS,false))  | -1   | TIMESTAMP     | 1969-12-31T23:59:59.999999
      int64 v (TIMESTAMP(MICROS,false)) | -1   | DATE          | 1969-12-31
      binary v                   | 6869        | STRING        | hi
      binary v (STRING)          | c3a9c3a978  | VARCHAR(2)    | éé
      binary v (STRING)          | 612020      | CHAR(5)       | a
      binary v (STRING)          | 3132        | INT           | 12
      binary v (DECIMAL(25,2))   | ff38        | DECIMAL(25,2) | -2.00
      fixed_len_byte_array(11) v (DECIMAL(25,2)) | ffffffffffffffffffff38 | DECIMAL(25,2) | -2.00
      fixed_len_byte_array(11) v (DECIMAL(25,2)) | 0000008000000000000000 | DECIMAL(25,2) | 92233720368547758.08
      fixed_len_byte_array(2) v (FLOAT16)        | 00be | FLOAT | -1.5
      fixed_len_byte_array(16) v (UUID) | 000102030405060708090a0b0c0d0e0f | STRING | 00010203-0405-0607-0809-0a0b0c0d0e0f
      """)
  void storedValuesBecomeTheTablesType(String field, String stored, String type, String expected)
      throws IOException {
    assertThat(table("v " + type).lines(oneValueAndANull(field, stored)))
        .containsExactly("[" + expected + "]", "[null]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      int64 v                     | 2147483648 | INT          | 2147483648
      int32 v (INTEGER(32,false)) | -1         | INT          | 4294967295
      int32 v (DECIMAL(9,3))      | 99999      | DECIMAL(4,2) | 99.999
      binary v (STRING)           | 78         | INT          | 'x'
      int32 v                     | 1          | ARRAY<INT>   | INT in the file
      int64 v                     | 1          | TIMESTAMP    | BIGINT in the file
      """)
  void whatCannotConvertNamesFileAndColumn(String field, String stored, String type, String shown) {
    assertThatThrownBy(() -> table("v " + type).rows(oneValueAndANull(field, stored)))
        .hasMessageContainingAll("/warehouse/t/part-0", "column v", shown, type);
  }

  @Test
  void anUnknownAnnotationIsIgnoredInFileAfterFile() throws IOException {
    byte[] file =
        ParquetFiles.edit(
            write("required binary v (BSON);", 1, (group, row) -> group.add("v", "a")),
            footer -> footer.schema.get(1).unsetConverted_type());
    // The union's field 13, an empty struct, becomes field 9, which no version defines.
    int annotation = HexFormat.of().formatHex(file).indexOf("6cdc0000");
    assertThat(annotation).isPositive();
    file[annotation / 2 + 1] = (byte) 0x9C;
    List<Column> columns = Reading.columns("v STRING");
    FormatReader reader =
        new FormatReader(ParquetFiles.FORMAT, columns, columns, List.of(), new RecordingContext());
    for (int i = 0; i < 2; i++) {
      try (Scanner scanner =
          reader.open(new MemoryFile("f", file, false), 0, file.length, Map.of())) {
        assertThat(scanner.next().orElseThrow().load(0, Selection.prefix(1)).get(0)).isEqualTo("a");
      }
    }
  }

  @Test
  void everyOldListLayoutReadsAsAList() throws IOException {
    assertList(
        "repeated int32 a;", "ARRAY<INT>", group -> group.append("a", 1).append("a", 2), "[1, 2]");
    assertList(
        "optional group a (LIST) { repeated int32 array; }",
        "ARRAY<INT>",
        group -> group.addGroup("a").append("array", 1),
        "[1]");
    assertList(
        "optional group a (LIST) { repeated group bag { optional int32 array_element; } }",
        "ARRAY<INT>",
        group -> group.addGroup("a").addGroup("bag"),
        "[null]");
    assertList(
        "optional group a (LIST) { repeated group array { required int32 x; } }",
        "ARRAY<STRUCT<x:INT>>",
        group -> group.addGroup("a").addGroup("array").add("x", 1),
        "[[1]]");
    assertList(
        "optional group a (LIST) { repeated group array { required int32 x; } }",
        "ARRAY<INT>",
        group -> group.addGroup("a").addGroup("array").add("x", 1),
        "[1]");
    assertList(
        "optional group a (LIST) { repeated group a_tuple { required int32 x; } }",
        "ARRAY<STRUCT<x:INT>>",
        group -> group.addGroup("a").addGroup("a_tuple").add("x", 1),
        "[[1]]");
    assertList(
        "optional group a (LIST) { repeated group e { required int32 x; optional int32 y; } }",
        "ARRAY<STRUCT<y:INT, x:INT>>",
        group -> group.addGroup("a").addGroup("e").add("x", 1),
        "[[null, 1]]");
    assertList(
        "required group a (LIST) { repeated group array (LIST) { repeated int32 array; } }",
        "ARRAY<ARRAY<INT>>",
        group -> group.addGroup("a").addGroup("array").append("array", 1).append("array", 2),
        "[[1, 2]]");
    assertList(
        "optional group a (MAP_KEY_VALUE) { repeated group map { required int32 k; optional int32 v; } }",
        "MAP<INT,INT>",
        group -> group.addGroup("a").addGroup("map").append("k", 1).append("v", 2),
        "[[1, 2]]");
    assertList(
        "optional group a (MAP) { repeated group key_value { required int32 key; } }",
        "MAP<INT,INT>",
        group -> group.addGroup("a").addGroup("key_value").add("key", 1),
        "[[1, null]]");
  }

  @Test
  void aStructWithNoneOfTheTablesFieldsIsStillNullOrNot() throws IOException {
    byte[] file =
        write(
            "optional group s { repeated int32 old; }",
            2,
            (group, row) -> {
              if (row == 0) {
                group.addGroup("s").append("old", 1).append("old", 2);
              }
            });
    assertThat(table("s STRUCT<renamed:INT>").lines(file)).containsExactly("[[null]]", "[null]");
  }

  private static void assertList(String field, String type, Consumer<Group> filler, String expected)
      throws IOException {
    assertThat(table("a " + type).lines(write(field, 2, (group, row) -> filler.accept(group))))
        .containsExactly("[" + expected + "]", "[" + expected + "]");
  }

  private static byte[] oneValueAndANull(String field, String stored) throws IOException {
    return write(
        "optional " + field + ";",
        2,
        (group, row) -> {
          if (row == 0) {
            switch (field.substring(0, 5)) {
              case "int32" -> group.add("v", Integer.parseInt(stored));
              case "int64" -> group.add("v", Long.parseLong(stored));
              case "float" -> group.add("v", Float.parseFloat(stored));
              default ->
                  group.add("v", Binary.fromConstantByteArray(HexFormat.of().parseHex(stored)));
            }
          }
        });
  }
}
