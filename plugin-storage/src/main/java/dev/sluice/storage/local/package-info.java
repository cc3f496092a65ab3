/** Files on a disk of this machine. */
@NullMarked
package dev.sluice.storage.local;

import org.jspecify.annotations.NullMarked;
