/** Reads of S3 over a slow link, cold and from the file cache. */
@NullMarked
package dev.sluice.bench.remote;

import org.jspecify.annotations.NullMarked;
