-- == Hive: Parquet files, listed and read as the query needs them ==
CREATE SCHEMA hive.demo;

CREATE TABLE hive.demo.orders PARTITIONED BY (store) STORED AS PARQUET AS
SELECT number AS id,
       CASE number % 7 WHEN 0 THEN 'returned' WHEN 1 THEN 'open' ELSE 'shipped' END AS status,
       CAST(number % 9973 * 0.01 AS DECIMAL(12, 2)) AS amount,
       CAST(number % 200 AS INT) AS store
FROM numbers("number" = "200000");

-- A full scan aggregates inside the scanners.
-- counters: SplitsGenerated RowsRead ScanBytes
SELECT status, count(*) AS orders, sum(amount) AS total
FROM hive.demo.orders GROUP BY status ORDER BY status;

-- Splits stream, so a LIMIT lists a few of the 200 partitions.
-- counters: SplitsGenerated FilesListed
SELECT * FROM hive.demo.orders LIMIT 3;

-- Without streaming, all of them are listed before the first row.
-- counters: SplitsGenerated FilesListed
SELECT /*+ SET_VAR(enable_streaming_splits = false) */ * FROM hive.demo.orders LIMIT 3;

-- EXPLAIN shows what is pushed down, and lists no files.
EXPLAIN SELECT sum(amount) FROM hive.demo.orders WHERE store = 7 AND status <> 'open';

-- A filter on the partition column reads one partition.
-- counters: FilesListed RowsRead
SELECT sum(amount) AS total FROM hive.demo.orders WHERE store = 7 AND status <> 'open';
