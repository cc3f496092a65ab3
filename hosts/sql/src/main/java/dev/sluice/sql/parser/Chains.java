package dev.sluice.sql.parser;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a parsed tree shallow, because all of Calcite recurses. A long chain of AND or OR, as tools
 * generate, becomes a balanced tree with its terms in the same order. Other depth is refused.
 */
final class Chains {
  private static final int LONG_CHAIN = 16;

  private final String sql;

  private Chains(String sql) {
    this.sql = sql;
  }

  static void balance(SqlNode root, String sql) {
    new Chains(sql).visit(root, 0);
  }

  private void visit(@Nullable SqlNode node, int depth) {
    if (node instanceof SqlNodeList list) {
      list.forEach(element -> visit(element, depth));
    } else if (node instanceof SqlCall call) {
      if (depth > Limits.MAX_DEPTH) {
        SqlParserPos position = call.getParserPosition();
        String place = Places.at(sql, position.getEndLineNum(), position.getEndColumnNum());
        throw Limits.tooDeep(place, Limits.MAX_DEPTH);
      }
      if (call instanceof SqlOrderBy ordered && !ordered.query.isA(SqlKind.QUERY)) {
        SqlParserPos end = ordered.query.getParserPosition();
        throw Places.syntaxError(
            sql,
            Places.offset(sql, end.getEndLineNum(), end.getEndColumnNum() + 1),
            "ORDER BY and LIMIT can only follow a query. Remove them, or use a subquery.");
      }
      if (call.getKind() == SqlKind.AND || call.getKind() == SqlKind.OR) {
        rebuild(call);
      }
      call.getOperandList().forEach(operand -> visit(operand, depth + 1));
    }
  }

  private static void rebuild(SqlCall chain) {
    List<SqlNode> terms = new ArrayList<>();
    SqlNode left = chain;
    while (left instanceof SqlCall link && link.getKind() == chain.getKind()) {
      terms.add(link.operand(1));
      left = link.operand(0);
    }
    terms.add(left);
    if (terms.size() > LONG_CHAIN) {
      Collections.reverse(terms);
      int middle = terms.size() / 2;
      chain.setOperand(0, join(chain, terms.subList(0, middle)));
      chain.setOperand(1, join(chain, terms.subList(middle, terms.size())));
    }
  }

  private static SqlNode join(SqlCall chain, List<SqlNode> terms) {
    if (terms.size() == 1) {
      return terms.get(0);
    }
    SqlNode left = join(chain, terms.subList(0, terms.size() / 2));
    SqlNode right = join(chain, terms.subList(terms.size() / 2, terms.size()));
    return chain.getOperator().createCall(left.getParserPosition(), left, right);
  }
}
