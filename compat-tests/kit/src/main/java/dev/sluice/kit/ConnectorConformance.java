package dev.sluice.kit;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.spi.ConnectorProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * The tests that every connector should pass. Extend it in a class whose name ends in {@code Test},
 * supply a provider and a table, and declare what else the connector can do.
 *
 * <p>Each test checks one {@link Rule}, and its failure names the rule and the request that broke
 * it. The table is set up once. The test that commits to it runs last.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
public abstract class ConnectorConformance {
  private static final Set<Ability> WRITES =
      EnumSet.of(Ability.INSERT, Ability.CREATE_AS, Ability.DELETE, Ability.UPDATE);

  private @Nullable Fixture sample;

  /** For subclasses. */
  protected ConnectorConformance() {}

  /** The provider under test. */
  protected abstract ConnectorProvider provider();

  /** Makes or names the table to test on. Called once, before the kit's own connector opens. */
  protected abstract SampleTable sampleTable(Sandbox sandbox) throws IOException;

  /** What the connector does beyond plain reading. */
  protected Set<Ability> abilities() {
    return Set.of();
  }

  /** The catalog's keys, without {@code connector.name}. Relative paths lead into the sandbox. */
  protected Map<String, String> catalogProperties() {
    return Map.of();
  }

  /** Values for the connector's own session settings, such as one that makes splits small. */
  protected Map<String, String> settings() {
    return Map.of();
  }

  /** The seed of the random predicates and selections. */
  protected long seed() {
    return 1;
  }

  @BeforeAll
  public final void openCatalog(@TempDir Path directory) throws IOException {
    Subject subject = Subject.of(provider(), catalogProperties(), settings(), directory);
    SampleTable table = sampleTable(new Sandbox(subject));
    sample = Fixture.of(subject, subject.open(), table);
  }

  @AfterAll
  public final void closeCatalog() throws IOException {
    if (sample != null) {
      sample.connector().close();
    }
  }

  @Test
  public final void findsTablesByName() {
    Rule.NAMES.check(new SplitRules(sample())::names);
  }

  @Test
  public final void readsEveryRowOnceAtAnyBatchHint() {
    Rule.EVERY_ROW_ONCE.check(new SplitRules(sample())::everyRowOnce);
  }

  @Test
  public final void listsSplitsLazily() {
    Rule.LAZY_SPLITS.check(
        () -> new SplitRules(sample()).lazySplits(abilities().contains(Ability.LAZY_SPLITS)));
  }

  @Test
  public final void splitsSurviveATripThroughBytes() {
    Rule.PORTABLE_SPLITS.check(new SplitRules(sample())::portableSplits);
  }

  @Test
  public final void keepsItsGuarantees() {
    Rule.GUARANTEES.check(new PushdownRules(sample(), seed())::guarantees);
  }

  @Test
  public final void dropsNoMatchingRow() {
    Rule.NO_ROW_DROPPED.check(new PushdownRules(sample(), seed() + 1)::noRowDropped);
  }

  @Test
  public final void loadsAnyColumnsForAnyRows() {
    Rule.PROJECTION.check(new PushdownRules(sample(), seed())::projection);
  }

  @Test
  public final void returnsEnoughRowsUnderALimit() {
    Rule.LIMIT.check(new PushdownRules(sample(), seed())::limit);
  }

  @Test
  public final void leavesNoThreadsOrOpenFiles() {
    Rule.RELEASE.check(new ReleaseRules(sample())::release);
  }

  @Test
  public final void scansConcurrently() {
    Rule.CONCURRENT_SCANS.check(new ConcurrencyRules(sample())::concurrentScans);
  }

  @Test
  public final void hasTheDeclaredAbilities() {
    Rule.DECLARATIONS.check(
        () -> {
          new WriteRules(sample(), abilities()).undeclaredWritesAreRefused();
          Rule.DECLARATIONS.require(
              !abilities().contains(Ability.GUARANTEES)
                  || new PushdownRules(sample(), seed()).guaranteesAnything(),
              "GUARANTEES is declared, but no simple predicate is ever guaranteed");
        });
  }

  @Test
  @Order(Order.DEFAULT + 1)
  public final void abortedWriteLeavesNothing() {
    Rule.ABORTED_WRITE.check(writeRules()::abortedWrite);
  }

  @Test
  @Order(Order.DEFAULT + 2)
  public final void commitAppliesExactlyItsFragments() {
    Rule.COMMITTED_WRITE.check(writeRules()::committedWrite);
  }

  private WriteRules writeRules() {
    assumeTrue(!Collections.disjoint(abilities(), WRITES), "The connector declares no writes");
    return new WriteRules(sample(), abilities());
  }

  private Fixture sample() {
    return requireNonNull(sample);
  }
}
