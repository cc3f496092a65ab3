package dev.sluice.storage.s3;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Property;
import dev.sluice.spi.config.PropertyValues;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Makes the SDK's client from a catalog's properties. */
final class S3Clients {
  private static final int MAX_CONNECTIONS = 512;

  private S3Clients() {}

  static S3Requests create(PropertyValues properties) {
    Duration timeout = Duration.ofSeconds(properties.get(S3Properties.TIMEOUT));
    Optional<URI> endpoint = properties.find(S3Properties.ENDPOINT).map(S3Clients::endpoint);
    Optional<String> region = properties.find(S3Properties.REGION);
    S3ClientBuilder builder =
        S3Client.builder()
            .region(
                Region.of(
                    region.or(SdkSystemSetting.AWS_REGION::getStringValue).orElse("us-east-1")))
            .crossRegionAccessEnabled(endpoint.isEmpty() && region.isEmpty())
            .forcePathStyle(properties.find(S3Properties.PATH_STYLE).orElse(endpoint.isPresent()))
            .credentialsProvider(credentials(properties))
            // Many servers know only Content-MD5, and not the SDK's newer checksums.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
            .addPlugin(LegacyMd5Plugin.create())
            .overrideConfiguration(
                client -> client.retryStrategy(retries(properties.get(S3Properties.MAX_ATTEMPTS))));
    endpoint.ifPresent(builder::endpointOverride);
    InterruptibleHttp http =
        new InterruptibleHttp(
            Apache5HttpClient.builder()
                .connectionTimeout(timeout)
                .socketTimeout(timeout)
                .connectionAcquisitionTimeout(timeout)
                .maxConnections(MAX_CONNECTIONS)
                .expectContinueEnabled(false)
                // The reaper's thread would keep an unloaded plugin's classes alive.
                .useIdleConnectionReaper(false)
                .build());
    return new S3Requests(builder.httpClient(http).build(), http);
  }

  private static RetryStrategy retries(int attempts) {
    return AwsRetryStrategy.standardRetryStrategy().toBuilder()
        .maxAttempts(attempts)
        // The SDK does not see a connection that breaks within a listing as a network failure.
        .retryOnExceptionOrCauseInstanceOf(XMLStreamException.class)
        .backoffStrategy(
            BackoffStrategy.exponentialDelay(Duration.ofMillis(50), Duration.ofSeconds(5)))
        .throttlingBackoffStrategy(
            BackoffStrategy.exponentialDelayHalfJitter(
                Duration.ofMillis(200), Duration.ofSeconds(10)))
        // One statement's failures must not use up the retries of the next.
        .circuitBreakerEnabled(false)
        .build();
  }

  private static AwsCredentialsProvider credentials(PropertyValues properties) {
    Optional<String> token = properties.find(S3Properties.SESSION_TOKEN);
    if (token.isEmpty()
        && properties.find(S3Properties.ACCESS_KEY).isEmpty()
        && properties.find(S3Properties.SECRET_KEY).isEmpty()) {
      return DefaultCredentialsProvider.builder().build();
    }
    String access = key(properties, S3Properties.ACCESS_KEY);
    String secret = key(properties, S3Properties.SECRET_KEY);
    return StaticCredentialsProvider.create(
        token.isPresent()
            ? AwsSessionCredentials.create(access, secret, token.get())
            : AwsBasicCredentials.create(access, secret));
  }

  private static String key(PropertyValues properties, Property<String> key) {
    return properties
        .find(key)
        .filter(text -> !text.isEmpty())
        .orElseThrow(
            () ->
                SluiceException.userError(
                    key
                        + " is missing or empty. Set both s3.access.key and s3.secret.key, or neither to use the AWS default credential chain."));
  }

  private static URI endpoint(String text) {
    // The text is left out of the message, since it may hold a password.
    SluiceException invalid =
        SluiceException.userError(
            "s3.endpoint is not a server's URL. Write it like https://host:9000, with the keys in s3.access.key and s3.secret.key.");
    try {
      URI uri = new URI(text.contains("://") ? text : "https://" + text);
      if (uri.getHost() == null || text.contains("@") || !uri.getScheme().matches("(?i)https?")) {
        throw invalid;
      }
      return uri;
    } catch (URISyntaxException e) {
      throw invalid;
    }
  }
}
