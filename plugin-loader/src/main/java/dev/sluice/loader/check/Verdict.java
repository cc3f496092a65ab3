package dev.sluice.loader.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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
    List<String> reasons = new ArrayList<>(problems.stream().map(Problem::message).toList());
    if (!loads()) {
      reasons.add(problems.get(0).remedy());
    }
    if (problems.size() == 1 && problems.get(0).kind() == Problem.Kind.API_TOO_NEW) {
      reasons.add("It links to nothing newer, so its authors could also stamp it " + hostApi + ".");
    }
    return reasons;
  }
}
