package dev.sluice.olap.index;

import dev.sluice.olap.encoding.Encoder;
import dev.sluice.spi.text.Tokenizer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Lays an index out, given its terms in order. Each {@link TermBlock} follows the frames of its
 * terms' sets, and the {@link TermDirectory} and its length come last.
 */
final class IndexWriter {
  private final OutputStream out;
  private final Tokenizer tokenizer;
  private final Encoder set = new Encoder();
  private final Encoder block = new Encoder();
  private final List<Summary> blocks = new ArrayList<>();
  private byte[] first = new byte[0];
  private byte[] previous = new byte[0];
  private int terms;
  private long setBytes;
  private long members;

  private record Summary(byte[] firstTerm, long members, long setBytes, int length) {}

  IndexWriter(OutputStream out, Tokenizer tokenizer) {
    this.out = out;
    this.tokenizer = tokenizer;
  }

  void startTerm(byte[] term) throws IOException {
    if (terms++ % TermBlock.TERMS == 0) {
      endBlock(terms - 1);
      first = term;
    } else {
      int shared = Arrays.mismatch(previous, term);
      block.writeVarint(shared);
      block.writeBytes(term, shared, term.length);
    }
    previous = term;
  }

  /** Adds the term's rows, or after those its positions. */
  void addSet(int[] values, int from, int to) throws IOException {
    members += to - from;
    block.writeVarint(to - from);
    if (to - from <= StoredSet.MAX_INLINE) {
      StoredSet.writeGaps(block, values, from, to);
    } else {
      StoredSet.encode(values, from, to, set);
      int length = flush(set);
      block.writeVarint(length);
      setBytes += length;
    }
  }

  /** Writes the directory. {@code rowEnds} is the position of the gap after each row of words. */
  void finish(int rows, int[] nulls, int[] rowEnds) throws IOException {
    endBlock(terms);
    block.writeVarint(TermDirectory.FORMAT);
    block.writeString(tokenizer.name());
    block.writeVarint(tokenizer.version());
    block.writeVarint(rows);
    block.writeVarint(rowEnds.length == 0 ? 0 : rowEnds[rowEnds.length - 1] + 1);
    block.writeVarint(terms);
    for (Summary summary : blocks) {
      block.writeBytes(summary.firstTerm());
      block.writeVarint(summary.members());
      block.writeVarint(summary.setBytes());
      block.writeVarint(summary.length());
    }
    addSet(nulls, 0, nulls.length);
    addSet(rowEnds, 0, rowEnds.length);
    new Encoder().writeInt(flush(block)).writeTo(out);
  }

  private void endBlock(int termsSoFar) throws IOException {
    if (termsSoFar > 0) {
      blocks.add(new Summary(first, members, setBytes, flush(block)));
      members = 0;
      setBytes = 0;
    }
  }

  /** Writes a frame with its checksum, starts another, and returns the number of bytes. */
  private int flush(Encoder frame) throws IOException {
    int length = frame.seal(0).size();
    frame.writeTo(out);
    frame.clear();
    return length;
  }
}
