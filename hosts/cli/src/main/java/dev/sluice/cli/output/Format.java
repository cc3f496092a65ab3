package dev.sluice.cli.output;

/** The values of {@code --format}. */
public enum Format {
  TABLE,
  CSV,
  JSON;

  /** Takes whether CSV starts with the columns' labels. */
  public Printer printer(boolean header) {
    return switch (this) {
      case TABLE -> new TablePrinter();
      case CSV -> new CsvPrinter(header);
      case JSON -> new JsonPrinter();
    };
  }
}
