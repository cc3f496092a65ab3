package dev.sluice.hive.format.orc;

import com.google.protobuf.Parser;
import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Buffers;
import dev.sluice.hive.format.read.FileRead;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.orc.CompressionCodec;
import org.apache.orc.CompressionKind;
import org.apache.orc.DataReader;
import org.apache.orc.OrcProto;
import org.apache.orc.StripeInformation;
import org.apache.orc.impl.BufferChunk;
import org.apache.orc.impl.BufferChunkList;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.OrcCodecPool;
import org.apache.orc.impl.StreamName;

/** Gives orc-core a file's bytes. Streams that lie close together come in one read. */
final class OrcBytes implements DataReader {
  private static final int LARGEST_MERGED_READ = 8 << 20;

  private final FileRead file;
  private final byte[] tail;
  private final InStream.StreamOptions compression = InStream.options();
  private final Set<StreamName> streams = new HashSet<>();
  private Buffers stripe;

  OrcBytes(FileRead file) throws IOException {
    this.file = file;
    stripe = file.buffers().part();
    int small = file.isRemote() ? 1 << 20 : 64 << 10;
    tail = new byte[file.length() <= small ? (int) file.length() : small / 4];
    file.read(file.length() - tail.length, tail, 0, tail.length);
  }

  long length() {
    return file.length();
  }

  void useCompression(CompressionKind kind, int blockSize) {
    compression.withCodec(OrcCodecPool.getCodec(kind)).withBufferSize(blockSize);
  }

  /** Charges memory that is held until the next stripe. */
  void charge(long bytes) {
    stripe.charge(bytes);
  }

  /** Charges the block into which orc-core decompresses one of the stripe's streams. */
  void chargeStream(StreamName name) {
    if (compression.getCodec() != null && streams.add(name)) {
      stripe.charge(compression.getBufferSize());
    }
  }

  ByteBuffer read(long position, long length) throws IOException {
    BadFile.check(
        position >= 0 && length >= 0 && length <= file.length() - position,
        "it points past its own end");
    long inTail = position - (file.length() - tail.length);
    if (inTail >= 0) {
      return ByteBuffer.wrap(tail, (int) inTail, (int) length).slice();
    }
    stripe.charge(length);
    byte[] bytes = new byte[Math.toIntExact(length)];
    file.read(position, bytes, 0, bytes.length);
    return ByteBuffer.wrap(bytes);
  }

  <T> T parse(Parser<T> parser, long position, long length) throws IOException {
    return parser.parseFrom(
        InStream.createCodedInputStream(
            InStream.create(
                "metadata", new BufferChunk(read(position, length), 0), 0, length, compression)));
  }

  @Override
  public OrcProto.StripeFooter readStripeFooter(StripeInformation next) throws IOException {
    return parse(
        OrcProto.StripeFooter.parser(),
        next.getOffset() + next.getIndexLength() + next.getDataLength(),
        next.getFooterLength());
  }

  @Override
  public BufferChunkList readFileData(BufferChunkList chunks, boolean direct) throws IOException {
    int gap = file.isRemote() ? 512 << 10 : 0;
    List<BufferChunk> run = new ArrayList<>();
    long start = 0;
    long end = 0;
    for (BufferChunk chunk = chunks.get(); chunk != null; chunk = (BufferChunk) chunk.next) {
      if (run.isEmpty()
          || chunk.getOffset() < start
          || chunk.getOffset() - end > gap
          || chunk.getEnd() - start > LARGEST_MERGED_READ) {
        fill(run, start, end);
        start = chunk.getOffset();
        end = start;
      }
      run.add(chunk);
      end = Math.max(end, chunk.getEnd());
    }
    fill(run, start, end);
    return chunks;
  }

  /** Fills some chunks with one read, and forgets them. */
  private void fill(List<BufferChunk> run, long start, long end) throws IOException {
    if (!run.isEmpty()) {
      ByteBuffer merged = read(start, end - start);
      run.forEach(
          chunk ->
              chunk.setChunk(merged.slice((int) (chunk.getOffset() - start), chunk.getLength())));
      run.clear();
    }
  }

  @Override
  public InStream.StreamOptions getCompressionOptions() {
    return compression;
  }

  @Override
  public boolean isTrackingDiskRanges() {
    return true;
  }

  @Override
  public void releaseAllBuffers() {
    streams.clear();
    stripe.close();
    stripe = file.buffers().part();
  }

  @Override
  @Deprecated
  public void releaseBuffer(ByteBuffer buffer) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void open() {}

  @Override
  public DataReader clone() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {
    CompressionCodec codec = compression.getCodec();
    if (codec != null) {
      compression.withCodec(null);
      OrcCodecPool.returnCodec(codec.getKind(), codec);
    }
  }
}
