package dev.sluice.bench;

import com.google.common.xml.XmlEscapers;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Draws the rows of a results table that have a target, as bars on a logarithmic scale. */
final class Chart {
  private static final Pattern ROW =
      Pattern.compile(
          "(?m)^\\| ([^|]+) \\|[^|]+\\| ([^|]+) [\\d.]+ ms [^|]+\\| ([\\d.]+)x \\| ([\\d.]+)x (met|missed) \\|$");
  private static final int ROW_HEIGHT = 22;
  private static final int LEVEL_X = 520;
  private static final int DECADE_WIDTH = 120;

  private Chart() {}

  /** The chart of a Markdown table that {@code bin/bench} printed, as SVG. */
  static String of(String table) {
    StringBuilder body = new StringBuilder();
    int y = 40;
    for (Matcher row = ROW.matcher(table); row.find(); y += ROW_HEIGHT) {
      long end = position(row.group(3));
      long target = position(row.group(4));
      body.append(
          String.format(
              Locale.ROOT,
              """
          <text x="390" y="%d" text-anchor="end">%s · %s</text>
          <rect x="%d" y="%d" width="%d" height="14" fill="%s"/>
          <path d="M%d %dv20" stroke="black"/>
          <text x="%d" y="%1$d">%sx</text>
          """,
              y + 11,
              escape(row.group(1)),
              escape(row.group(2)),
              Math.min(end, LEVEL_X),
              y,
              Math.abs(end - LEVEL_X),
              row.group(5).equals("met") ? "#4c78a8" : "#e45756",
              target,
              y - 3,
              Math.max(LEVEL_X, Math.max(end, target)) + 6,
              row.group(3)));
    }
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="920" height="%d" font-family="sans-serif" font-size="12">
        <rect width="100%%" height="100%%" fill="white"/>
        <text x="460" y="20" text-anchor="middle">Times faster than the peer, on a logarithmic scale. A tick marks the target, and red a miss.</text>
        <path d="M%d 34V%d" stroke="gray"/>
        %s</svg>
        """,
        y + 10,
        LEVEL_X,
        y,
        body);
  }

  private static long position(String ratio) {
    return LEVEL_X + Math.round(DECADE_WIDTH * Math.log10(Double.parseDouble(ratio)));
  }

  private static String escape(String text) {
    return XmlEscapers.xmlContentEscaper().escape(text);
  }
}
