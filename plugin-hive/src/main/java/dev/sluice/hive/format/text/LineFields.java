package dev.sluice.hive.format.text;

import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import java.io.IOException;

/** Finds and parses the fields of one split's lines, batch after batch. */
interface LineFields {
  /** Finds the fields of the current lines. */
  void split() throws IOException;

  /** Parses a data column, by its position and in its declared type, for some of the lines. */
  Vector load(int position, Selection rows) throws IOException;
}
