package dev.sluice.olap.index;

import dev.sluice.olap.encoding.Decoder;
import dev.sluice.spi.text.Tokenizer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What an index holds, and where each block of its terms lies. Immutable. */
final class TermDirectory {
  static final int FORMAT = 1;

  /** An index in a later format, which is passed over. */
  static final TermDirectory UNKNOWN = new TermDirectory();

  /** The tokenizer that made the terms, or null if this version would make other terms. */
  final @Nullable Tokenizer tokenizer;

  final int rows;
  final int positions;
  final int terms;
  final StoredSet nulls;
  final StoredSet rowEnds;
  final byte[][] firstTerms;
  final Block[] blocks;

  /** How many members the sets of all terms have together. */
  final long members;

  /** A block of terms, whose sets lie from {@code setsPosition} up to its own frame. */
  record Block(long membersBefore, long setsPosition, long position, int length) {}

  private TermDirectory() {
    tokenizer = null;
    rows = positions = terms = 0;
    members = 0;
    nulls = rowEnds = new StoredSet(0, 0, new int[0], 0, 0);
    firstTerms = new byte[0][];
    blocks = new Block[0];
  }

  private TermDirectory(Decoder frame) {
    String name = frame.readString();
    long version = frame.readVarint();
    tokenizer =
        Arrays.stream(Tokenizer.values())
            .filter(
                known ->
                    known.name().equals(name)
                        && (known == Tokenizer.NONE || known.version() == version))
            .findFirst()
            .orElse(null);
    rows = frame.readUpTo(Integer.MAX_VALUE);
    positions = frame.readUpTo(Integer.MAX_VALUE);
    terms = frame.readUpTo(Integer.MAX_VALUE - TermBlock.TERMS);
    int blockCount = (terms + TermBlock.TERMS - 1) / TermBlock.TERMS;
    Decoder.check(blockCount <= frame.remaining(), "the directory is cut short");
    firstTerms = new byte[blockCount][];
    blocks = new Block[blockCount];
    long position = 0;
    long membersSoFar = 0;
    for (int i = 0; i < blockCount; i++) {
      firstTerms[i] = frame.readBytes();
      long membersHere = frame.readVarint();
      Decoder.check(membersHere >= 0, "a number is out of range");
      long start = Math.addExact(position, frame.readVarint());
      blocks[i] = new Block(membersSoFar, position, start, frame.readUpTo(Integer.MAX_VALUE));
      position = Math.addExact(start, blocks[i].length());
      membersSoFar = Math.addExact(membersSoFar, membersHere);
    }
    members = membersSoFar;
    nulls = StoredSet.read(frame, rows, position);
    rowEnds = StoredSet.read(frame, positions, nulls.end());
    Decoder.check(!hasWords() || rowEnds.size() == rows, "rows are missing");
  }

  static TermDirectory read(Decoder frame) {
    return frame.readVarint() == FORMAT ? new TermDirectory(frame) : UNKNOWN;
  }

  /** Whether the terms are words with positions, and not whole values. */
  boolean hasWords() {
    return tokenizer != null && tokenizer != Tokenizer.NONE;
  }

  long retainedBytes() {
    return 256 + Arrays.stream(firstTerms).mapToLong(term -> 64L + term.length).sum();
  }
}
