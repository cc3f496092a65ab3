package dev.sluice.hive.format.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** A file's text from some place on. A split owns the lines that start in a first part of it. */
interface TextSource extends Closeable {
  static TextSource of(InputStream in, long lastOwned) {
    return new TextSource() {
      @Override
      public InputStream text() {
        return in;
      }

      @Override
      public long lastOwned() {
        return lastOwned;
      }
    };
  }

  InputStream text();

  /** The last offset in the text at which a line of the split can start, by the time it is read. */
  long lastOwned();

  @Override
  default void close() throws IOException {
    text().close();
  }
}
