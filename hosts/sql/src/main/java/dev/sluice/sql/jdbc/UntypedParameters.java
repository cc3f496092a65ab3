package dev.sluice.sql.jdbc;

import java.sql.ParameterMetaData;
import java.sql.Types;

/** Parameters take their types from their values, so only their number is known beforehand. */
final class UntypedParameters extends PlainWrapper implements ParameterMetaData {
  private final int count;

  UntypedParameters(int count) {
    this.count = count;
  }

  @Override
  public int getParameterCount() {
    return count;
  }

  @Override
  public int isNullable(int index) {
    return parameterNullableUnknown;
  }

  @Override
  public boolean isSigned(int index) {
    return true;
  }

  @Override
  public int getPrecision(int index) {
    return 0;
  }

  @Override
  public int getScale(int index) {
    return 0;
  }

  @Override
  public int getParameterType(int index) {
    return Types.OTHER;
  }

  @Override
  public String getParameterTypeName(int index) {
    return "UNKNOWN";
  }

  @Override
  public String getParameterClassName(int index) {
    return Object.class.getName();
  }

  @Override
  public int getParameterMode(int index) {
    return parameterModeIn;
  }
}
