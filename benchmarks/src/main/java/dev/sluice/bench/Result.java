package dev.sluice.bench;

/** One row of the table, as text. */
record Result(String work, String sluice, String peer, String speedUp, String target) {
  static final String HEADER =
      """
      | Work | Sluice, median (p95) | Peer | Speed-up | Target |
      | --- | --- | --- | --- | --- |""";

  static Result of(String work, Timing ours, String peer, Timing theirs, double target) {
    double ratio = theirs.median() / ours.median();
    return new Result(
        work,
        ours.toString(),
        peer + " " + theirs,
        Timing.rounded(ratio) + "x",
        target == 0 ? "" : Timing.rounded(target) + "x " + (ratio >= target ? "met" : "missed"));
  }

  static Result note(String work, String figure) {
    return new Result(work, figure, "", "", "");
  }

  /** The row in Markdown. */
  @Override
  public String toString() {
    return "| " + String.join(" | ", work, sluice, peer, speedUp, target) + " |";
  }
}
