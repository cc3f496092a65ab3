package dev.sluice.loader;

import java.lang.ref.Reference;
import java.util.List;

/** Counts what the garbage collector cannot take. */
public final class Collected {
  private static final int COLLECTIONS = 20;

  private Collected() {}

  /** How many of the referents outlive repeated full collections. */
  public static long survivors(List<? extends Reference<?>> references) {
    long alive = references.size();
    for (int i = 0; i < COLLECTIONS && alive > 0; i++) {
      System.gc();
      alive = references.stream().filter(reference -> !reference.refersTo(null)).count();
    }
    return alive;
  }
}
