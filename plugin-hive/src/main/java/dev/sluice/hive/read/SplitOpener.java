package dev.sluice.hive.read;

import dev.sluice.hive.acid.AcidFile;
import dev.sluice.hive.acid.AcidScanner;
import dev.sluice.hive.acid.DeleteCache;
import dev.sluice.hive.acid.DeletedRows;
import dev.sluice.hive.files.Stores;
import dev.sluice.hive.format.FormatReader;
import dev.sluice.hive.split.HiveSplit;
import dev.sluice.hive.split.TableFile;
import dev.sluice.hive.table.FileLayout;
import dev.sluice.spi.context.ScanContext;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Opens the splits of one scan, with one reader for each layout of files. Safe for any thread. */
public final class SplitOpener {
  private final Stores stores;
  private final ScanRequest request;
  private final ScanContext context;
  private final Map<Shape, FormatReader> readers = new ConcurrentHashMap<>();
  private volatile Map.@Nullable Entry<Shape, FormatReader> latest;

  public SplitOpener(Stores stores, ScanRequest request, ScanContext context) {
    this.stores = stores;
    this.request = request;
    this.context = context;
  }

  public Scanner open(HiveSplit split) throws IOException {
    FileLayout layout = split.file().partition().layout();
    AcidFile acid = split.file().acid();
    if (acid == null) {
      return open(split, new Shape(layout, List.of()));
    }
    DeletedRows deleted =
        context
            .shared(DeleteCache.class, () -> new DeleteCache(stores, new SideRead(context)))
            .get(acid, layout);
    Scanner events = open(split, new Shape(acid.layout(layout), acid.rowColumns()));
    return acid.rowColumns().isEmpty()
        ? events
        : new AcidScanner(events, request.columns().size(), acid, deleted, split.file().entry());
  }

  private Scanner open(HiveSplit split, Shape shape) throws IOException {
    TableFile file = split.file();
    return reader(shape)
        .open(
            stores.open(file.entry(), context.fileCache()),
            split.start(),
            split.length(),
            file.partition().constants());
  }

  private FormatReader reader(Shape shape) {
    // Nearly every split has the layout of the one before, which saves hashing its columns.
    Map.Entry<Shape, FormatReader> known = latest;
    if (known == null || !known.getKey().equals(shape)) {
      known = Map.entry(shape, readers.computeIfAbsent(shape, this::newReader));
      latest = known;
    }
    return known.getValue();
  }

  private FormatReader newReader(Shape shape) {
    List<Column> columns = new ArrayList<>(request.columns());
    columns.addAll(shape.rowColumns());
    return new FormatReader(
            shape.layout().format(),
            shape.layout().columns(),
            columns,
            request.conjuncts(),
            context)
        .withLimit(request.limit());
  }

  /** A layout, and the hidden columns that are read after the request's. */
  private record Shape(FileLayout layout, List<Column> rowColumns) {}
}
