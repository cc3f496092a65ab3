-- == OLAP: bucketed tables, where each point key goes to its own bucket ==
CREATE SCHEMA IF NOT EXISTS olap.demo;

CREATE TABLE olap.demo.wallets (address VARCHAR(80) NOT NULL, chain INT NOT NULL, balance BIGINT)
UNIQUE KEY (address) DISTRIBUTED BY HASH (address) BUCKETS 128;

INSERT INTO olap.demo.wallets
SELECT concat('address', lpad(CAST(number AS STRING), 9, '0')), number % 3, number % 1000
FROM numbers("number" = "100000");

-- A write replaces the row that has its key.
UPDATE olap.demo.wallets SET balance = balance + 5000 WHERE address = 'address000000007';

-- Five keys choose five of the 128 tablets, and each tablet looks for its own key only.
-- counters: TabletNum KeyRangesBeforeBucketPrune KeyRangesAfterBucketPrune RowsDelFiltered
SELECT * FROM olap.demo.wallets
WHERE address IN ('address000000007', 'address000012345', 'address000040000',
                  'address000071648', 'address000099999')
ORDER BY address;

-- Without pruning, each of the five tablets looks for all five keys.
-- counters: TabletNum KeyRangesBeforeBucketPrune KeyRangesAfterBucketPrune
SELECT /*+ SET_VAR(enable_scan_key_bucket_prune = false) */ count(*) AS found
FROM olap.demo.wallets
WHERE address IN ('address000000007', 'address000012345', 'address000040000',
                  'address000071648', 'address000099999');
