package dev.sluice.kit;

/** The rules of the contract that the kit checks. A failure starts with the name of its rule. */
public enum Rule {
  NAMES(
      "A table is listed in its schema, a missing table is an empty result, and a missing schema is NOT_FOUND."),
  EVERY_ROW_ONCE("A scan's splits together hold every row exactly once, at any batch hint."),
  LAZY_SPLITS(
      "Planning lists nothing, and a source lists about as much as has been pulled from it."),
  PORTABLE_SPLITS(
      "A split's bytes hold no secret, and are all that another connector of the catalog needs to read the same rows, any number of times."),
  GUARANTEES(
      "Every row that is returned passes each predicate that the scan or scanner guarantees."),
  NO_ROW_DROPPED("A predicate or runtime filter never removes a row that passes it."),
  PROJECTION(
      "A batch gives the requested columns in order, loaded in any order, for any selection of its rows."),
  LIMIT("A scan with a limit returns at least that many passing rows, if the table has them."),
  RELEASE("Closing, also early or after an interrupt, leaves no thread and no open file behind."),
  CONCURRENT_SCANS("Scans and scanners that run at the same time do not disturb each other."),
  ABORTED_WRITE(
      "Staged rows are never visible, and an aborted write leaves no row, table or file."),
  COMMITTED_WRITE(
      "A commit applies exactly the fragments that it is given, from writers of any connector of the catalog."),
  DECLARATIONS(
      "A connector has the abilities that its test declares, and refuses other writes as UNSUPPORTED.");

  private final String statement;

  Rule(String statement) {
    this.statement = statement;
  }

  /** Steps that test a rule. */
  interface Check {
    void run() throws Exception;
  }

  /** Runs a check, in which any exception of the connector breaks this rule too. */
  void check(Check check) {
    try {
      check.run();
    } catch (Exception e) {
      throw new AssertionError(message("the connector failed with " + e), e);
    }
  }

  void require(boolean holds, String otherwise) {
    if (!holds) {
      throw broken(otherwise);
    }
  }

  AssertionError broken(String evidence) {
    return new AssertionError(message(evidence));
  }

  private String message(String evidence) {
    return "Rule " + name() + " is broken: " + evidence + ".\nThe rule: " + statement;
  }
}
