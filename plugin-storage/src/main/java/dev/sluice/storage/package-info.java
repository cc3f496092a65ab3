/**
 * Files on a local disk or in S3 behind one interface. Start at {@link
 * dev.sluice.storage.FileStores}.
 */
@NullMarked
package dev.sluice.storage;

import org.jspecify.annotations.NullMarked;
