package dev.sluice.runtime.aggregate;

import dev.sluice.runtime.bitmap.Bitmap;
import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Unites bitmaps, or gathers integers into them. */
final class BitmapUnion implements Accumulator {
  /** The most that one more member can cost: a container of its own. */
  private static final int MEMBER_BYTES = 16;

  private final Allocator allocator;
  private @Nullable Bitmap[] unions = {};
  private long measured;

  /** A bound on what the unions have grown by since they were last measured. */
  private long added;

  BitmapUnion(Allocator allocator) {
    this.allocator = allocator;
  }

  @Override
  public void reserve(int groupCount) {
    unions = allocator.grow(unions, groupCount);
  }

  @Override
  public void add(int[] groups, Vector values) {
    Vector flat = values.flatten();
    if (flat instanceof LongVector members) {
      for (int i = 0; i < members.size(); i++) {
        union(groups[i]).add(members.values()[i]);
      }
      grew((long) MEMBER_BYTES * members.size());
    } else {
      BytesVector bitmaps = (BytesVector) flat;
      for (int i = 0; i < bitmaps.size(); i++) {
        unite(groups[i], Bitmap.read(bitmaps.data(), bitmaps.starts()[i], bitmaps.ends()[i]));
      }
    }
  }

  @Override
  public void merge(Accumulator other, int[] groups, Runnable checkCancelled) {
    for (int i = 0; i < groups.length; i++) {
      checkCancelled.run();
      Bitmap union = ((BitmapUnion) other).unions[i];
      if (union != null) {
        unite(groups[i], union);
      }
    }
  }

  @Override
  public Vector results(int from, int count) {
    VectorBuilder results = VectorBuilder.of(Type.BITMAP, count);
    for (int group = from; group < from + count; group++) {
      Bitmap union = unions[group];
      results.append(union == null ? null : union.toBytes());
    }
    return results.build();
  }

  private Bitmap union(int group) {
    Bitmap union = unions[group];
    if (union == null) {
      union = new Bitmap();
      unions[group] = union;
      grew(union.retainedBytes());
    }
    return union;
  }

  private void unite(int group, Bitmap bitmap) {
    union(group).addAll(bitmap);
    grew(bitmap.retainedBytes());
  }

  private void grew(long atMost) {
    added += atMost;
    allocator.charge(atMost);
    // Measuring takes as long as the unions are large, so it waits until the bound has doubled.
    if (added > measured + unions.length) {
      long now =
          Arrays.stream(unions).filter(Objects::nonNull).mapToLong(Bitmap::retainedBytes).sum();
      allocator.charge(now - measured - added);
      measured = now;
      added = 0;
    }
  }
}
