package org.apache.hadoop.util;

import java.util.concurrent.TimeUnit;

/**
 * Stands in for Hadoop's class of this name, and runs no hooks.
 *
 * <p>The original adds a shutdown hook to the JVM as it loads, which the HDFS client always makes
 * it do. Nothing can remove that hook, so it would keep an unloaded plugin in memory, and fail at
 * exit on the plugin's closed jars. Hadoop's hooks only close what the connector closes itself.
 */
public final class ShutdownHookManager {
  private static final ShutdownHookManager INSTANCE = new ShutdownHookManager();

  private ShutdownHookManager() {}

  public static ShutdownHookManager get() {
    return INSTANCE;
  }

  public void addShutdownHook(Runnable hook, int priority) {}

  public void addShutdownHook(Runnable hook, int priority, long timeout, TimeUnit unit) {}

  public boolean removeShutdownHook(Runnable hook) {
    return false;
  }

  public boolean hasShutdownHook(Runnable hook) {
    return false;
  }

  public boolean isShutdownInProgress() {
    return false;
  }
}
