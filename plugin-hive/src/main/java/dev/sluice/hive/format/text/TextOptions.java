package dev.sluice.hive.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.spi.SluiceException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a table's properties say of its lines, whatever their fields look like. */
public record TextOptions(int headerLines, int footerLines, Charset charset) {
  private static final int MAX_FOOTER_LINES = 10_000;

  /**
   * Reads the options.
   *
   * @throws SluiceException naming a property that is invalid or cannot be honoured
   */
  public static TextOptions of(FileFormat format) {
    Map<String, String> properties = format.properties();
    for (String key : List.of("line.delim", "textinputformat.record.delimiter")) {
      if (!Set.of("\n", "\r\n", "\r", "10").contains(properties.getOrDefault(key, "\n"))) {
        throw invalid(key, format, "Lines can end only at a line break, so remove it.");
      }
    }
    long footer = format.number("skip.footer.line.count", 0);
    if (footer > MAX_FOOTER_LINES) {
      throw invalid(
          "skip.footer.line.count", format, "Set it to at most " + MAX_FOOTER_LINES + ".");
    }
    int header = (int) Math.min(format.number("skip.header.line.count", 0), Integer.MAX_VALUE);
    try {
      return new TextOptions(
          header,
          (int) footer,
          Charset.forName(properties.getOrDefault("serialization.encoding", "UTF-8").strip()));
    } catch (IllegalArgumentException e) {
      throw invalid(
          "serialization.encoding", format, "Name a character set, such as UTF-8 or windows-1252.");
    }
  }

  /** Whether byte ranges of the file of this name can be read apart. */
  public boolean isSplittable(String fileName) {
    TextCodec codec = TextCodec.of(fileName);
    return charset.equals(UTF_8)
        && (codec == TextCodec.NONE || (codec == TextCodec.BZIP2 && headerLines == 0));
  }

  static SluiceException invalid(String property, FileFormat format, String remedy) {
    return SluiceException.userError(
        "The table property "
            + property
            + " is '"
            + format.properties().get(property)
            + "'. "
            + remedy);
  }
}
