package dev.sluice.hive.split;

import dev.sluice.hive.acid.AcidFile;
import dev.sluice.storage.FileEntry;
import org.jspecify.annotations.Nullable;

/**
 * A file that a scan reads.
 *
 * @param acid which of its rows count, if it belongs to a full ACID table
 */
public record TableFile(FileEntry entry, SplitPartition partition, @Nullable AcidFile acid) {}
