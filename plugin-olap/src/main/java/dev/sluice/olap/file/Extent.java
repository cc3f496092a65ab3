package dev.sluice.olap.file;

/** Some bytes of a data file, which is named within its table's directory. */
public record Extent(String file, long offset, int length) {
  @Override
  public String toString() {
    return file + " at byte " + offset;
  }
}
