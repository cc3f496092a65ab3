package dev.sluice.olap.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.predicate.Match;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.RoaringBitmapWriter;

/** The rows that hold any or all of a query's words, or hold them as a phrase. */
final class WordLookup implements Lookup {
  // Reading a text and splitting it into words.
  private static final int SCAN_COST_PER_ROW = 500;

  private final IndexReader index;
  private final Match.Mode mode;
  private final boolean wanted;
  // Rarest first, and none if nothing can match.
  private final List<Word> words = new ArrayList<>();

  /** The word at an offset in the query. */
  private record Word(int offset, StoredSet rows, StoredSet positions) {}

  WordLookup(Match match, boolean wanted, IndexReader index) throws IOException {
    this.index = index;
    this.wanted = wanted;
    List<String> tokens = match.tokenizer().tokens(match.query());
    this.mode = tokens.size() == 1 ? Match.Mode.ANY : match.mode();
    for (int offset = 0; offset < tokens.size(); offset++) {
      int ordinal = index.find(tokens.get(offset).getBytes(UTF_8));
      if (ordinal >= 0) {
        words.add(new Word(offset, index.rows(ordinal), index.positions(ordinal)));
      } else if (mode != Match.Mode.ANY) {
        words.clear();
        break;
      }
    }
    words.sort(Comparator.comparingInt(word -> word.positions().size()));
  }

  @Override
  public long estimate() {
    long matching = 0;
    for (Word word : mode == Match.Mode.ANY || words.isEmpty() ? words : words.subList(0, 1)) {
      matching += word.rows().size();
    }
    return wanted ? matching : Math.max(0, index.directory().rows - matching);
  }

  @Override
  public Found find(Candidates candidates) throws IOException {
    RoaringBitmap matching;
    if (mode == Match.Mode.ANY || words.isEmpty()) {
      matching = candidates.inAny(index, words.stream().map(Word::rows).toList());
    } else if (mode == Match.Mode.ALL) {
      matching = withAll(candidates);
    } else if (candidates.scanIsCheaper(
        index, (long) words.size() * words.get(0).positions().size(), SCAN_COST_PER_ROW)) {
      return wanted ? new Found(withAll(candidates), false) : candidates.undecided();
    } else {
      matching = candidates.within(index, rowsAt(phrasePositions()));
    }
    return new Found(wanted ? matching : candidates.valuesOutside(index, matching), true);
  }

  private RoaringBitmap withAll(Candidates candidates) throws IOException {
    RoaringBitmap rows =
        Bitmaps.and(index.load(words.get(0).rows()), index.load(words.get(1).rows()));
    for (int i = 2; i < words.size() && !rows.isEmpty(); i++) {
      rows = Bitmaps.and(rows, index.load(words.get(i).rows()));
    }
    return candidates.within(index, rows);
  }

  /** A position within each occurrence of the phrase. Only the shrinking set is ever shifted. */
  private RoaringBitmap phrasePositions() throws IOException {
    RoaringBitmap found = index.load(words.get(0).positions());
    for (int i = 1; i < words.size() && !found.isEmpty(); i++) {
      found =
          RoaringBitmap.addOffset(found, (long) words.get(i).offset() - words.get(i - 1).offset());
      found = Bitmaps.and(found, index.load(words.get(i).positions()));
    }
    return found;
  }

  private RoaringBitmap rowsAt(RoaringBitmap positions) throws IOException {
    if (positions.isEmpty()) {
      return new RoaringBitmap();
    }
    int[] ends = index.members(index.directory().rowEnds);
    RoaringBitmapWriter<RoaringBitmap> rows = RoaringBitmapWriter.writer().get();
    int row = 0;
    for (PeekableIntIterator rest = positions.getIntIterator(); rest.hasNext(); ) {
      row = firstEndAfter(ends, row, rest.next());
      if (row == ends.length) {
        throw index.damaged("a word lies past the last row");
      }
      rows.add(row);
    }
    return rows.get();
  }

  /** Gallops from a row to the one that holds a position. */
  private static int firstEndAfter(int[] ends, int from, int position) {
    int low = from;
    int step = 1;
    while (step < ends.length - low && ends[low + step] < position) {
      low += step;
      step *= 2;
    }
    int found =
        Arrays.binarySearch(ends, low, (int) Math.min(ends.length, low + step + 1L), position);
    return found < 0 ? -found - 1 : found;
  }
}
