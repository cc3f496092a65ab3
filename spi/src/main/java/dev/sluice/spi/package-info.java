/**
 * The contract between connectors and the engines that host them. Start at {@link
 * dev.sluice.spi.ConnectorProvider}. These rules hold in every package of the API.
 *
 * <ul>
 *   <li>Nothing is null unless it is marked {@code @Nullable}. A list that is handed over does not
 *       change afterwards.
 *   <li>Where calls come from different threads but never at once, each happens-before the next, so
 *       the object needs no locks.
 *   <li>A host may interrupt a call that holds up a cancelled statement. It abandons a call that
 *       still does not return, and may then close the statement's scope beside it.
 *   <li>Enums and the kinds of predicate, vector, partitioning and table change may grow, so give a
 *       {@code switch} over them a {@code default}. Records may gain components and keep their
 *       constructors, so use accessors rather than record patterns.
 *   <li>What is {@link java.io.Serializable} travels between the JVMs of one host. Its serial form
 *       may change, so do not store it.
 * </ul>
 */
@NullMarked
package dev.sluice.spi;

import org.jspecify.annotations.NullMarked;
