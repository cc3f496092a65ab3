package dev.sluice.hive.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.hive.format.FileFormat;
import dev.sluice.hive.table.FileLayout;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.Location;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads what {@link WireOutput} wrote. No length in the bytes can make it allocate past them. */
public final class WireInput {
  private final DataInputStream in;

  private WireInput(byte[] bytes) {
    in = new DataInputStream(new ByteArrayInputStream(bytes));
  }

  /**
   * Reads a whole message.
   *
   * @param what its name, for the error
   * @throws SluiceException if the bytes are damaged or of another version
   */
  public static <T> T decode(String what, byte[] bytes, Message<T> message) {
    WireInput input = new WireInput(bytes);
    try {
      check(input.in.read() == WireOutput.VERSION);
      T value = message.read(input);
      check(input.in.available() == 0);
      return value;
    } catch (IOException | RuntimeException e) {
      throw new SluiceException(
          SluiceException.Kind.CORRUPT_DATA,
          "Cannot decode a Hive %s: its bytes are damaged, or of another version. Run the same plugin in every JVM."
              .formatted(what),
          e);
    }
  }

  /** Fails the message unless something holds of what was read. */
  public static void check(boolean valid) throws IOException {
    if (!valid) {
      throw new IOException("Malformed message");
    }
  }

  public long number() throws IOException {
    return in.readLong();
  }

  public boolean flag() throws IOException {
    return in.readBoolean();
  }

  public String text() throws IOException {
    return new String(in.readNBytes(length()), UTF_8);
  }

  public <T> List<T> list(Message<T> element) throws IOException {
    List<T> values = new ArrayList<>();
    for (int left = length(); left > 0; left--) {
      values.add(element.read(this));
    }
    return values;
  }

  public List<Column> columns() throws IOException {
    return list(input -> new Column(text(), Type.parse(text())));
  }

  public Location location() throws IOException {
    return new Location(text(), text(), text());
  }

  public FileEntry file() throws IOException {
    FileEntry file = FileEntry.file(location(), number(), text());
    check(file.length() >= 0);
    return file;
  }

  public FileLayout layout() throws IOException {
    return new FileLayout(FileFormat.decode(in), columns());
  }

  private int length() throws IOException {
    int length = in.readInt();
    check(length >= 0 && length <= in.available());
    return length;
  }

  /** Reads one value. */
  public interface Message<T> {
    T read(WireInput input) throws IOException;
  }
}
