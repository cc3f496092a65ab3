package dev.sluice.hive.acid;

import dev.sluice.hive.metastore.ValidIds;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The directories of one partition that hold a snapshot's rows, each row once.
 *
 * @param base the newest usable base. Without one, the original files count
 * @param deltas the deltas and delete deltas with writes after the base
 */
record AcidSelection(Optional<AcidDirectory> base, List<AcidDirectory> deltas) {
  /** Wider ranges come before those within them, and a compaction's output before its input. */
  private static final Comparator<AcidDirectory> WIDEST_FIRST =
      Comparator.comparingLong(AcidDirectory::first)
          .thenComparing(Comparator.comparingLong(AcidDirectory::last).reversed())
          .thenComparingInt(AcidDirectory::statement)
          .thenComparing(Comparator.comparingLong(AcidDirectory::visibility).reversed());

  /**
   * Chooses among the directories whose writers have finished.
   *
   * @param compacted those of the bases that a compaction wrote, rather than an overwrite
   */
  static AcidSelection of(
      List<AcidDirectory> directories, Set<AcidDirectory> compacted, ValidIds writes) {
    Optional<AcidDirectory> base =
        directories.stream()
            .filter(directory -> directory.kind() == AcidDirectory.Kind.BASE)
            .filter(
                directory ->
                    compacted.contains(directory)
                        ? writes.isSettledUpTo(directory.last())
                        : writes.isCommitted(directory.last()))
            .max(
                Comparator.comparingLong(AcidDirectory::last)
                    .thenComparingLong(AcidDirectory::visibility));
    if (base.isEmpty() && !compacted.isEmpty()) {
      throw tooNew(compacted.iterator().next());
    }
    long after = base.map(AcidDirectory::last).orElse(0L);
    List<AcidDirectory> deltas = new ArrayList<>();
    AcidDirectory widest = null;
    for (AcidDirectory delta : directories.stream().sorted(WIDEST_FIRST).toList()) {
      if (delta.kind() == AcidDirectory.Kind.BASE
          || writes.countCommitted(Math.max(delta.first(), after + 1), delta.last()) == 0
          || (widest != null && widest.replaces(delta))) {
        continue;
      }
      if (widest != null && delta.first() <= widest.last() && delta.last() > widest.last()) {
        throw new SluiceException(
            SluiceException.Kind.CORRUPT_DATA,
            "The write ids of %s and %s overlap, so rows could count twice. Run a major compaction in Hive."
                .formatted(widest.location(), delta.location().name()));
      }
      widest = delta;
      deltas.add(delta);
    }
    return new AcidSelection(base, deltas);
  }

  /** The last write id that the base covers. */
  long afterBase() {
    return base.map(AcidDirectory::last).orElse(0L);
  }

  static SluiceException tooNew(AcidDirectory directory) {
    return new SluiceException(
        SluiceException.Kind.EXTERNAL,
        "%s was compacted from writes that this statement does not see, and the older files may be gone. Run the statement again."
            .formatted(directory.location()));
  }
}
