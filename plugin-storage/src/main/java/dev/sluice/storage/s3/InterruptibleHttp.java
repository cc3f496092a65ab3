package dev.sluice.storage.s3;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import software.amazon.awssdk.http.Abortable;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.SdkHttpClient;

/**
 * An HTTP client whose calls end when their thread is interrupted. A plain socket ignores that
 * until its time-out, so a watcher looks at the threads that wait, and closes their connections.
 */
final class InterruptibleHttp implements SdkHttpClient {
  private static final long LOOK_EVERY_MILLIS = 50;

  private final SdkHttpClient http;
  private final Map<Thread, Abortable> requests = new ConcurrentHashMap<>();
  private final ScheduledThreadPoolExecutor watcher =
      new ScheduledThreadPoolExecutor(1, InterruptibleHttp::newThread);

  InterruptibleHttp(SdkHttpClient http) {
    this.http = http;
    watcher.setRemoveOnCancelPolicy(true);
  }

  /** Runs a call of the SDK, which sends its requests and reads their replies on this thread. */
  <T> T watch(Supplier<T> call) {
    Thread caller = Thread.currentThread();
    Future<?> looks =
        watcher.scheduleWithFixedDelay(
            () -> abortIfInterrupted(caller),
            LOOK_EVERY_MILLIS,
            LOOK_EVERY_MILLIS,
            TimeUnit.MILLISECONDS);
    try {
      return call.get();
    } finally {
      looks.cancel(false);
      requests.remove(caller);
    }
  }

  @Override
  public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
    ExecutableHttpRequest prepared = http.prepareRequest(request);
    requests.put(Thread.currentThread(), prepared);
    return prepared;
  }

  @Override
  public String clientName() {
    return http.clientName();
  }

  @Override
  public void close() {
    watcher.shutdownNow();
    http.close();
  }

  private void abortIfInterrupted(Thread caller) {
    Abortable request = requests.get(caller);
    if (request != null && caller.isInterrupted()) {
      request.abort();
    }
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(null, work, "sluice-s3-watcher", 0, false);
    thread.setDaemon(true);
    return thread;
  }
}
