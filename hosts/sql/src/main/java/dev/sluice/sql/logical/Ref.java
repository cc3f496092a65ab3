package dev.sluice.sql.logical;

import dev.sluice.spi.type.Type;

/**
 * A column of some rows. Each is known by its identity and made once in a plan, so that moving a
 * filter or a join never renumbers anything.
 */
public final class Ref implements Term {
  private final String name;
  private final Type type;

  public Ref(String name, Type type) {
    this.name = name;
    this.type = type;
  }

  public String name() {
    return name;
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public String toString() {
    return name;
  }
}
