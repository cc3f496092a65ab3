/**
 * The primitives of every stored and transmitted form: varints, checksummed frames, bit-packed runs
 * and LZ4 blocks. docs/olap-format.md specifies them.
 */
@NullMarked
package dev.sluice.olap.encoding;

import org.jspecify.annotations.NullMarked;
