/** The contract between connectors and the engines that host them. */
module dev.sluice.spi {
  requires static org.jspecify;

  exports dev.sluice.spi;
  exports dev.sluice.spi.config;
  exports dev.sluice.spi.context;
  exports dev.sluice.spi.data;
  exports dev.sluice.spi.predicate;
  exports dev.sluice.spi.scan;
  exports dev.sluice.spi.table;
  exports dev.sluice.spi.text;
  exports dev.sluice.spi.type;
  exports dev.sluice.spi.write;
}
