package dev.sluice.hive.format.parquet;

import dev.sluice.hive.format.read.BadFile;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/**
 * Feeds Parquet's Thrift structures straight from an array. That is much faster than a stream, and
 * lets Thrift refuse a list or string that is longer than the bytes at hand.
 */
final class ThriftInput extends TTransport {
  private final byte[] bytes;
  private final int end;
  private int position;

  ThriftInput(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    this.position = from;
    this.end = to;
  }

  /**
   * Fills a structure, whose binary fields then point into the array. False if the bytes end first.
   */
  boolean tryRead(TBase<?, ?> structure, String name) {
    try {
      structure.read(new TCompactProtocol(this));
      return true;
    } catch (TTransportException e) {
      return false;
    } catch (TException e) {
      // A code that is newer than the library is reported as a missing field.
      throw String.valueOf(e.getMessage())
              .matches("(?s)Required field '(encoding|codec)' was not present.*")
          ? BadFile.unsupported("an unknown encoding or codec")
          : BadFile.damaged(name + " cannot be parsed");
    }
  }

  /** Fills a structure that must be whole. */
  <T extends TBase<?, ?>> T read(T structure, String name) {
    if (!tryRead(structure, name)) {
      throw BadFile.damaged(name + " is incomplete");
    }
    return structure;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws TTransportException {
    checkReadBytesAvailable(length);
    System.arraycopy(bytes, position, into, offset, length);
    position += length;
    return length;
  }

  @Override
  public byte[] getBuffer() {
    return bytes;
  }

  @Override
  public int getBufferPosition() {
    return position;
  }

  @Override
  public int getBytesRemainingInBuffer() {
    return end - position;
  }

  @Override
  public void consumeBuffer(int length) {
    position += length;
  }

  @Override
  public void checkReadBytesAvailable(long length) throws TTransportException {
    if (length < 0 || length > end - position) {
      throw new TTransportException(TTransportException.END_OF_FILE);
    }
  }

  @Override
  public TConfiguration getConfiguration() {
    return TConfiguration.DEFAULT;
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void write(byte[] from, int offset, int length) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void open() {}

  @Override
  public void close() {}

  @Override
  public void updateKnownMessageSize(long size) {}

  @Override
  public void resetMessageSizeAndConsumedBytes(long size) {}
}
