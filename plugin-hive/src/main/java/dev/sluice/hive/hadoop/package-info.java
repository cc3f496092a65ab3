/**
 * HDFS and the other file systems of Hadoop Common, as a file store that leaves nothing behind when
 * its plugin is unloaded.
 */
@NullMarked
package dev.sluice.hive.hadoop;

import org.jspecify.annotations.NullMarked;
