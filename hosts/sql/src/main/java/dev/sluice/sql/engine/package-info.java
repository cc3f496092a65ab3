/**
 * The state that statements run on: an engine per catalog directory, a session per connection, and
 * each statement's hold on its catalogs.
 */
@NullMarked
package dev.sluice.sql.engine;

import org.jspecify.annotations.NullMarked;
