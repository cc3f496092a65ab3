package dev.sluice.surface;

import java.util.Optional;

/**
 * One difference between two surfaces.
 *
 * @param member as a reader would write it, such as {@code Scan.splits(int)}
 * @param breaks whether a plugin built for the older surface may fail to link or to compile
 * @param added how the loader knows what an older host lacks, if this is something to link to
 */
record Change(String member, String what, boolean breaks, Optional<String> added) {
  @Override
  public String toString() {
    return member + ": " + what + (breaks ? " (a break)" : " (an addition)");
  }
}
