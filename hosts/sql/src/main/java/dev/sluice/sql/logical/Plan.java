package dev.sluice.sql.logical;

import dev.sluice.spi.table.TableDefinition;
import java.util.List;

/**
 * A query as the cache keeps it. It holds no scan and no object of a plugin.
 *
 * @param labels a name for each of the root's columns
 * @param subqueries the uncorrelated subqueries of one value, each after those that it reads
 */
public record Plan(
    Node.Relation root, List<String> labels, List<Node.Relation> subqueries, List<Source> tables) {
  /** A table by the name that the query gives it, and the definition that the plan relies on. */
  public record Source(List<String> name, TableDefinition definition) {}

  /** This plan with its filters pushed down and its unused columns dropped. */
  public Plan optimized() {
    return new Plan(
        optimize(root), labels, subqueries.stream().map(Plan::optimize).toList(), tables);
  }

  /** Whether the rows come from a sort, with nothing after it that would mix them. */
  public boolean isOrdered() {
    return isSorted(root.node());
  }

  private static boolean isSorted(Node node) {
    if (node instanceof Node.Sort sort) {
      return !sort.keys().isEmpty() || isSorted(sort.input());
    } else if (node instanceof Node.Filter filter) {
      return isSorted(filter.input());
    }
    return node instanceof Node.Extend extend && isSorted(extend.input());
  }

  private static Node.Relation optimize(Node.Relation relation) {
    return ColumnPruning.prune(relation.map(FilterPushdown::push));
  }
}
