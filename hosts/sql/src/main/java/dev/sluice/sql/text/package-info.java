/** Values as text, the same through JDBC and in every format of the shell. */
@NullMarked
package dev.sluice.sql.text;

import org.jspecify.annotations.NullMarked;
