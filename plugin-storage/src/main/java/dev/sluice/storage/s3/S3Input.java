package dev.sluice.storage.s3;

import dev.sluice.storage.FileEntry;
import dev.sluice.storage.InputFile;
import dev.sluice.storage.Location;
import java.io.EOFException;
import java.io.IOException;
import java.util.Optional;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** Reads one version of an object, with a ranged request for each read. */
record S3Input(S3Requests requests, FileEntry entry) implements InputFile {
  @Override
  public void read(long position, byte[] into, int offset, int length) throws IOException {
    checkRange(position, length);
    if (length == 0) {
      return;
    }
    Location location = entry.location();
    GetObjectRequest request =
        GetObjectRequest.builder()
            .bucket(location.authority())
            .key(S3Requests.key(location))
            .range("bytes=" + position + "-" + (position + length - 1))
            .build();
    Optional<String> problem =
        requests.send(
            "read",
            location,
            client ->
                client.getObject(
                    request, (reply, body) -> receive(reply, body, into, offset, length)));
    if (problem.isPresent()) {
      throw new IOException("Cannot read " + location + ": " + problem.get());
    }
  }

  private Optional<String> receive(
      GetObjectResponse reply, AbortableInputStream body, byte[] into, int offset, int length) {
    if (!S3Requests.version(reply.eTag()).equals(entry.version())) {
      body.abort();
      return Optional.of("the object has changed since it was listed. Run the statement again.");
    } else if (reply.contentLength() != null && reply.contentLength() != length) {
      body.abort();
      return Optional.of(
          "S3 sent "
              + reply.contentLength()
              + " bytes for a range of "
              + length
              + ". Use a server that honours ranges.");
    }
    try {
      if (body.readNBytes(into, offset, length) < length) {
        throw new EOFException("the reply was cut short");
      }
      return Optional.empty();
    } catch (IOException e) {
      // Closing would wait for the rest of a stalled body.
      body.abort();
      throw RetryableException.create(e.toString(), e);
    }
  }
}
