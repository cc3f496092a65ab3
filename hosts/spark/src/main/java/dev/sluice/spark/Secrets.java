package dev.sluice.spark;

import dev.sluice.spark.statement.CatalogSpec;
import dev.sluice.spark.statement.Host;
import dev.sluice.spi.SluiceException;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.util.Utils;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/** Spark's UI and event logs show every option whose name its redaction pattern misses. */
final class Secrets {
  private Secrets() {}

  static void refuseIfShown(CatalogSpec spec) {
    spec.properties()
        .forEach(
            (key, value) -> {
              if (!value.startsWith("${ENV:")
                  && Host.catalog(spec).isSecret(key)
                  && isShown(new Tuple2<>(spec.sparkKey(key), value))) {
                throw SluiceException.userError(
                    spec.sparkKey(key)
                        + " is a secret, but Spark would show it in its UI and logs."
                        + " Give it as ${ENV:NAME}, or add its name to spark.redaction.regex.");
              }
            });
  }

  private static boolean isShown(Tuple2<String, String> option) {
    return Utils.redact(SparkEnv.get().conf(), CollectionConverters.asScala(List.of(option)))
        .contains(option);
  }
}
