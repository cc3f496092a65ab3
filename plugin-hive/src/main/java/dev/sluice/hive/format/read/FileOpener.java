package dev.sluice.hive.format.read;

import dev.sluice.spi.scan.Scanner;
import java.io.IOException;

/** One format's reader for one {@link ReadPlan}. Safe for any thread. */
public interface FileOpener {
  /** Opens a file. Its batches are asked only for columns that {@link ReadPlan#isStored}. */
  Scanner open(FileRead read) throws IOException;
}
