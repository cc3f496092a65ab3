package dev.sluice.storage.s3;

import dev.sluice.spi.SluiceException;
import dev.sluice.storage.Location;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.NoSuchFileException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Sends requests, and words the failures that the client's retries did not overcome. */
record S3Requests(S3Client client, InterruptibleHttp http) {
  /** The key of an object. */
  static String key(Location file) {
    return file.path().substring(1);
  }

  /** What the keys of the objects under a directory start with. */
  static String prefix(Location directory) {
    return directory.isRoot() ? "" : key(directory) + "/";
  }

  /** An ETag without the quotes that only some replies put around it. */
  static String version(@Nullable String etag) {
    return etag == null ? "" : etag.replace("\"", "");
  }

  /** Sends a request that does {@code verb} to a location. */
  <T> T send(String verb, Location location, Function<S3Client, T> request) throws IOException {
    if (location.authority().isEmpty()) {
      throw SluiceException.userError(
          "The location " + location + " names no bucket. Write it like s3://bucket/path.");
    }
    try {
      return http.watch(() -> request.apply(client));
    } catch (S3Exception e) {
      throw refusal(verb, location, e);
    } catch (SdkException e) {
      if (e instanceof AbortedException || Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException("Interrupted during a request for " + location);
      }
      throw new IOException(
          "Cannot "
              + verb
              + " "
              + location
              + ": "
              + e.getMessage()
              + ". Check the network, s3.endpoint and the credentials; for a slow server, raise s3.timeout-seconds.",
          e);
    }
  }

  void close() {
    try (http) {
      client.close();
    }
  }

  private static IOException refusal(String verb, Location location, S3Exception failure) {
    int status = failure.statusCode();
    String code = failure.awsErrorDetails() == null ? null : failure.awsErrorDetails().errorCode();
    if (status == 404 && (code == null || code.equals("NoSuchKey"))) {
      return new NoSuchFileException(location.toString());
    }
    String remedy;
    if (failure instanceof NoSuchBucketException) {
      remedy = "Check the bucket's name and s3.endpoint.";
    } else if (status == 401 || status == 403) {
      remedy = "Check s3.access.key and s3.secret.key, and what they are allowed to do.";
    } else if (status == 416) {
      remedy = "The object has changed since it was listed, so run the statement again.";
    } else if (status == 429 || status >= 500) {
      remedy = "Try again later, or raise s3.max-attempts.";
    } else {
      remedy = "Check the location, s3.region and s3.endpoint.";
    }
    // The reply's own text is left out, since some servers quote the request's credentials in it.
    return new IOException(
        "Cannot "
            + verb
            + " "
            + location
            + ": S3 replied "
            + status
            + (code == null ? "" : " " + code)
            + ". "
            + remedy);
  }
}
