package dev.sluice.storage.s3;

import dev.sluice.spi.config.Property;
import java.util.List;

/**
 * The catalog properties that say how to reach S3. Loading this class loads nothing of the AWS SDK.
 */
public final class S3Properties {
  static final Property<String> ENDPOINT =
      Property.string("s3.endpoint", "The URL of an S3 server other than Amazon's.");
  static final Property<String> REGION =
      Property.string(
          "s3.region",
          "The region to sign requests for. Without it, each bucket's region is found.");
  static final Property<Boolean> PATH_STYLE =
      Property.bool(
          "s3.path-style-access",
          "Names the bucket in the path, not in the host. True by default with s3.endpoint.");
  static final Property<String> ACCESS_KEY =
      Property.string(
              "s3.access.key",
              "The access key. Without it, the AWS default credential chain applies.")
          .asSecret();
  static final Property<String> SECRET_KEY =
      Property.string("s3.secret.key", "The secret of s3.access.key.").asSecret();
  static final Property<String> SESSION_TOKEN =
      Property.string("s3.session.token", "The token of temporary keys.").asSecret();
  static final Property<Integer> TIMEOUT =
      Property.integer(
              "s3.timeout-seconds",
              "How long a request may wait to connect, or for its next byte.",
              1,
              3600)
          .withDefault(15);
  static final Property<Integer> MAX_ATTEMPTS =
      Property.integer(
              "s3.max-attempts", "How many times a request is sent before it fails.", 1, 100)
          .withDefault(5);

  /** All of them. */
  public static final List<Property<?>> ALL =
      List.of(
          ENDPOINT,
          REGION,
          PATH_STYLE,
          ACCESS_KEY,
          SECRET_KEY,
          SESSION_TOKEN,
          TIMEOUT,
          MAX_ATTEMPTS);

  private S3Properties() {}
}
