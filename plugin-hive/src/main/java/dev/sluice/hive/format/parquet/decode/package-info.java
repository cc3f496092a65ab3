/** Parquet's value encodings, decoded from a page's bytes into primitive arrays. */
@NullMarked
package dev.sluice.hive.format.parquet.decode;

import org.jspecify.annotations.NullMarked;
