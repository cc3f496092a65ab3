package dev.sluice.olap.file;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Takes the segments and indexes that a write makes. */
public interface BlobWriter {
  /** Keeps each blob in its extent, for a write too small to be worth a file. */
  BlobWriter HOLDING =
      blob -> {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        blob.writeTo(bytes);
        return Extent.holding(bytes.toByteArray());
      };

  /** Writes one blob, and leaves the stream open. */
  interface Blob {
    void writeTo(OutputStream out) throws IOException;
  }

  Extent append(Blob blob) throws IOException;
}
