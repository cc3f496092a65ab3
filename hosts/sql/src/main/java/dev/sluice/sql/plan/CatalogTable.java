package dev.sluice.sql.plan;

import dev.sluice.spi.Connector;
import dev.sluice.spi.table.Table;

/** A table as one statement sees it, with the connector that reads it. */
public record CatalogTable(String catalog, Connector connector, Table table) {}
