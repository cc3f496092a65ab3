package dev.sluice.loader.check;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Whether a plugin would load on a host.
 *
 * @param stamp the API version that the plugin was built for, if it states one
 * @param hostApi the API version of the host in question
 */
public record Verdict(
    String plugin, Optional<ApiVersion> stamp, ApiVersion hostApi, List<Problem> problems) {
  public Verdict {
    problems = List.copyOf(problems);
  }

  public boolean loads() {
    return problems.isEmpty();
  }

  /** Every problem, then the remedy for the first, which the others tend to follow from. */
  public List<String> reasons() {
    return Stream.concat(
            problems.stream().map(Problem::message),
            problems.stream().limit(1).map(Problem::remedy))
        .toList();
  }
}
