/** What the SQL host itself costs: per process, per statement and per row that it hands out. */
@NullMarked
package dev.sluice.bench.host;

import org.jspecify.annotations.NullMarked;
