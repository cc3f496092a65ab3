/**
 * Work that changes how a table is stored and not what it holds: compaction, building indexes,
 * cooling down, and the background thread that tidies up.
 */
@NullMarked
package dev.sluice.olap.maintenance;

import org.jspecify.annotations.NullMarked;
