package dev.sluice.hive.format.parquet.decode;

import dev.sluice.hive.format.read.BadFile;

/** Ids into the chunk's dictionary. */
final class DictionaryDecoder implements ValueDecoder {
  private final ValueBuffer dictionary;
  private final RunDecoder runs;
  private final boolean everyIdIsValid;

  DictionaryDecoder(PageBytes in, ValueBuffer dictionary) {
    this.dictionary = dictionary;
    int width = in.readByte();
    runs = new RunDecoder(in, width);
    everyIdIsValid = (1L << width) <= dictionary.size;
  }

  @Override
  public void read(ValueBuffer out, int count) {
    out.reserveIds(count);
    runs.read(out.ids, out.size, count);
    add(out, count);
  }

  @Override
  public void skip(int count) {
    runs.skip(count);
  }

  @Override
  public void pick(ValueBuffer out, Picks picks) {
    out.reserveIds(picks.span());
    int[] ids = out.ids;
    if (picks.count() * 6 < picks.span()) {
      runs.pick(ids, out.size, picks);
    } else {
      runs.read(ids, out.size, picks.span());
      int[] rows = picks.rows();
      int target = out.size - picks.from();
      int source = out.size - picks.base();
      for (int i = picks.from(); i < picks.to(); i++) {
        ids[target + i] = ids[source + rows[i]];
      }
    }
    add(out, picks.count());
  }

  private void add(ValueBuffer out, int count) {
    if (!everyIdIsValid) {
      int[] ids = out.ids;
      int last = dictionary.size - 1;
      int signs = 0;
      for (int i = out.size, end = i + count; i < end; i++) {
        signs |= ids[i] | (last - ids[i]);
      }
      BadFile.check(signs >= 0, "a page points outside its dictionary");
    }
    out.addIds(dictionary, count);
  }
}
