package dev.sluice.hive.format.text;

/** Signs that a text file does not match its table, though Hive would read it without a word. */
enum Suspicion {
  UNPARSABLE(
      "values could not be parsed and were read as NULL",
      "Check the column's type, the field delimiter, and whether a header line needs skip.header.line.count."),
  SHORT_LINE(
      "lines have fewer fields than the table, so the rest were read as NULL",
      "Check the field delimiter, and whether a title line needs skip.header.line.count."),
  LONG_LINE(
      "lines have more fields than the table, so the rest were left out",
      "Check the table's columns, and whether values hold the delimiter without being quoted or escaped."),
  BLANK_LINE(
      "lines are blank, or hold only delimiters, and were read as rows",
      "Remove them, or filter their NULLs out."),
  QUOTES(
      "lines have a field in quotes, which were read as data",
      "If the file is CSV, declare ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'."),
  HEADER(
      "files start with the names of the columns, which were read as a row",
      "Set the table property skip.header.line.count to 1."),
  ENCODING(
      "lines are not valid UTF-8",
      "Set the table property serialization.encoding to the file's character set, such as windows-1252.");

  private final String problem;
  private final String remedy;

  Suspicion(String problem, String remedy) {
    this.problem = problem;
    this.remedy = remedy;
  }

  String describe(long count, String first) {
    return "Some " + problem + ": " + count + " in all, first in " + first + ". " + remedy;
  }
}
