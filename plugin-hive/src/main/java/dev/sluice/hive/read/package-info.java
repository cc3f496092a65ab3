/** Opening splits: each is handed to the reader of its format. */
@NullMarked
package dev.sluice.hive.read;

import org.jspecify.annotations.NullMarked;
