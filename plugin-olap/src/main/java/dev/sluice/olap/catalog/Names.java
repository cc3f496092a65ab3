package dev.sluice.olap.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.olap.file.Durable;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Turns the names of schemas and tables into file names that mean nothing to a file system. */
final class Names {
  private static final int MAX_LENGTH = 250;
  private static final Pattern ESCAPED = Pattern.compile("(?:[a-z0-9_]|%[0-9a-f]{2})++");

  private Names() {}

  /** The file name, in which every UTF-8 byte but a-z, 0-9 and _ is written as %xx. */
  static String escape(String name) {
    StringBuilder escaped = new StringBuilder();
    for (byte b : name.getBytes(UTF_8)) {
      if ((b >= 'a' && b <= 'z') || (b >= '0' && b <= '9') || b == '_') {
        escaped.append((char) b);
      } else {
        escaped.append('%').append(HexFormat.of().toHexDigits(b));
      }
    }
    return escaped.toString();
  }

  /** The names that the entries of a directory stand for. Other entries are passed over. */
  static List<String> list(Path directory) throws IOException {
    return Durable.list(directory).stream()
        .filter(entry -> ESCAPED.matcher(entry).matches())
        .map(entry -> URLDecoder.decode(entry, UTF_8))
        .toList();
  }

  /** Whether something of this name could exist. */
  static boolean fits(String name) {
    return !name.isEmpty() && escape(name).length() <= MAX_LENGTH;
  }

  static void checkFits(String name) {
    if (!fits(name)) {
      throw SluiceException.userError(
          "The name '"
              + name
              + "' is empty or too long. Use 1 to "
              + MAX_LENGTH
              + " letters, digits and underscores; any other byte counts as three.");
    }
  }
}
