package dev.sluice.runtime.expression;

/** The built-in operations. Unless one says otherwise, a NULL operand gives NULL. */
public enum Operation {
  /** False if any operand is. Later operands are not evaluated for such a row. */
  AND,
  /** True if any operand is. Later operands are not evaluated for such a row. */
  OR,
  NOT,
  /** Never NULL. */
  IS_NULL,
  /** Equality under which NULL equals NULL. Never NULL. */
  NOT_DISTINCT,
  /** Conditions and results in turns, then the result for all other rows. */
  CASE,
  /** The first operand that is not NULL. */
  COALESCE,
  /** Overflow is an error, here and in the other arithmetic. */
  ADD,
  SUBTRACT,
  MULTIPLY,
  /** Truncates integers and rounds decimals half away from zero. Division by zero is an error. */
  DIVIDE,
  /** The remainder, with the sign of the dividend. */
  MODULO,
  NEGATE,
  /** Rounds numbers half away from zero. A value that the type cannot hold is an error. */
  CAST,
  /** Like {@link #CAST}, with NULL for a value that the type cannot hold. */
  TRY_CAST,
  /** A string, a pattern and, if there is one, an escape character. */
  LIKE,
  /** A struct, and the place of one of its fields as a literal, from 0. */
  FIELD
}
