package dev.sluice.hive.format.orc;

import dev.sluice.hive.format.read.BadFile;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.hive.common.io.DiskRangeList;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.PositionProvider;

/**
 * A stream that fails at its end. Some of orc-core's decoders would take -1 for data, or spin on
 * it.
 */
final class StrictStream extends InStream {
  private final InStream in;

  StrictStream(Object name, InStream in) {
    super(name, 0, 0);
    this.in = in;
  }

  @Override
  public int read() throws IOException {
    return checked(in.read());
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    return length == 0 ? 0 : checked(in.read(into, offset, length));
  }

  @Override
  public int available() throws IOException {
    return in.available();
  }

  @Override
  public void seek(PositionProvider position) throws IOException {
    in.seek(position);
  }

  @Override
  public void close() {
    in.close();
  }

  @Override
  public void changeIv(Consumer<byte[]> modifier) {
    throw new UnsupportedOperationException();
  }

  @Override
  protected void setCurrent(DiskRangeList range, boolean isJump) {
    throw new UnsupportedOperationException();
  }

  private static int checked(int read) {
    BadFile.check(read >= 0, "a stream is shorter than its values");
    return read;
  }
}
