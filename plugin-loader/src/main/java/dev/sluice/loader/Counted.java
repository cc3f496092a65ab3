package dev.sluice.loader;

import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicInteger;

/** A resource that closes when its last holder lets go. Its maker is the first holder. */
abstract class Counted {
  private final AtomicInteger holders = new AtomicInteger(1);

  /** Adds a holder, unless the resource has closed. */
  final boolean tryRetain() {
    return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  /**
   * The last holder is some statement that has its answer, so a failure to close is only logged.
   */
  final void release() {
    if (holders.decrementAndGet() == 0) {
      try {
        dispose();
      } catch (IOException | SluiceException e) {
        System.getLogger(Counted.class.getName()).log(Level.WARNING, "Cannot close " + this, e);
      }
    }
  }

  abstract void dispose() throws IOException;
}
