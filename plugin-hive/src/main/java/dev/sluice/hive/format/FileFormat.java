package dev.sluice.hive.format;

import dev.sluice.hive.format.text.TextOptions;
import dev.sluice.spi.SluiceException;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * How the files of a table or partition are laid out.
 *
 * @param properties the SerDe's properties, overridden by the table's. Only those that bear on the
 *     files are kept
 */
public record FileFormat(Kind kind, Map<String, String> properties) {
  private static final String HIVE = "org.apache.hadoop.hive.";
  private static final String TEXT_INPUT = "org.apache.hadoop.mapred.TextInputFormat";
  private static final String TEXT_OUTPUT = HIVE + "ql.io.HiveIgnoreKeyTextOutputFormat";
  private static final Pattern COUNT = Pattern.compile("\\d{1,18}");
  private static final Pattern KEPT =
      Pattern.compile(
          "(field|line|escape|mapkey|collection|colelction)\\.delim|(separator|quote|escape)Char"
              + "|(serialization|skip|orc|parquet|mapping|hive\\.serialization|hive\\.lazysimple)\\..*"
              + "|timestamp\\.formats|ignore\\.malformed\\.json|textinputformat\\.record\\.delimiter");

  /** The formats, with the classes by which a metastore knows them. */
  public enum Kind {
    PARQUET(
        HIVE + "ql.io.parquet.MapredParquetInputFormat",
        HIVE + "ql.io.parquet.MapredParquetOutputFormat",
        HIVE + "ql.io.parquet.serde.ParquetHiveSerDe"),
    ORC(
        HIVE + "ql.io.orc.OrcInputFormat",
        HIVE + "ql.io.orc.OrcOutputFormat",
        HIVE + "ql.io.orc.OrcSerde"),
    /** ORC files of events, whose {@code row} struct holds the table's columns. */
    ORC_ACID(ORC.inputFormat, ORC.outputFormat, ORC.serde),
    /** Delimited text. */
    TEXT(TEXT_INPUT, TEXT_OUTPUT, HIVE + "serde2.lazy.LazySimpleSerDe"),
    /** Text with quoted fields. */
    CSV(TEXT_INPUT, TEXT_OUTPUT, HIVE + "serde2.OpenCSVSerde"),
    /** A JSON object on each line. */
    JSON(TEXT_INPUT, TEXT_OUTPUT, HIVE + "serde2.JsonSerDe");

    private final String inputFormat;
    private final String outputFormat;
    private final String serde;

    Kind(String inputFormat, String outputFormat, String serde) {
      this.inputFormat = inputFormat;
      this.outputFormat = outputFormat;
      this.serde = serde;
    }

    /** The format's name in messages. */
    public String title() {
      return switch (this) {
        case PARQUET -> "Parquet";
        case ORC, ORC_ACID -> "ORC";
        case TEXT -> "text";
        case CSV, JSON -> name();
      };
    }

    public String inputFormat() {
      return inputFormat;
    }

    public String outputFormat() {
      return outputFormat;
    }

    public String serde() {
      return serde;
    }
  }

  public FileFormat {
    Map<String, String> kept = new HashMap<>(properties);
    kept.keySet().removeIf(key -> !KEPT.matcher(key).matches());
    properties = Map.copyOf(kept);
  }

  /**
   * The format that a metastore describes.
   *
   * @throws SluiceException naming the classes, if the format cannot be read
   */
  public static FileFormat of(String inputFormat, String serde, Map<String, String> properties) {
    Kind kind =
        switch (serde) {
          case HIVE + "ql.io.parquet.serde.ParquetHiveSerDe",
              "parquet.hive.serde.ParquetHiveSerDe" ->
              Kind.PARQUET;
          case HIVE + "ql.io.orc.OrcSerde" -> Kind.ORC;
          case HIVE + "serde2.lazy.LazySimpleSerDe" -> Kind.TEXT;
          case HIVE + "serde2.OpenCSVSerde" -> Kind.CSV;
          case HIVE + "serde2.JsonSerDe",
              "org.apache.hive.hcatalog.data.JsonSerDe",
              "org.openx.data.jsonserde.JsonSerDe" ->
              Kind.JSON;
          default -> null;
        };
    boolean oldParquet =
        kind == Kind.PARQUET && inputFormat.equals("parquet.hive.DeprecatedParquetInputFormat");
    if (kind == null || !(oldParquet || kind.inputFormat.equals(inputFormat))) {
      throw unsupported("SerDe " + serde + " with input format " + inputFormat);
    }
    return new FileFormat(kind, properties);
  }

  /**
   * The format of {@code STORED AS word}.
   *
   * @throws SluiceException if the word names no format that can be read
   */
  public static FileFormat storedAs(String word) {
    Kind kind =
        switch (word.toUpperCase(Locale.ROOT)) {
          case "PARQUET" -> Kind.PARQUET;
          case "ORC" -> Kind.ORC;
          case "TEXTFILE" -> Kind.TEXT;
          case "JSONFILE" -> Kind.JSON;
          default -> throw unsupported(word);
        };
    return new FileFormat(kind, Map.of());
  }

  /** Reads what {@link #encode} wrote. */
  public static FileFormat decode(DataInput in) throws IOException {
    Kind kind = Kind.valueOf(in.readUTF());
    Map<String, String> properties = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      properties.put(in.readUTF(), in.readUTF());
    }
    return new FileFormat(kind, properties);
  }

  public void encode(DataOutput out) throws IOException {
    out.writeUTF(kind.name());
    out.writeInt(properties.size());
    for (Map.Entry<String, String> property : new TreeMap<>(properties).entrySet()) {
      out.writeUTF(property.getKey());
      out.writeUTF(property.getValue());
    }
  }

  /** Whether the files are lines of text. */
  public boolean isText() {
    return kind == Kind.TEXT || kind == Kind.CSV || kind == Kind.JSON;
  }

  /**
   * The value of a property that is a count or a size.
   *
   * @throws SluiceException if it is not a whole number of 0 or more
   */
  public long number(String property, long otherwise) {
    String text = properties.get(property);
    if (text != null && !COUNT.matcher(text.strip()).matches()) {
      throw SluiceException.userError(
          "The table property "
              + property
              + " is '"
              + text
              + "'. Set it to a whole number of 0 or more.");
    }
    return text == null ? otherwise : Long.parseLong(text.strip());
  }

  /** Whether byte ranges of the file of this name can be read apart. */
  public boolean isSplittable(String fileName) {
    return !isText() || TextOptions.of(this).isSplittable(fileName);
  }

  /** The ending for the names of new files, with its dot. */
  public String extension() {
    return switch (kind) {
      case PARQUET -> ".parquet";
      case ORC, ORC_ACID -> ".orc";
      case TEXT -> ".txt";
      case CSV -> ".csv";
      case JSON -> ".json";
    };
  }

  private static SluiceException unsupported(String format) {
    return new SluiceException(
        SluiceException.Kind.UNSUPPORTED,
        "The file format "
            + format
            + " is not supported. Store the table as Parquet, ORC, delimited text, OpenCSVSerde or JsonSerDe.");
  }
}
