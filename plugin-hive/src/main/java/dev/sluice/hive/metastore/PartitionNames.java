package dev.sluice.hive.metastore;

import dev.sluice.spi.type.Column;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/**
 * Names such as {@code region=east/day=2024-01-31}, which are also the usual directories. Hive
 * escapes some ASCII characters as {@code %XX} and no others, so this is not URL encoding.
 */
public final class PartitionNames {
  /** The stored text of NULL. */
  public static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";

  private static final String ESCAPED = "\"#%'*/:=?\\\u007f{[]^";
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private PartitionNames() {}

  public static String of(List<Column> columns, List<String> values) {
    StringJoiner name = new StringJoiner("/");
    for (int i = 0; i < columns.size(); i++) {
      name.add(escape(columns.get(i).name()) + "=" + escape(values.get(i)));
    }
    return name.toString();
  }

  /** The stored texts in a name. */
  public static List<String> values(String name) {
    List<String> values = new ArrayList<>(4);
    for (int from = 0; from < name.length(); ) {
      int slash = name.indexOf('/', from);
      int end = slash < 0 ? name.length() : slash;
      values.add(unescape(name.substring(name.indexOf('=', from) + 1, end)));
      from = end + 1;
    }
    return values;
  }

  public static String escape(String text) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || ESCAPED.indexOf(c) >= 0) {
        escaped.append('%').append(HEX.toHexDigits((byte) c));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }

  /** Undoes {@link #escape}. A percent sign without two hex digits stands for itself. */
  public static String unescape(String text) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    StringBuilder plain = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '%'
          && i + 2 < text.length()
          && HexFormat.isHexDigit(text.charAt(i + 1))
          && HexFormat.isHexDigit(text.charAt(i + 2))) {
        plain.append((char) HexFormat.fromHexDigits(text, i + 1, i + 3));
        i += 2;
      } else {
        plain.append(text.charAt(i));
      }
    }
    return plain.toString();
  }
}
