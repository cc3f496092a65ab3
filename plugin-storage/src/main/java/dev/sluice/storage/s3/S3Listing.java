package dev.sluice.storage.s3;

import dev.sluice.storage.FileEntry;
import dev.sluice.storage.Listing;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Lists a prefix, asking for each page only when the one before is used up. */
final class S3Listing implements Listing {
  // Amazon EMR marks the directory "a" with an empty object "a_$folder$".
  private static final String FOLDER_MARK = "_$folder$";

  private final S3Requests requests;
  private final Location directory;
  private final Queue<FileEntry> entries = new ArrayDeque<>();
  private @Nullable ListObjectsV2Request nextPage;

  S3Listing(S3Requests requests, Location directory) {
    this.requests = requests;
    this.directory = directory;
    nextPage = allUnder(directory).delimiter("/").build();
  }

  /** The request for the objects at any depth under a directory. */
  static ListObjectsV2Request.Builder allUnder(Location directory) {
    return ListObjectsV2Request.builder()
        .bucket(directory.authority())
        .prefix(S3Requests.prefix(directory))
        .encodingType(EncodingType.URL);
  }

  /**
   * The request for the page after a reply, or null if that was the last. A page may be empty
   * without being the last.
   */
  static @Nullable ListObjectsV2Request after(
      ListObjectsV2Request request, ListObjectsV2Response page, Location directory)
      throws IOException {
    String token = page.nextContinuationToken();
    if (page.isTruncated() == null
        || (page.isTruncated() && (token == null || token.equals(request.continuationToken())))) {
      throw new IOException(
          "Cannot list "
              + directory
              + ": the reply is no complete page of a listing. Check that s3.endpoint names a server with ListObjectsV2.");
    }
    return page.isTruncated() ? request.toBuilder().continuationToken(token).build() : null;
  }

  @Override
  public Optional<FileEntry> next() throws IOException {
    while (entries.isEmpty() && nextPage != null) {
      ListObjectsV2Request request = nextPage;
      ListObjectsV2Response page =
          requests.send("list", directory, client -> client.listObjectsV2(request));
      nextPage = after(request, page, directory);
      Set<Location> directories = new LinkedHashSet<>();
      page.commonPrefixes().forEach(child -> directories.add(at(child.prefix())));
      for (S3Object object : page.contents()) {
        if (object.key().endsWith("/")) {
          directories.add(at(object.key()));
        } else if (object.size() > 0 || !object.key().endsWith(FOLDER_MARK)) {
          entries.add(
              FileEntry.file(at(object.key()), object.size(), S3Requests.version(object.eTag())));
        }
      }
      // The directory's own mark, or a doubled slash, would make it a child of itself.
      directories.remove(directory);
      directories.forEach(child -> entries.add(FileEntry.directory(child)));
    }
    return Optional.ofNullable(entries.poll());
  }

  private Location at(String key) {
    return new Location(directory.scheme(), directory.authority(), "/" + key);
  }
}
