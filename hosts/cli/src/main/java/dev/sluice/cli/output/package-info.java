/** Results as aligned tables, CSV and JSON, always in UTF-8. */
@NullMarked
package dev.sluice.cli.output;

import org.jspecify.annotations.NullMarked;
