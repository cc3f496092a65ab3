/** What a metastore knows of schemas, tables and partitions, behind one interface. */
@NullMarked
package dev.sluice.hive.metastore;

import org.jspecify.annotations.NullMarked;
