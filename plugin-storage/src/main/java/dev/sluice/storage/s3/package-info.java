/** Objects in S3, or in a server that speaks its protocol. */
@NullMarked
package dev.sluice.storage.s3;

import org.jspecify.annotations.NullMarked;
