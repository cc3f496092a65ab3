package dev.sluice.runtime.profile;

import dev.sluice.spi.context.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import io.opentelemetry.context.Scope;

/** An open OpenTelemetry span whose children may start on any thread. */
public final class Trace {
  private static final ContextKey<Trace> ENTERED = ContextKey.named("sluice-span");

  private final Tracer tracer;
  private final io.opentelemetry.api.trace.Span span;

  /** Starts a span under the calling thread's current one. */
  public Trace(Tracer tracer, String name) {
    this(tracer, name, Context.current());
  }

  private Trace(Tracer tracer, String name, Context parent) {
    this.tracer = tracer;
    this.span = tracer.spanBuilder(name).setParent(parent).startSpan();
  }

  /** Starts a child that any thread may end. */
  public Trace child(String name) {
    return new Trace(tracer, name, Context.root().with(span));
  }

  /** Starts a span on this thread: under the enclosing call of this method, or else under this. */
  public Span enter(String name) {
    if (!span.isRecording()) {
      return () -> {};
    }
    Trace parent = Context.current().get(ENTERED);
    Trace entered = (parent == null ? this : parent).child(name);
    @SuppressWarnings("MustBeClosedChecker") // The returned span closes it.
    Scope scope = Context.current().with(entered.span).with(ENTERED, entered).makeCurrent();
    return () -> {
      scope.close();
      entered.end();
    };
  }

  public void fail(Throwable failure) {
    span.setStatus(StatusCode.ERROR, String.valueOf(failure.getMessage()));
  }

  public void end() {
    span.end();
  }
}
