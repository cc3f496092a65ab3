package dev.sluice.hive.format.parquet;

import dev.sluice.hive.format.parquet.schema.WriterHabits;
import dev.sluice.hive.format.read.FileOpener;
import dev.sluice.hive.format.read.FileRead;
import dev.sluice.hive.format.read.ReadPlan;
import dev.sluice.spi.scan.Scanner;
import java.io.IOException;
import org.apache.parquet.format.FileMetaData;
import org.jspecify.annotations.Nullable;

/** Opens one scan's Parquet files. Most share a schema, so the last one's layout is kept. */
public final class ParquetOpener implements FileOpener {
  private final ReadPlan plan;
  private final SpareArrays spares = new SpareArrays();
  private volatile @Nullable FileLayout lastLayout;

  /** The splits of a file come one after another, and its footer may be large. */
  private volatile @Nullable KnownFooter lastFooter;

  public ParquetOpener(ReadPlan plan) {
    this.plan = plan;
  }

  @Override
  public Scanner open(FileRead read) throws IOException {
    Window tail = Footer.tail(read);
    FileMetaData footer = footer(read, tail);
    WriterHabits habits = WriterHabits.of(footer);
    FileLayout layout = lastLayout;
    if (layout == null || !layout.fits(footer, habits)) {
      layout = new FileLayout(plan, footer.schema, habits);
      lastLayout = layout;
    }
    return new ParquetScanner(
        plan,
        footer,
        layout,
        new Chunks(read, tail, layout.leaves().length, plan.wantsFewRows(), spares));
  }

  private FileMetaData footer(FileRead read, Window tail) throws IOException {
    if (read.end() - read.start() == read.length()) {
      return Footer.read(read, tail);
    }
    KnownFooter known = lastFooter;
    if (known == null
        || known.length() != read.length()
        || !known.location().equals(read.location())) {
      known = new KnownFooter(read.location(), read.length(), Footer.read(read, tail));
      lastFooter = known;
    }
    return known.footer();
  }

  private record KnownFooter(String location, long length, FileMetaData footer) {}
}
