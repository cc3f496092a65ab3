package dev.sluice.hive.format.parquet;

import dev.sluice.hive.format.parquet.decode.PageBytes;
import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.Buffers;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;

/** Walks the pages of a chunk: reads each header, and a page's body only when asked. */
final class PageStream {
  static final int MAX_PAGE_BYTES = 512 << 20;
  private static final int MAX_HEADER_BYTES = 64 << 20;

  private final Chunks chunks;
  private final Buffers buffers;
  private final Window own;
  private Window window;
  private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
  private long nextPage;
  private long body;
  private long end;
  private byte[] decompressed;

  PageStream(Chunks chunks, SpareArrays.Pair arrays) {
    this.chunks = chunks;
    buffers = chunks.file().buffers();
    buffers.charge((long) arrays.stored().length + arrays.decompressed().length);
    own = new Window(chunks.file(), arrays.stored());
    decompressed = arrays.decompressed();
    window = own;
  }

  SpareArrays.Pair arrays() {
    return new SpareArrays.Pair(own.bytes(), decompressed);
  }

  void start(ColumnMetaData chunk) {
    codec = chunk.codec;
    nextPage = Footer.start(chunk);
    end = Footer.end(chunk, chunks.file().length());
    window = chunks.window(nextPage, end, own);
  }

  /** Where the next page's header lies. */
  long position() {
    return nextPage;
  }

  void seek(long position) {
    nextPage = position;
  }

  /** Moves to the next page. This may overwrite the bytes of the page before. */
  PageHeader next() throws IOException {
    for (long guess = 256; ; guess *= 16) {
      int length = (int) Math.min(Math.min(guess, MAX_HEADER_BYTES), end - nextPage);
      BadFile.check(length > 0, "a column has fewer values than its footer says");
      int at = window.load(nextPage, length);
      ThriftInput input = new ThriftInput(window.bytes(), at, at + length);
      PageHeader header = new PageHeader();
      if (input.tryRead(header, "a page's header")) {
        body = nextPage + input.getBufferPosition() - at;
        nextPage = body + header.compressed_page_size;
        BadFile.check(
            header.compressed_page_size >= 0
                && header.uncompressed_page_size >= 0
                && nextPage <= end,
            "a page's size is invalid");
        return header;
      }
      BadFile.check(length == guess, "a page's header is incomplete");
    }
  }

  /** The first bytes of the current page, as they are stored. */
  PageBytes stored(PageHeader header, int length) throws IOException {
    BadFile.check(
        length >= 0 && length <= header.compressed_page_size, "a page is shorter than its levels");
    int at = load(header);
    return new PageBytes(window.bytes(), at, at + length);
  }

  /** The rest of the current page after some stored bytes. It lasts until the next page. */
  PageBytes read(PageHeader header, int skipped, boolean isCompressed) throws IOException {
    int at = load(header);
    int length = header.compressed_page_size;
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(window.bytes(), at, length);
      BadFile.check((int) checksum.getValue() == header.crc, "a page fails its checksum");
    }
    if (codec == CompressionCodec.UNCOMPRESSED || !isCompressed || length == skipped) {
      return new PageBytes(window.bytes(), at + skipped, at + length);
    }
    int size = header.uncompressed_page_size - skipped;
    BadFile.check(size >= 0, "a page is shorter than its levels");
    decompressed = buffers.grow(decompressed, size);
    PageCodecs.decompress(
        codec, window.bytes(), at + skipped, length - skipped, decompressed, size);
    return new PageBytes(decompressed, 0, size);
  }

  private int load(PageHeader header) throws IOException {
    if (Math.max(header.compressed_page_size, header.uncompressed_page_size) > MAX_PAGE_BYTES) {
      throw BadFile.tooLarge("a page", MAX_PAGE_BYTES, "Rewrite it with smaller pages.");
    }
    return window.load(body, header.compressed_page_size);
  }
}
