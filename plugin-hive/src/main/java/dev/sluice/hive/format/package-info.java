/**
 * The file formats of Hive tables: {@link dev.sluice.hive.format.FormatReader} turns a byte range
 * of a file into batches, and {@link dev.sluice.hive.format.FormatWriter} turns batches into a
 * file.
 */
@NullMarked
package dev.sluice.hive.format;

import org.jspecify.annotations.NullMarked;
