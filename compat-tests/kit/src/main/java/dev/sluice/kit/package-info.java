/**
 * The conformance kit: extend {@link dev.sluice.kit.ConnectorConformance} to test a connector
 * against the contract, with no engine.
 */
@NullMarked
package dev.sluice.kit;

import org.jspecify.annotations.NullMarked;
