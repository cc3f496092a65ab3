/** Runs any connector's scan. Start at {@link dev.sluice.runtime.scan.ScanRuntime}. */
@NullMarked
package dev.sluice.runtime.scan;

import org.jspecify.annotations.NullMarked;
