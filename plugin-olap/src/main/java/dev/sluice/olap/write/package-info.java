/**
 * Changing a table's rows: writers sort rows into runs and stage them, and the coordinator marks
 * the rows that they replace and commits.
 */
@NullMarked
package dev.sluice.olap.write;

import org.jspecify.annotations.NullMarked;
