package dev.sluice.storage.s3;

import dev.sluice.storage.FileEntry;
import dev.sluice.storage.Location;
import dev.sluice.storage.OutputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.utils.Md5Utils;

/**
 * Writes an object: in one request if it is small, and else in parts. No one sees it before the
 * commit.
 */
final class S3Output extends OutputFile {
  private static final int FIRST_PART_BYTES = 8 << 20;
  // An upload has at most 10,000 parts, so their size doubles now and then.
  private static final int PARTS_OF_A_SIZE = 2000;

  private final S3Requests requests;
  private final Location location;
  private final String bucket;
  private final String key;
  private final List<CompletedPart> parts = new ArrayList<>();
  private byte[] buffer = new byte[8192];
  private int buffered;
  private long position;
  private @Nullable String upload;

  S3Output(S3Requests requests, Location location) {
    this.requests = requests;
    this.location = location;
    this.bucket = location.authority();
    this.key = S3Requests.key(location);
  }

  @Override
  public void write(int b) throws IOException {
    makeRoom();
    buffer[buffered++] = (byte) b;
    position++;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    int done = 0;
    while (done < length) {
      makeRoom();
      int count = Math.min(length - done, buffer.length - buffered);
      System.arraycopy(bytes, offset + done, buffer, buffered, count);
      buffered += count;
      position += count;
      done += count;
    }
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public FileEntry commit() throws IOException {
    String etag;
    if (upload == null) {
      String md5 = md5();
      etag =
          requests
              .send(
                  "write",
                  location,
                  client ->
                      client.putObject(put -> put.bucket(bucket).key(key).contentMD5(md5), body()))
              .eTag();
    } else {
      sendPart();
      etag =
          requests
              .send(
                  "write",
                  location,
                  client ->
                      client.completeMultipartUpload(
                          end ->
                              end.bucket(bucket)
                                  .key(key)
                                  .uploadId(upload)
                                  .multipartUpload(all -> all.parts(parts))))
              .eTag();
      upload = null;
    }
    return FileEntry.file(location, position, S3Requests.version(etag));
  }

  @Override
  public void close() throws IOException {
    String unfinished = upload;
    upload = null;
    if (unfinished != null) {
      requests.send(
          "discard",
          location,
          client ->
              client.abortMultipartUpload(
                  abort -> abort.bucket(bucket).key(key).uploadId(unfinished)));
    }
  }

  private void makeRoom() throws IOException {
    if (buffered < buffer.length) {
      return;
    }
    if (buffered < FIRST_PART_BYTES << (parts.size() / PARTS_OF_A_SIZE)) {
      buffer = Arrays.copyOf(buffer, 2 * buffered);
    } else {
      sendPart();
    }
  }

  private void sendPart() throws IOException {
    if (upload == null) {
      upload =
          requests
              .send(
                  "write",
                  location,
                  client -> client.createMultipartUpload(start -> start.bucket(bucket).key(key)))
              .uploadId();
    }
    int number = parts.size() + 1;
    String md5 = md5();
    String etag =
        requests
            .send(
                "write",
                location,
                client ->
                    client.uploadPart(
                        part ->
                            part.bucket(bucket)
                                .key(key)
                                .uploadId(upload)
                                .partNumber(number)
                                .contentMD5(md5),
                        body()))
            .eTag();
    parts.add(CompletedPart.builder().partNumber(number).eTag(etag).build());
    buffered = 0;
  }

  private String md5() throws IOException {
    return Md5Utils.md5AsBase64(new ByteArrayInputStream(buffer, 0, buffered));
  }

  private RequestBody body() {
    return RequestBody.fromContentProvider(
        () -> new ByteArrayInputStream(buffer, 0, buffered), buffered, "application/octet-stream");
  }
}
