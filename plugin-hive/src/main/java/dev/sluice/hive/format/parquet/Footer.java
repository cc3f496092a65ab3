package dev.sluice.hive.format.parquet;

import dev.sluice.hive.format.parquet.decode.PageBytes;
import dev.sluice.hive.format.parquet.schema.SchemaReader;
import dev.sluice.hive.format.read.BadFile;
import dev.sluice.hive.format.read.FileRead;
import dev.sluice.spi.type.Column;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;

/** Finds and parses a file's footer, and answers where its chunks lie. */
public final class Footer {
  static final int MAX_BYTES = 128 << 20;

  /** A parsed footer takes about this many times its stored size. */
  private static final int EXPANSION = 8;

  private static final int MAGIC = 0x31524150;
  private static final int ENCRYPTED_MAGIC = 0x45524150;

  private Footer() {}

  /** The file's columns. */
  public static List<Column> columns(FileRead file) throws IOException {
    return SchemaReader.read(read(file, tail(file)).schema).stream()
        .map(column -> new Column(column.name().toLowerCase(Locale.ROOT), column.type()))
        .toList();
  }

  /** The number of rows in the file. */
  public static long rowCount(FileRead file) throws IOException {
    return read(file, tail(file)).row_groups.stream().mapToLong(group -> group.num_rows).sum();
  }

  /** The end of a file, where the footer is likely to fit. For a small file that is all of it. */
  static Window tail(FileRead file) {
    long length = file.length();
    int small = file.isRemote() ? 1 << 20 : 64 << 10;
    return Window.whole(file, length <= small ? 0 : length - small / 4, length);
  }

  static FileMetaData read(FileRead file, Window tail) throws IOException {
    BadFile.check(file.length() >= 12, "it is too short to hold a footer");
    long end = file.length() - 8;
    int at = tail.load(end, 8);
    int length = PageBytes.intAt(tail.bytes(), at);
    int magic = PageBytes.intAt(tail.bytes(), at + 4);
    if (magic == ENCRYPTED_MAGIC) {
      throw BadFile.unsupported("encryption");
    }
    BadFile.check(magic == MAGIC, "it does not end with Parquet's mark");
    BadFile.check(length > 0 && length <= end - 4, "the length of its footer is invalid");
    if (length > MAX_BYTES) {
      throw BadFile.tooLarge("its footer", MAX_BYTES, "Rewrite it with fewer, larger row groups.");
    }
    file.buffers().charge((long) EXPANSION * length);
    Window window = tail.covers(end - length, end) ? tail : Window.whole(file, end - length, end);
    at = window.load(end - length, length);
    FileMetaData footer =
        new ThriftInput(window.bytes(), at, at + length).read(new FileMetaData(), "its footer");
    for (SchemaElement element : footer.schema) {
      // An annotation that is newer than the library parses as an empty union, which cannot be
      // compared.
      if (element.isSetLogicalType() && !element.logicalType.isSet()) {
        element.unsetLogicalType();
      }
    }
    return footer;
  }

  /** What the footer says of a leaf's chunk. */
  static ColumnMetaData chunk(RowGroup group, int leaf) {
    BadFile.check(leaf < group.columns.size(), "a row group lacks a column");
    ColumnChunk chunk = group.columns.get(leaf);
    if (chunk.isSetCrypto_metadata()) {
      throw BadFile.unsupported("encryption");
    } else if (chunk.isSetFile_path() && !chunk.file_path.isEmpty()) {
      throw BadFile.unsupported("columns that lie in other files");
    }
    BadFile.check(chunk.isSetMeta_data(), "a row group does not describe a column");
    return chunk.meta_data;
  }

  /** Where a chunk's first page lies. Writers give 0, or the data's offset, for no dictionary. */
  static long start(ColumnMetaData chunk) {
    long dictionary = chunk.dictionary_page_offset;
    return dictionary > 0 && (dictionary < chunk.data_page_offset || chunk.data_page_offset == 0)
        ? dictionary
        : chunk.data_page_offset;
  }

  /** Where a chunk may end. Before 1.2.9, parquet-mr left a dictionary's header out of the size. */
  static long end(ColumnMetaData chunk, long fileLength) {
    long start = start(chunk);
    BadFile.check(
        start >= 0
            && chunk.total_compressed_size >= 0
            && chunk.total_compressed_size <= fileLength - start,
        "a column lies outside it");
    return Math.min(fileLength, start + chunk.total_compressed_size + 100);
  }

  /** The offset that decides which split reads a row group. */
  static long offset(RowGroup group, long fileLength) {
    ColumnMetaData first = group.columns.isEmpty() ? null : group.columns.get(0).meta_data;
    return Math.max(0, Math.min(first == null ? group.file_offset : start(first), fileLength - 1));
  }
}
