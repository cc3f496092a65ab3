/**
 * The default metastore: a few files in a local directory, shared safely between processes. Its
 * format is in docs/hive.md.
 */
@NullMarked
package dev.sluice.hive.metastore.embedded;

import org.jspecify.annotations.NullMarked;
