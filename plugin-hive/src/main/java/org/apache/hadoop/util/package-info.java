/**
 * The one class of Hadoop that this plugin replaces. A plugin's own jar comes before its libraries.
 */
@NullMarked
package org.apache.hadoop.util;

import org.jspecify.annotations.NullMarked;
