package dev.sluice.runtime.cache;

import dev.sluice.spi.context.FileCache;
import dev.sluice.spi.context.MemoryAccount;
import dev.sluice.spi.context.StatementContext;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CountDownLatch;

/**
 * Serves reads of remote files from blocks on the local disk, and fetches the blocks that it lacks.
 * Safe for any thread.
 *
 * <p>A reader claims a block before fetching it, and others wait for the claim and then look again.
 * A reader never waits while it holds a claim, so readers cannot deadlock, and one that fails or is
 * cancelled fails no other.
 */
public final class BlockCache {
  /** The counter of bytes that reads took from the local disk. */
  public static final String BYTES_FROM_CACHE = "BytesScannedFromCache";

  /** The counter of bytes that were fetched, which are whole blocks while the cache is on. */
  public static final String BYTES_FROM_REMOTE = "BytesScannedFromRemote";

  private static final int MAX_BLOCKS_PER_FETCH = 8;

  private final CacheOptions options;
  private final BlockFolder folder;
  private final ConcurrentMap<Block, CountDownLatch> claims = new ConcurrentHashMap<>();

  /** Touches no disk before the first read. */
  public BlockCache(CacheOptions options) {
    this.options = options;
    this.folder = new BlockFolder(options);
  }

  /**
   * The cache as one scan sees it, counting to that scan. If not {@code enabled}, it reads the
   * source alone.
   */
  public FileCache lendTo(StatementContext scan, boolean enabled) {
    return (file, source, position, into, offset, length) -> {
      Objects.checkFromIndexSize(position, length, file.length());
      // With no version, a changed file could not be told from the cached one.
      if (enabled && options.maxBytes() > 0 && !file.version().isEmpty()) {
        new Read(scan, source, position, into, offset, position + length)
            .run(Block.at(file, position));
      } else {
        source.read(position, into, offset, length);
        scan.count(BYTES_FROM_REMOTE, length);
      }
    };
  }

  /** One read of a file's bytes {@code start..end}. */
  private final class Read {
    private final StatementContext scan;
    private final FileCache.Source source;
    private final long start;
    private final byte[] into;
    private final int offset;
    private final long end;

    Read(
        StatementContext scan,
        FileCache.Source source,
        long start,
        byte[] into,
        int offset,
        long end) {
      this.scan = scan;
      this.source = source;
      this.start = start;
      this.into = into;
      this.offset = offset;
      this.end = end;
    }

    void run(Block first) throws IOException {
      Block block = first;
      while (Math.max(start, block.start()) < end) {
        block = copyCached(block) ? block.next() : fetchOrWait(block);
      }
    }

    private boolean copyCached(Block block) {
      long from = Math.max(start, block.start());
      long to = Math.min(end, block.end());
      boolean found =
          folder.read(
              block,
              (int) (from - block.start()),
              (int) (to - block.start()),
              into,
              offset + (int) (from - start));
      if (found) {
        scan.count(BYTES_FROM_CACHE, to - from);
      }
      return found;
    }

    /** Returns the next block to read, which is the same one after a wait. */
    private Block fetchOrWait(Block block) throws IOException {
      CountDownLatch claim = new CountDownLatch(1);
      CountDownLatch other = claims.putIfAbsent(block, claim);
      if (other != null) {
        await(other);
        return block;
      }
      List<Block> run = new ArrayList<>(List.of(block));
      try {
        // Another reader may have stored the block between the miss and the claim.
        if (copyCached(block)) {
          return block.next();
        }
        Block next = block.next();
        while (run.size() < MAX_BLOCKS_PER_FETCH
            && next.start() < end
            && claimIfMissing(next, claim)) {
          run.add(next);
          next = next.next();
        }
        try (MemoryAccount memory = scan.memory("the blocks that the file cache fetches")) {
          memory.set(run.get(run.size() - 1).end() - block.start());
          fetch(run);
        }
        return next;
      } finally {
        run.forEach(claims::remove);
        claim.countDown();
      }
    }

    private boolean claimIfMissing(Block block, CountDownLatch claim) {
      if (claims.putIfAbsent(block, claim) != null) {
        return false;
      }
      boolean missing = !folder.contains(block);
      if (!missing) {
        claims.remove(block);
      }
      return missing;
    }

    private void fetch(List<Block> run) throws IOException {
      long runStart = run.get(0).start();
      long runEnd = run.get(run.size() - 1).end();
      byte[] bytes = new byte[(int) (runEnd - runStart)];
      source.read(runStart, bytes, 0, bytes.length);
      scan.count(BYTES_FROM_REMOTE, bytes.length);
      long from = Math.max(start, runStart);
      System.arraycopy(
          bytes,
          (int) (from - runStart),
          into,
          offset + (int) (from - start),
          (int) (Math.min(end, runEnd) - from));
      try {
        for (Block block : run) {
          folder.write(block, bytes, (int) (block.start() - runStart));
        }
      } catch (IOException e) {
        scan.warn(
            "Remote files are not being cached, so reads are slower: "
                + options.folder()
                + " is full or cannot be written. Free some space, or choose another folder with file_cache_dir.");
      }
    }
  }

  private static void await(CountDownLatch claim) throws InterruptedIOException {
    try {
      claim.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while another reader fetched a block");
    }
  }
}
