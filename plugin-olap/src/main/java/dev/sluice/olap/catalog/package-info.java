/**
 * Which tables exist and what each version of them holds: manifests, the commit protocol, leases on
 * old versions, and the removal of files that no one needs.
 */
@NullMarked
package dev.sluice.olap.catalog;

import org.jspecify.annotations.NullMarked;
