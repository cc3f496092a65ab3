package dev.sluice.olap.index;

/**
 * A run of sorted terms with their sets.
 *
 * @param positions empty unless the terms are words
 */
record TermBlock(byte[][] terms, StoredSet[] rows, StoredSet[] positions) {
  /** The number of terms in each block but the last. */
  static final int TERMS = 32;

  static TermBlock read(FrameReader frame, TermDirectory directory, int block) {
    int count = Math.min(TERMS, directory.terms - block * TERMS);
    byte[][] terms = new byte[count][];
    StoredSet[] rows = new StoredSet[count];
    StoredSet[] positions = new StoredSet[directory.hasWords() ? count : 0];
    long position = directory.blocks[block].setsPosition();
    for (int i = 0; i < count; i++) {
      terms[i] =
          i == 0
              ? directory.firstTerms[block]
              : frame.bytes(terms[i - 1], frame.number(terms[i - 1].length));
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
}
