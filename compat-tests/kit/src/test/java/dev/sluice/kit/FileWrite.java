package dev.sluice.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.write.Write;
import dev.sluice.spi.write.Writer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** An insert into {@link FileConnector}'s table, and its writers. */
final class FileWrite implements Write, Writer {
  private final FileConnector connector;
  private final List<String> lines = new ArrayList<>();

  FileWrite(FileConnector connector) {
    this.connector = connector;
  }

  @Override
  public byte[] handle() {
    return new byte[0];
  }

  @Override
  public void append(LoadedBatch batch) {
    for (List<Object> row : Bag.rows(batch)) {
      lines.add(row.stream().map(String::valueOf).collect(Collectors.joining("\t")));
    }
  }

  @Override
  public byte[] finish() throws IOException {
    String suffix = connector.fault == Fault.STAGES_IN_THE_TABLE ? ".rows" : ".staged";
    return Files.write(Files.createTempFile(connector.directory, "", suffix), lines)
        .toString()
        .getBytes(UTF_8);
  }

  @Override
  public void commit(List<byte[]> fragments) throws IOException {
    Set<String> finished =
        fragments.stream().map(fragment -> new String(fragment, UTF_8)).collect(Collectors.toSet());
    for (Path file : connector.files(".staged")) {
      if (finished.contains(file.toString()) || connector.fault == Fault.COMMITS_LOST_TASKS) {
        Files.move(file, file.resolveSibling(connector.files(".rows").size() + ".rows"));
      } else {
        Files.delete(file);
      }
    }
  }

  @Override
  public void abort() throws IOException {
    for (Path file : connector.files(".staged")) {
      if (connector.fault != Fault.ABORT_KEEPS_FILES) {
        Files.delete(file);
      }
    }
  }

  @Override
  public void close() {}
}
