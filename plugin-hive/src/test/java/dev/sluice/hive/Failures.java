package dev.sluice.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.SluiceException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions on what users are told. */
public final class Failures {
  private Failures() {}

  public static void assertFails(
      ThrowingCallable call, SluiceException.Kind kind, String... words) {
    assertThatThrownBy(call)
        .hasMessageContainingAll(words)
        .isInstanceOfSatisfying(SluiceException.class, e -> assertThat(e.kind()).isEqualTo(kind));
  }
}
