package dev.sluice.surface;

/** The gate's refusal. Its message is all that a developer needs, so it has no stack trace. */
final class GateFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  GateFailure(String message) {
    super(message, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
  }
}
