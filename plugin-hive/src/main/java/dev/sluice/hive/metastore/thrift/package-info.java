/**
 * A Hive metastore service of version 2.3 to 4.x, through the generated Thrift client and only the
 * calls that all of them have.
 */
@NullMarked
package dev.sluice.hive.metastore.thrift;

import org.jspecify.annotations.NullMarked;
