/**
 * Reading transactional tables: which directories a snapshot sees, and which of their rows are
 * committed and not deleted.
 */
@NullMarked
package dev.sluice.hive.acid;

import org.jspecify.annotations.NullMarked;
