package dev.sluice.olap.index;

import dev.sluice.olap.column.StoredForm;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.roaringbitmap.RoaringBitmap;

/**
 * Builds one index of one segment from the column's values in row order.
 *
 * <p>It notes the term at each <i>position</i>, and inverts that list at the end. In an index of
 * whole values a position is a row. In an index of words, the words of all rows are numbered in one
 * run with a gap after each row, so a phrase is a run of positions that cannot span two rows.
 */
public final class IndexBuilder {
  private static final int NO_TERM = -1;
  private static final int MAX_POSITIONS = Integer.MAX_VALUE - 16;

  private final Index index;
  private final Tokenizer tokenizer;
  private final TermTable terms = new TermTable();
  private final RoaringBitmap nulls = new RoaringBitmap();
  private final ByteBuffer key = ByteBuffer.allocate(Long.BYTES);
  private final Tokenizer.Sink words = (bytes, from, to) -> note(terms.add(bytes, from, to));
  private int[] termAt = new int[256];
  private int positions;
  private int rows;

  private IndexBuilder(Index index, Tokenizer tokenizer) {
    this.index = index;
    this.tokenizer = tokenizer;
  }

  /** A builder for an index that {@link IndexRules} allows on a table. */
  public static IndexBuilder of(TableDefinition table, Index index) {
    return new IndexBuilder(index, tokenizer(index, IndexRules.column(table, index).type()));
  }

  /** How an index on a type splits values into terms. */
  static Tokenizer tokenizer(Index index, Type type) {
    boolean text = index.kind() == Index.Kind.INVERTED && type.isString();
    return text ? index.parser().orElse(Tokenizer.UNICODE) : Tokenizer.NONE;
  }

  /** Adds the next rows. The vector is not kept. */
  public void append(Vector next) {
    Vector values = StoredForm.store(next.type(), next, true);
    if (tokenizer != Tokenizer.NONE) {
      appendWords((BytesVector) values.flatten());
    } else if (values instanceof DictionaryVector encoded
        && encoded.dictionary().size() <= encoded.size()) {
      appendEncoded(encoded);
    } else {
      Vector flat = values.flatten();
      for (int row = 0; row < flat.size(); row++) {
        appendTerm(termOf(flat, row));
      }
    }
  }

  /** About how many bytes of heap the builder holds, and {@link #writeTo} will need. */
  public long retainedBytes() {
    return 4L * termAt.length + 4L * positions + terms.retainedBytes();
  }

  /** Writes the index of the rows so far, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    int[] ends = new int[terms.size()];
    for (int position = 0; position < positions; position++) {
      if (termAt[position] != NO_TERM) {
        ends[termAt[position]]++;
      }
    }
    int total = 0;
    for (int term = 0; term < ends.length; term++) {
      int count = ends[term];
      ends[term] = total;
      total += count;
    }
    boolean hasWords = tokenizer != Tokenizer.NONE;
    int[] byTerm = new int[total];
    int[] rowByTerm = hasWords ? new int[total] : byTerm;
    int[] rowEnds = new int[hasWords ? rows : 0];
    int row = 0;
    for (int position = 0; position < positions; position++) {
      int term = termAt[position];
      if (term != NO_TERM) {
        rowByTerm[ends[term]] = row;
        byTerm[ends[term]++] = position;
      } else if (hasWords) {
        rowEnds[row++] = position;
      }
    }
    IndexWriter writer = new IndexWriter(out, tokenizer);
    for (int term : terms.sorted()) {
      int from = term == 0 ? 0 : ends[term - 1];
      writer.startTerm(terms.term(term));
      writer.addSet(
          rowByTerm, from, hasWords ? dropRepeats(rowByTerm, from, ends[term]) : ends[term]);
      if (hasWords) {
        writer.addSet(byTerm, from, ends[term]);
      }
    }
    writer.finish(rows, nulls.toArray(), rowEnds);
  }

  private void appendWords(BytesVector texts) {
    for (int row = 0; row < texts.size(); row++) {
      if (texts.isNull(row)) {
        nulls.add(rows);
      } else {
        tokenizer.tokenize(texts.data(), texts.starts()[row], texts.ends()[row], words);
      }
      note(NO_TERM);
      rows++;
    }
  }

  private void appendEncoded(DictionaryVector encoded) {
    int unseen = NO_TERM - 1;
    int[] termOfEntry = new int[encoded.dictionary().size()];
    Arrays.fill(termOfEntry, unseen);
    for (int row = 0; row < encoded.size(); row++) {
      int entry = encoded.ids()[row];
      if (termOfEntry[entry] == unseen) {
        termOfEntry[entry] = termOf(encoded.dictionary(), entry);
      }
      appendTerm(termOfEntry[entry]);
    }
  }

  private void appendTerm(int term) {
    if (term == NO_TERM) {
      nulls.add(rows);
    }
    note(term);
    rows++;
  }

  private int termOf(Vector flat, int row) {
    if (flat.isNull(row)) {
      return NO_TERM;
    } else if (flat instanceof BytesVector bytes) {
      return terms.add(bytes.data(), bytes.starts()[row], bytes.ends()[row]);
    }
    key.putLong(0, TermKeys.ordered(((LongVector) flat).values()[row]));
    return terms.add(key.array(), 0, Long.BYTES);
  }

  private void note(int term) {
    if (positions == termAt.length) {
      if (positions == MAX_POSITIONS) {
        throw new SluiceException(
            SluiceException.Kind.LIMIT_EXCEEDED,
            "Cannot build index "
                + index.name()
                + ": one segment holds more than two billion words. Give the table more buckets.");
      }
      termAt = Arrays.copyOf(termAt, (int) Math.min(MAX_POSITIONS, positions * 3L / 2));
    }
    termAt[positions++] = term;
  }

  /** Moves the distinct values of an ascending range to its front, and returns their end. */
  private static int dropRepeats(int[] values, int from, int to) {
    int end = from + 1;
    for (int i = end; i < to; i++) {
      if (values[i] != values[end - 1]) {
        values[end++] = values[i];
      }
    }
    return end;
  }
}
