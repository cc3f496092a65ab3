package dev.sluice.sql.statement;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A LIKE pattern for names, in which case is ignored and a backslash escapes. */
public final class NamePattern {
  private final String pattern;

  public NamePattern(String pattern) {
    this.pattern = pattern.toLowerCase(Locale.ROOT);
  }

  /** The pattern of JDBC's searches, in which null matches every name. */
  public static NamePattern orAny(@Nullable String pattern) {
    return new NamePattern(pattern == null ? "%" : pattern);
  }

  /** The pattern that matches just one name, or null for null. */
  public static @Nullable String literal(@Nullable String name) {
    return name == null ? null : name.replaceAll("[\\\\%_]", "\\\\$0");
  }

  /** Matches in time bounded by the product of the lengths: it only returns to the last %. */
  public boolean matches(String name) {
    String text = name.toLowerCase(Locale.ROOT);
    int at = 0;
    int afterWildcard = -1;
    int retry = 0;
    for (int i = 0; i < text.length(); ) {
      boolean more = at < pattern.length();
      boolean escaped = at + 1 < pattern.length() && pattern.charAt(at) == '\\';
      if (more && pattern.charAt(at) == '%') {
        afterWildcard = ++at;
        retry = i;
      } else if (more
          && (pattern.charAt(at) == '_'
              || pattern.charAt(escaped ? at + 1 : at) == text.charAt(i))) {
        at += escaped ? 2 : 1;
        i++;
      } else if (afterWildcard >= 0) {
        at = afterWildcard;
        i = ++retry;
      } else {
        return false;
      }
    }
    return pattern.substring(at).replace("%", "").isEmpty();
  }
}
