package dev.sluice.runtime.filter;

import dev.sluice.runtime.hash.KeyTable;
import dev.sluice.runtime.memory.Allocator;
import dev.sluice.spi.data.LongVector;
import dev.sluice.spi.data.VectorBuilder;
import dev.sluice.spi.predicate.In;
import dev.sluice.spi.predicate.IntegerSet;
import dev.sluice.spi.type.Type;
import java.util.List;

/** Tests of whether values are in a set. */
final class Membership {
  private Membership() {}

  static ValueCheck inList(In in) {
    Type type = in.column().type();
    VectorBuilder members = VectorBuilder.of(type, in.values().size());
    in.values().forEach(members::append);
    KeyTable table = KeyTable.of(List.of(type), Allocator.untracked());
    table.adder().numbers(List.of(members.build()), members.size());
    KeyTable.Lookup finder = table.finder();
    return (flat, wanted, rows) -> {
      int count = flat.size();
      int[] numbers = finder.numbers(List.of(flat), count);
      int flip = wanted ? 1 : 0;
      int found = 0;
      for (int row = 0; row < count; row++) {
        rows[found] = row;
        found += (numbers[row] >>> 31) ^ flip;
      }
      return found;
    };
  }

  static ValueCheck inSet(IntegerSet members) {
    return (flat, wanted, rows) -> {
      long[] values = ((LongVector) flat).values();
      int count = flat.size();
      int found = 0;
      for (int row = 0; row < count; row++) {
        rows[found] = row;
        found += (values[row] >= 0 && members.contains(values[row])) == wanted ? 1 : 0;
      }
      return found;
    };
  }
}
