package dev.sluice.spi.predicate;

/** Brings the numbers that Java code naturally writes to the classes that values have. */
final class Literals {
  private Literals() {}

  static Object widen(Object value) {
    if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    }
    return value instanceof Float number ? (Object) number.doubleValue() : value;
  }
}
