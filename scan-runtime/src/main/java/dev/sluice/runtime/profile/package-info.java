/** What a statement did, as data and as spans. */
@NullMarked
package dev.sluice.runtime.profile;

import org.jspecify.annotations.NullMarked;
