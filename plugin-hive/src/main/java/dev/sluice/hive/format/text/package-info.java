/**
 * Tables of text lines: delimited fields, OpenCSVSerde and JsonSerDe. A batch is a block of lines,
 * whose fields are parsed only when their column is loaded.
 */
@NullMarked
package dev.sluice.hive.format.text;

import org.jspecify.annotations.NullMarked;
