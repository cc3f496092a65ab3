package dev.sluice.hive.acid;

import static dev.sluice.hive.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.hive.metastore.ValidIds;
import dev.sluice.spi.SluiceException;
import dev.sluice.storage.Location;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcidSelectionTest {
  private static final ValidIds ALL = new ValidIds(100, new TreeSet<>(), new TreeSet<>());

  @ParameterizedTest
  @CsvSource({
    "base_5 base_9 delta_6_6 delta_10_10, base_9 delta_10_10",
    "base_5_v7 base_5_v8, base_5_v8",
    "delta_1_1_0 delta_1_1_1 delete_delta_1_1_1, delta_1_1_0 delta_1_1_1 delete_delta_1_1_1",
    "delta_1_1_0 delta_1_1_1 delta_1_1_v3, delta_1_1_v3",
    "delta_1_3 delta_1_1_0 delete_delta_2_2_0 delta_4_4_0, delta_1_3 delta_4_4_0",
    "delta_1_3_v4 delete_delta_1_3_v4 delta_1_3_v5 delete_delta_1_3_v5, delta_1_3_v5 delete_delta_1_3_v5",
    "base_5 delta_3_8, base_5 delta_3_8",
    "base_-9223372036854775808 delta_1_1, base_-9223372036854775808 delta_1_1",
    "base_101 delta_101_101 delta_1_1, delta_1_1"
  })
  void eachWriteIsReadFromOneDirectory(String present, String chosen) {
    AcidSelection selection = select(present);
    assertThat(Stream.concat(selection.base().stream(), selection.deltas().stream()))
        .map(directory -> directory.location().name())
        .containsExactlyInAnyOrder(chosen.split(" "));
  }

  @Test
  void deltasThatPartlyOverlapAreRefused() {
    assertFails(() -> select("delta_1_5 delta_3_8"), SluiceException.Kind.CORRUPT_DATA, "overlap");
  }

  private static AcidSelection select(String names) {
    return AcidSelection.of(
        Stream.of(names.split(" "))
            .map(name -> AcidDirectory.parse(Location.parse("/t/" + name)).orElseThrow())
            .toList(),
        Set.of(),
        ALL);
  }
}
