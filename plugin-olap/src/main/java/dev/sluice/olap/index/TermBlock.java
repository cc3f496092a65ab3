package dev.sluice.olap.index;

import dev.sluice.olap.encoding.Decoder;
import java.util.Arrays;

/**
 * A run of sorted terms with their sets.
 *
 * @param positions empty unless the terms are words
 */
record TermBlock(byte[][] terms, StoredSet[] rows, StoredSet[] positions) {
  /** The number of terms in each block but the last. */
  static final int TERMS = 32;

  static TermBlock read(Decoder frame, TermDirectory directory, int block) {
    int count = Math.min(TERMS, directory.terms - block * TERMS);
    byte[][] terms = new byte[count][];
    StoredSet[] rows = new StoredSet[count];
    StoredSet[] positions = new StoredSet[directory.hasWords() ? count : 0];
    long position = directory.blocks[block].setsPosition();
    for (int i = 0; i < count; i++) {
      terms[i] = i == 0 ? directory.firstTerms[block] : readTerm(frame, terms[i - 1]);
      rows[i] = StoredSet.read(frame, directory.rows, position);
      position = rows[i].end();
      if (directory.hasWords()) {
        positions[i] = StoredSet.read(frame, directory.positions, position);
        position = positions[i].end();
      }
    }
    return new TermBlock(terms, rows, positions);
  }

  long retainedBytes() {
    long bytes = 80L * (rows.length + positions.length);
    for (byte[] term : terms) {
      bytes += 24L + term.length;
    }
    return bytes;
  }

  private static byte[] readTerm(Decoder frame, byte[] previous) {
    int shared = frame.readUpTo(previous.length);
    int rest = frame.readLength();
    byte[] term = Arrays.copyOf(previous, shared + rest);
    System.arraycopy(frame.array(), frame.skip(rest), term, shared, rest);
    return term;
  }
}
