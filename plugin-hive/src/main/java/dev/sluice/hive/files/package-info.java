/**
 * The files of tables, on any file system: which of them are data, and how formats reach their
 * bytes.
 */
@NullMarked
package dev.sluice.hive.files;

import org.jspecify.annotations.NullMarked;
