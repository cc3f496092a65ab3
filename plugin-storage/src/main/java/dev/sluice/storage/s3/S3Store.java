package dev.sluice.storage.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.PropertyValues;
import dev.sluice.storage.FileEntry;
import dev.sluice.storage.FileStore;
import dev.sluice.storage.InputFile;
import dev.sluice.storage.Listing;
import dev.sluice.storage.Location;
import dev.sluice.storage.OutputFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import software.amazon.awssdk.services.s3.model.DeleteObjectsResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;

/** S3 as a file system, in which a directory exists while some key starts with its name. */
public final class S3Store implements FileStore {
  private static final long MAX_COPY_BYTES = 5L << 30;

  private final S3Requests requests;
  private final String server;

  /**
   * Makes the client, which connects at its first request.
   *
   * @throws SluiceException if the {@link S3Properties} are at odds
   */
  public S3Store(PropertyValues properties) {
    requests = S3Clients.create(properties);
    // Catalogs with other keys may have other rights, so they share no cached blocks.
    UUID keys =
        UUID.nameUUIDFromBytes(properties.find(S3Properties.ACCESS_KEY).orElse("").getBytes(UTF_8));
    server = "s3 " + properties.find(S3Properties.ENDPOINT).orElse("") + " " + keys + " ";
  }

  @Override
  public Listing list(Location directory) {
    return new S3Listing(requests, directory);
  }

  @Override
  public Optional<FileEntry> stat(Location location) throws IOException {
    Optional<FileEntry> file = location.isRoot() ? Optional.empty() : object(location);
    if (file.isPresent()) {
      return file;
    }
    ListObjectsV2Response page =
        requests.send(
            "list",
            location,
            client -> client.listObjectsV2(S3Listing.allUnder(location).maxKeys(1).build()));
    boolean exists =
        location.isRoot() || !page.contents().isEmpty() || Boolean.TRUE.equals(page.isTruncated());
    return exists ? Optional.of(FileEntry.directory(location)) : Optional.empty();
  }

  @Override
  public InputFile open(FileEntry file) {
    return new S3Input(requests, file);
  }

  @Override
  public String cacheName(Location file) {
    return server + file.authority() + file.path();
  }

  @Override
  public OutputFile create(Location file) {
    return new S3Output(requests, file);
  }

  /** Does nothing, since a directory needs no object of its own. */
  @Override
  public void createDirectories(Location directory) {}

  /** Copies the object and then deletes it, so a failure may leave both. */
  @Override
  public void rename(Location from, Location to) throws IOException {
    FileEntry source = object(from).orElseThrow(() -> new NoSuchFileException(from.toString()));
    if (cacheName(from).equals(cacheName(to))) {
      return;
    } else if (source.length() <= MAX_COPY_BYTES) {
      requests.send(
          "copy",
          from,
          client ->
              client.copyObject(
                  copy ->
                      copy.sourceBucket(from.authority())
                          .sourceKey(S3Requests.key(from))
                          .destinationBucket(to.authority())
                          .destinationKey(S3Requests.key(to))));
    } else {
      try (InputFile input = open(source);
          OutputFile output = create(to)) {
        input.stream(0).transferTo(output);
        output.commit();
      }
    }
    delete(from);
  }

  @Override
  public void delete(Location file) throws IOException {
    requests.send(
        "delete",
        file,
        client ->
            client.deleteObject(
                delete -> delete.bucket(file.authority()).key(S3Requests.key(file))));
  }

  @Override
  public void deleteTree(Location directory) throws IOException {
    ListObjectsV2Request next = S3Listing.allUnder(directory).build();
    while (next != null) {
      ListObjectsV2Request request = next;
      ListObjectsV2Response page =
          requests.send("list", directory, client -> client.listObjectsV2(request));
      next = S3Listing.after(request, page, directory);
      deleteAll(
          directory,
          page.contents().stream()
              .map(object -> ObjectIdentifier.builder().key(object.key()).build())
              .toList());
    }
  }

  @Override
  public void close() {
    requests.close();
  }

  private Optional<FileEntry> object(Location file) throws IOException {
    try {
      HeadObjectResponse head =
          requests.send(
              "look up",
              file,
              client ->
                  client.headObject(
                      object -> object.bucket(file.authority()).key(S3Requests.key(file))));
      return Optional.of(
          FileEntry.file(file, head.contentLength(), S3Requests.version(head.eTag())));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  private void deleteAll(Location directory, List<ObjectIdentifier> objects) throws IOException {
    if (objects.isEmpty()) {
      return;
    }
    DeleteObjectsResponse reply =
        requests.send(
            "delete",
            directory,
            client ->
                client.deleteObjects(
                    delete ->
                        delete
                            .bucket(directory.authority())
                            .delete(all -> all.objects(objects).quiet(true))));
    if (!reply.errors().isEmpty()) {
      S3Error first = reply.errors().get(0);
      throw new IOException(
          "Cannot delete "
              + first.key()
              + " in "
              + directory
              + ": S3 replied "
              + first.code()
              + ". Check what the keys are allowed to do.");
    }
  }
}
