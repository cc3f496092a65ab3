package dev.sluice.olap.column;

import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.DictionaryVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects byte strings as ids into a dictionary, for as long as few of them are distinct. */
public final class DictionaryBuffer {
  public static final int MAX_ENTRIES = 1 << 16;
  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_VALUE_BYTES = 1024;
  private static final int ABSENT = -1;

  private final ValueBuffer entries;

  /** An open-addressed table of entry numbers, each plus 1. */
  private int[] slots = new int[16];

  private int nullId = ABSENT;
  private int[] ids = {};
  private int size;
  private int longest;

  /** The dictionary of the latest vector that had one, and the id here of each of its entries. */
  private @Nullable Vector foreign;

  private int[] foreignIds = {};

  public DictionaryBuffer(Type storedType) {
    entries = new ValueBuffer(storedType);
  }

  /** Appends every row of a stored vector, or none if the dictionary would outgrow its limits. */
  public boolean tryAppend(Vector values) {
    int count = values.size();
    if (count > ids.length - size) {
      ids = Arrays.copyOf(ids, Math.max(size + count, ids.length + (ids.length >> 1)));
    }
    if (values instanceof DictionaryVector encoded
        ? !translate(encoded)
        : !internAll((BytesVector) values)) {
      return false;
    }
    size += count;
    return true;
  }

  /** The rows so far. Nothing may be appended while the vector is in use. */
  public DictionaryVector vector() {
    return new DictionaryVector(entries.vector(), size, ids);
  }

  /**
   * The bytes that the rows so far take, but at least half of what they could take as plain values.
   * Their holder must then have room to spell them out when the dictionary overflows.
   */
  public long usedBytes() {
    return (long) Math.max(Integer.BYTES, longest / 2) * size + entries.usedBytes();
  }

  private boolean internAll(BytesVector values) {
    for (int row = 0; row < values.size(); row++) {
      int id = intern(values, row);
      if (id == ABSENT) {
        return false;
      }
      ids[size + row] = id;
    }
    return true;
  }

  @SuppressWarnings("ReferenceEquality") // A dictionary is known by its identity.
  private boolean translate(DictionaryVector encoded) {
    if (foreign != encoded.dictionary()) {
      if (encoded.dictionary().size() > MAX_ENTRIES) {
        return internAll((BytesVector) encoded.flatten());
      }
      foreign = encoded.dictionary();
      foreignIds = new int[foreign.size()];
      Arrays.fill(foreignIds, ABSENT);
    }
    int[] theirs = encoded.ids();
    for (int row = 0; row < encoded.size(); row++) {
      int id = foreignIds[theirs[row]];
      if (id == ABSENT) {
        id = intern((BytesVector) encoded.dictionary(), theirs[row]);
        if (id == ABSENT) {
          return false;
        }
        foreignIds[theirs[row]] = id;
      }
      ids[size + row] = id;
    }
    return true;
  }

  private int intern(BytesVector values, int row) {
    if (values.isNull(row)) {
      nullId = nullId == ABSENT ? add(values, row) : nullId;
      return nullId;
    } else if (values.length(row) > MAX_VALUE_BYTES) {
      return ABSENT;
    }
    int slot = slotOf(values.data(), values.starts()[row], values.ends()[row]);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    int id = add(values, row);
    slots[slot] = id + 1;
    if (2 * entries.size() > slots.length) {
      slots = new int[4 * slots.length];
      for (int entry = 0; entry < entries.size(); entry++) {
        if (entry != nullId) {
          slots[slotOf(entries.data, entries.starts[entry], entries.ends[entry])] = entry + 1;
        }
      }
    }
    return id;
  }

  private int add(BytesVector values, int row) {
    if (entries.size() == MAX_ENTRIES || entries.used > MAX_BYTES) {
      return ABSENT;
    }
    entries.append(values, row);
    longest = values.isNull(row) ? longest : Math.max(longest, values.length(row));
    return entries.size() - 1;
  }

  /** The slot that holds a value, or the empty one where it belongs. */
  private int slotOf(byte[] data, int from, int to) {
    long hash = (long) to - from;
    for (int i = from; i < to; i++) {
      hash = 257 * hash + data[i];
    }
    int slot = (int) ((hash * 0x9E3779B97F4A7C15L) >>> 40) & (slots.length - 1);
    for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
      int entry = slots[slot] - 1;
      if (Arrays.equals(data, from, to, entries.data, entries.starts[entry], entries.ends[entry])) {
        break;
      }
    }
    return slot;
  }
}
