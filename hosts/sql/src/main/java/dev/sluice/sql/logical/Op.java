package dev.sluice.sql.logical;

/** The operations that the planner reasons about. Operands already have the types they need. */
public enum Op {
  AND,
  OR,
  NOT,
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_OR_EQUAL,
  GREATER,
  GREATER_OR_EQUAL,
  /** Equality under which NULL equals NULL. */
  NOT_DISTINCT,
  IS_NULL,
  /** A value, and a constant array whose elements may be of any type comparable with it. */
  IN,
  /** An integer and a bitmap, where a NULL bitmap is empty. */
  IN_BITMAP,
  /** A string, a constant query, and the names of a mode and a tokenizer. */
  MATCH,
  /** A string, a pattern and, if there is one, an escape. */
  LIKE,
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  MODULO,
  NEGATE,
  /** Conditions and results in turns, then the result for all else. */
  CASE,
  COALESCE,
  /** A struct, and the place of one of its fields. */
  FIELD,
  CAST,
  TRY_CAST;

  /** Whether this is one of the six comparisons. */
  public boolean isComparison() {
    return compareTo(EQUAL) >= 0 && compareTo(GREATER_OR_EQUAL) <= 0;
  }

  /** Whether a NULL first operand always gives NULL. */
  boolean passesNull() {
    return switch (this) {
      case AND, OR, NOT_DISTINCT, IS_NULL, CASE, COALESCE -> false;
      default -> true;
    };
  }
}
