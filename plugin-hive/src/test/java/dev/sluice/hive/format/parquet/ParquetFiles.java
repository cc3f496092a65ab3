package dev.sluice.hive.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.format.Reading;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Makes Parquet files with parquet-java or byte by byte, and changes their footers. */
final class ParquetFiles {
  static final FileFormat FORMAT = Reading.format(FileFormat.Kind.PARQUET);

  private ParquetFiles() {}

  /** One page: its header, and its body as stored. */
  record Page(PageHeader header, byte[] body) {}

  static Reading table(String columns) {
    return new Reading(FORMAT, columns);
  }

  static byte[] write(String fields, int rows, BiConsumer<Group, Integer> filler)
      throws IOException {
    return write(fields, rows, filler, builder -> builder);
  }

  static byte[] write(
      String fields,
      int rows,
      BiConsumer<Group, Integer> filler,
      UnaryOperator<ExampleParquetWriter.Builder> options)
      throws IOException {
    MessageType schema = MessageTypeParser.parseMessageType("message m { " + fields + " }");
    Path path = Files.createTempFile("sluice", ".parquet");
    try {
      ExampleParquetWriter.Builder builder =
          ExampleParquetWriter.builder(new LocalOutputFile(path))
              .withConf(new PlainParquetConfiguration())
              .withWriteMode(org.apache.parquet.hadoop.ParquetFileWriter.Mode.OVERWRITE)
              .withType(schema);
      try (ParquetWriter<Group> writer = options.apply(builder).build()) {
        for (int row = 0; row < rows; row++) {
          Group group = new SimpleGroup(schema);
          filler.accept(group, row);
          writer.write(group);
        }
      }
      return Files.readAllBytes(path);
    } finally {
      Files.delete(path);
    }
  }

  static byte[] edit(byte[] file, Consumer<FileMetaData> change) throws IOException {
    int length = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
    int start = file.length - 8 - length;
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(file, start, length));
    change.accept(footer);
    return join(Arrays.copyOf(file, start), footer);
  }

  /** The file with notes in its footer, given as name, value, name, value. */
  static byte[] noted(byte[] file, String... notes) throws IOException {
    return edit(
        file,
        footer -> {
          for (int i = 0; i < notes.length; i += 2) {
            footer.addToKey_value_metadata(new KeyValue(notes[i]).setValue(notes[i + 1]));
          }
        });
  }

  static ColumnMetaData firstChunk(FileMetaData footer) {
    return footer.row_groups.get(0).columns.get(0).meta_data;
  }

  static Page page(int values, Encoding encoding, Encoding levels, int size, byte[] body) {
    return new Page(
        new PageHeader(PageType.DATA_PAGE, size, body.length)
            .setData_page_header(new DataPageHeader(values, encoding, levels, levels)),
        body);
  }

  /** A file of one column, named v, and one row group. */
  static byte[] ofPages(
      org.apache.parquet.format.Type type,
      FieldRepetitionType repetition,
      CompressionCodec codec,
      Page... pages)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write("PAR1".getBytes(UTF_8));
    long rows = 0;
    List<Encoding> encodings = new ArrayList<>();
    for (Page page : pages) {
      Util.writePageHeader(page.header(), out);
      out.write(page.body());
      if (page.header().isSetData_page_header()) {
        rows += page.header().data_page_header.num_values;
        encodings.add(page.header().data_page_header.encoding);
      }
    }
    ColumnMetaData chunk =
        new ColumnMetaData(
            type, encodings, List.of("v"), codec, rows, out.size() - 4, out.size() - 4, 4);
    List<SchemaElement> schema =
        List.of(
            new SchemaElement("m").setNum_children(1),
            new SchemaElement("v").setType(type).setRepetition_type(repetition));
    return join(
        out.toByteArray(),
        new FileMetaData(
            1,
            schema,
            rows,
            List.of(
                new RowGroup(List.of(new ColumnChunk(4).setMeta_data(chunk)), out.size(), rows))));
  }

  static byte[] ints(int... values) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asIntBuffer().put(values);
    return bytes.array();
  }

  private static byte[] join(byte[] data, FileMetaData footer) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(data);
    Util.writeFileMetaData(footer, out);
    out.write(ints(out.size() - data.length));
    out.write("PAR1".getBytes(UTF_8));
    return out.toByteArray();
  }
}
