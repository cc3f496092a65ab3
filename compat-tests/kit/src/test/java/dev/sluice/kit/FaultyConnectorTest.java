package dev.sluice.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FaultyConnectorTest {
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NONE")
  void faultIsCaughtUnderTheNameOfItsRule(Fault fault, @TempDir Path directory) throws IOException {
    CorrectConnectorTest kit = new CorrectConnectorTest();
    kit.fault = fault;
    kit.openCatalog(directory);
    try {
      assertThatThrownBy(testOf(fault.rule, kit)::run)
          .isInstanceOf(AssertionError.class)
          .hasMessageStartingWith("Rule " + fault.rule + " is broken: ");
    } finally {
      kit.closeCatalog();
      kit.leakedThreads.forEach(ExecutorService::shutdown);
    }
  }

  @Test
  void everyRuleHasAFault() {
    assertThat(Stream.of(Fault.values()).map(fault -> fault.rule)).contains(Rule.values());
  }

  private static Runnable testOf(Rule rule, ConnectorConformance kit) {
    return switch (rule) {
      case NAMES -> kit::findsTablesByName;
      case EVERY_ROW_ONCE -> kit::readsEveryRowOnceAtAnyBatchHint;
      case LAZY_SPLITS -> kit::listsSplitsLazily;
      case PORTABLE_SPLITS -> kit::splitsSurviveATripThroughBytes;
      case GUARANTEES -> kit::keepsItsGuarantees;
      case NO_ROW_DROPPED -> kit::dropsNoMatchingRow;
      case PROJECTION -> kit::loadsAnyColumnsForAnyRows;
      case LIMIT -> kit::returnsEnoughRowsUnderALimit;
      case RELEASE -> kit::leavesNoThreadsOrOpenFiles;
      case CONCURRENT_SCANS -> kit::scansConcurrently;
      case ABORTED_WRITE -> kit::abortedWriteLeavesNothing;
      case COMMITTED_WRITE -> kit::commitAppliesExactlyItsFragments;
      case DECLARATIONS -> kit::hasTheDeclaredAbilities;
    };
  }
}
