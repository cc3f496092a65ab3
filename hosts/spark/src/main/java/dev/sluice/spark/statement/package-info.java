/** Opens plugins, catalogs and statements, alike on the driver and on executors. */
@NullMarked
package dev.sluice.spark.statement;

import org.jspecify.annotations.NullMarked;
