package dev.sluice.kit;

import dev.sluice.spi.StatementScope;
import dev.sluice.spi.table.Table;

/** What a connector may declare beyond reading. The kit tests each declaration, both ways. */
public enum Ability {
  /**
   * It hands out about as many splits as the hint asks for, and lists no further ahead than it
   * must. The sample table needs at least four splits.
   */
  LAZY_SPLITS,
  /** It guarantees some predicates on the sample table, in its scans or its scanners. */
  GUARANTEES,
  /** {@link Table#beginInsert()}. The sample table needs rows to insert. */
  INSERT,
  /** {@link StatementScope#beginCreate} and {@link StatementScope#dropTable}. */
  CREATE_AS,
  /** {@link Table#beginDelete()}. */
  DELETE,
  /** {@link Table#beginUpdate()}. */
  UPDATE
}
