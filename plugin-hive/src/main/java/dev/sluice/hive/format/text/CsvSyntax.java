package dev.sluice.hive.format.text;

import com.opencsv.CSVParserBuilder;
import com.opencsv.ICSVParser;
import dev.sluice.hive.format.FileFormat;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Column;
import java.util.List;
import java.util.Locale;

/** The characters that structure OpenCSVSerde's lines. */
record CsvSyntax(char separator, char quote, char escape) {
  static CsvSyntax of(FileFormat format) {
    char separator = first(format, "separatorChar", ',');
    char quote = first(format, "quoteChar", '"');
    // To Hive, a quote as the escape means the default.
    char escape = first(format, "escapeChar", '"');
    CsvSyntax syntax = new CsvSyntax(separator, quote, escape == '"' ? '\\' : escape);
    if (separator == quote || separator == syntax.escape || quote == syntax.escape) {
      throw SluiceException.userError(
          "The SerDe properties separatorChar, quoteChar and escapeChar name one character twice. Make all three differ.");
    }
    return syntax;
  }

  /** Refuses nested columns, which OpenCSVSerde has no way to hold. */
  static void checkFlat(List<Column> columns) {
    for (Column column : columns) {
      if (column.type().isNested()) {
        throw new SluiceException(
            SluiceException.Kind.UNSUPPORTED,
            "Column "
                + column.name()
                + " is "
                + column.type()
                + ", which OpenCSVSerde cannot hold. Declare it as STRING.");
      }
    }
  }

  boolean isAscii() {
    return (separator | quote | escape) < 128;
  }

  /** The parser that Hive uses. */
  ICSVParser parser() {
    return new CSVParserBuilder()
        .withSeparator(separator)
        .withQuoteChar(quote)
        .withEscapeChar(escape)
        .withErrorLocale(Locale.ROOT)
        .build();
  }

  private static char first(FileFormat format, String property, char otherwise) {
    String text = format.properties().getOrDefault(property, "");
    return text.isEmpty() ? otherwise : text.charAt(0);
  }
}
