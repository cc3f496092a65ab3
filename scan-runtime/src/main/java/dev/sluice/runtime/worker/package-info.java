/** Thread pools, and the stopping of a scan's tasks on them even when a plugin will not return. */
@NullMarked
package dev.sluice.runtime.worker;

import org.jspecify.annotations.NullMarked;
