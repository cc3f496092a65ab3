package dev.sluice.spi;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * The one failure that crosses the SPI. Its message is shown to users as it stands, so it should
 * give the problem, the cause and the remedy, and hold no secret.
 *
 * <p>Hosts report an {@link IOException} from a connector as {@code EXTERNAL}, and any other
 * exception as {@code INTERNAL}.
 *
 * @since 14.0
 */
public final class SluiceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What went wrong, as far as a program needs to know. Later versions may add kinds. */
  public enum Kind {
    /** The statement, a value or the configuration is wrong. */
    USER_ERROR,
    /** A catalog, schema, table or file does not exist. */
    NOT_FOUND,
    /** The thing to be created exists already. */
    ALREADY_EXISTS,
    /** The request is valid, but this connector or host cannot do it. */
    UNSUPPORTED,
    /** Another write changed the same rows first. The host runs the statement again. */
    CONFLICT,
    /** A disk, network or server failed. Trying again may help. */
    EXTERNAL,
    /** Stored bytes are damaged. */
    CORRUPT_DATA,
    /** A limit on memory, time or size was reached. */
    LIMIT_EXCEEDED,
    /** The statement was cancelled. */
    CANCELLED,
    /** A fault in a connector or host. */
    INTERNAL
  }

  private final Kind kind;

  public SluiceException(Kind kind, String message) {
    this(kind, message, null);
  }

  public SluiceException(Kind kind, String message, @Nullable Throwable cause) {
    super(requireNonNull(message, "message"), cause);
    this.kind = requireNonNull(kind, "kind");
  }

  /** A {@code USER_ERROR}. */
  public static SluiceException userError(String message) {
    return new SluiceException(Kind.USER_ERROR, message);
  }

  /** The refusal of an ability that a connector lacks, named like {@code "dropping tables"}. */
  public static SluiceException unsupported(String ability) {
    return new SluiceException(
        Kind.UNSUPPORTED, "This connector does not support " + ability + ".");
  }

  /**
   * Returns {@code failure} if it is a SluiceException, and else wraps it under {@code problem}.
   */
  public static SluiceException wrap(String problem, Throwable failure) {
    if (failure instanceof SluiceException known) {
      return known;
    }
    if (failure instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
      return wrap(problem, unchecked.getCause());
    }
    Kind kind =
        failure instanceof IOException
            ? Kind.EXTERNAL
            : failure instanceof OutOfMemoryError ? Kind.LIMIT_EXCEEDED : Kind.INTERNAL;
    return new SluiceException(kind, problem + ": " + failure, failure);
  }

  public Kind kind() {
    return kind;
  }
}
