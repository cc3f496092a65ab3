package dev.sluice.sql.calcite;

import dev.sluice.spi.type.Type;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeName;

/** A type that Calcite only passes along: a bitmap, or a column that cannot be read. */
final class OpaqueType extends AbstractSqlType {
  private static final long serialVersionUID = 1;

  final Type type;

  OpaqueType(Type type, boolean nullable) {
    super(SqlTypeName.OTHER, nullable, null);
    this.type = type;
    computeDigest();
  }

  @Override
  protected void generateTypeString(StringBuilder text, boolean withDetail) {
    text.append(type);
  }
}
