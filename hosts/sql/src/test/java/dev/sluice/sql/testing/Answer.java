package dev.sluice.sql.testing;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/**
 * A statement's rows, from either engine.
 *
 * @param lines each row as its driver's text
 * @param comparable each row in a form that both engines share: numbers without trailing zeros,
 *     floating-point ones to 11 digits, and nested values as lists
 */
record Answer(List<String> lines, List<String> comparable) {
  private static final MathContext DOUBLE_DIGITS = new MathContext(11);

  static Answer of(Connection connection, String sql) {
    return SqlFixture.unchecked(
        () -> {
          Answer answer = new Answer(new ArrayList<>(), new ArrayList<>());
          try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
              answer.read(statement.getResultSet());
            }
          }
          return answer;
        });
  }

  private void read(ResultSet result) throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    while (result.next()) {
      StringJoiner line = new StringJoiner("|");
      StringJoiner shared = new StringJoiner("|");
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        line.add(Objects.requireNonNullElse(result.getString(i), "NULL"));
        shared.add(
            shared(
                switch (columns.getColumnType(i)) {
                  case Types.DATE -> result.getObject(i, LocalDate.class);
                  case Types.TIMESTAMP -> result.getObject(i, LocalDateTime.class);
                  default -> result.getObject(i);
                }));
      }
      lines.add(line.toString());
      comparable.add(shared.toString());
    }
  }

  private static String shared(Object value) throws SQLException {
    if (value instanceof Double || value instanceof Float) {
      return Double.isFinite(((Number) value).doubleValue())
          ? shared(new BigDecimal(value.toString()).round(DOUBLE_DIGITS))
          : value.toString();
    } else if (value instanceof Number) {
      return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
    } else if (value instanceof String text) {
      return "'" + text + "'";
    } else if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    } else if (value instanceof Blob blob) {
      return shared(blob.getBytes(1, (int) blob.length()));
    } else if (value instanceof Timestamp time) {
      return time.toLocalDateTime().toString();
    } else if (value instanceof OffsetDateTime time) {
      return time.toInstant().toString();
    } else if (value instanceof Array array) {
      return shared(array.getArray());
    } else if (value instanceof Struct struct) {
      return shared(struct.getAttributes());
    } else if (value instanceof Map<?, ?> map) {
      List<String> entries = new ArrayList<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        entries.add(shared(entry.getKey()) + "=" + shared(entry.getValue()));
      }
      return entries.stream().sorted().toList().toString();
    } else if (value instanceof Object[] elements) {
      StringJoiner list = new StringJoiner(", ", "[", "]");
      for (Object element : elements) {
        list.add(shared(element));
      }
      return list.toString();
    }
    return value == null ? "NULL" : value.toString();
  }
}
