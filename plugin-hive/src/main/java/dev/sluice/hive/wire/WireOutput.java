package dev.sluice.hive.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.hive.table.FileLayout;
import dev.sluice.spi.type.Column;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.Location;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.List;

/** Writes what {@link WireInput} reads. */
public final class WireOutput {
  static final int VERSION = 1;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(512);
  private final DataOutputStream out = new DataOutputStream(bytes);

  public WireOutput() {
    bytes.write(VERSION);
  }

  public WireOutput number(long value) throws IOException {
    out.writeLong(value);
    return this;
  }

  public WireOutput flag(boolean value) throws IOException {
    out.writeBoolean(value);
    return this;
  }

  public WireOutput text(String value) throws IOException {
    byte[] utf8 = value.getBytes(UTF_8);
    out.writeInt(utf8.length);
    out.write(utf8);
    return this;
  }

  public <T> WireOutput list(Collection<T> values, Element<T> element) throws IOException {
    out.writeInt(values.size());
    for (T value : values) {
      element.write(value);
    }
    return this;
  }

  public WireOutput columns(List<Column> columns) throws IOException {
    return list(columns, column -> text(column.name()).text(column.type().toString()));
  }

  public WireOutput location(Location location) throws IOException {
    return text(location.scheme()).text(location.authority()).text(location.path());
  }

  public WireOutput file(FileEntry file) throws IOException {
    return location(file.location()).number(file.length()).text(file.version());
  }

  public WireOutput layout(FileLayout layout) throws IOException {
    layout.format().encode(out);
    return columns(layout.columns());
  }

  public byte[] toBytes() {
    return bytes.toByteArray();
  }

  /** Writes one element of a list. */
  public interface Element<T> {
    void write(T value) throws IOException;
  }
}
