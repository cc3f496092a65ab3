package dev.sluice.olap.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.text.Tokenizer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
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
  private final FrameWriter set = new FrameWriter();
  private final FrameWriter block = new FrameWriter();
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
      block.number(shared);
      block.bytes(term, shared);
    }
    previous = term;
  }

  /** Adds the term's rows, or after those its positions. */
  void addSet(int[] values, int from, int to) throws IOException {
    members += to - from;
    block.number(to - from);
    if (to - from <= StoredSet.MAX_INLINE) {
      block.gaps(values, from, to);
    } else {
      StoredSet.encode(values, from, to, set);
      int length = set.flushTo(out);
      block.number(length);
      setBytes += length;
    }
  }

  /** Writes the directory. {@code rowEnds} is the position of the gap after each row of words. */
  void finish(int rows, int[] nulls, int[] rowEnds) throws IOException {
    endBlock(terms);
    block.number(TermDirectory.FORMAT);
    block.bytes(tokenizer.name().getBytes(UTF_8), 0);
    block.number(tokenizer.version());
    block.number(rows);
    block.number(rowEnds.length == 0 ? 0 : rowEnds[rowEnds.length - 1] + 1);
    block.number(terms);
    for (Summary summary : blocks) {
      block.bytes(summary.firstTerm(), 0);
      block.number(summary.members());
      block.number(summary.setBytes());
      block.number(summary.length());
    }
    addSet(nulls, 0, nulls.length);
    addSet(rowEnds, 0, rowEnds.length);
    int length = block.flushTo(out);
    out.write(ByteBuffer.allocate(Integer.BYTES).putInt(length).array());
  }

  private void endBlock(int termsSoFar) throws IOException {
    if (termsSoFar > 0) {
      blocks.add(new Summary(first, members, setBytes, block.flushTo(out)));
      members = 0;
      setBytes = 0;
    }
  }
}
