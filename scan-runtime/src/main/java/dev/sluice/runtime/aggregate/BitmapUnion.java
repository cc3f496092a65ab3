package dev.sluice.runtime.aggregate;

import dev.sluice.runtime.bitmap.Bitmap;
import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.data.BytesVector;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Unites bitmaps. */
final class BitmapUnion implements Accumulator {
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
    BytesVector flat = (BytesVector) values.flatten();
    for (int i = 0; i < flat.size(); i++) {
      unite(groups[i], Bitmap.read(flat.data(), flat.starts()[i], flat.ends()[i]));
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

  private void unite(int group, Bitmap bitmap) {
    long bytes = bitmap.retainedBytes();
    allocator.charge(bytes);
    added += bytes;
    Bitmap union = unions[group];
    unions[group] = union == null ? bitmap : union.addAll(bitmap);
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
