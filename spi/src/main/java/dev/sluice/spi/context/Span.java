package dev.sluice.spi.context;

/**
 * A traced piece of work, closed by the thread that started it.
 *
 * @since 14.0
 */
public interface Span extends AutoCloseable {
  @Override
  void close();
}
