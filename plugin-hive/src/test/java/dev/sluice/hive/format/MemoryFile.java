package dev.sluice.hive.format;

/** A file in memory, which remembers how it was read. */
public final class MemoryFile implements DataFile {
  private final String location;
  private final byte[] bytes;
  private final boolean remote;
  public int reads;
  public int closes;

  public MemoryFile(String location, byte[] bytes, boolean remote) {
    this.location = location;
    this.bytes = bytes;
    this.remote = remote;
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public long length() {
    return bytes.length;
  }

  @Override
  public boolean isRemote() {
    return remote;
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) {
    reads++;
    System.arraycopy(bytes, (int) position, into, offset, length);
  }

  @Override
  public void close() {
    closes++;
  }
}
