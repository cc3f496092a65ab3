-- == Indexes: rows that are skipped before they are read ==
CREATE SCHEMA olap.shop;

CREATE TABLE olap.shop.reviews (
  id BIGINT NOT NULL, region STRING, stars INT, body STRING,
  INDEX by_region (region) USING BITMAP,
  INDEX by_stars (stars) USING BITMAP,
  INDEX words (body) USING INVERTED PROPERTIES ("parser" = "english"))
DUPLICATE KEY (id) DISTRIBUTED BY HASH (id) BUCKETS 2;

INSERT INTO olap.shop.reviews
SELECT number,
       CASE number % 4 WHEN 0 THEN 'north' WHEN 1 THEN 'south' WHEN 2 THEN 'east' END,
       CAST(number % 5 + 1 AS INT),
       CASE number % 997 WHEN 0 THEN 'Fast delivery, well packed'
                         WHEN 1 THEN 'The delivery was not fast'
                         ELSE 'Does what it says' END
FROM numbers("number" = "200000");

-- Bitmap indexes answer any tree of AND, OR and NOT. This count reads no column.
-- counters: RowsBitmapIndexFiltered
SELECT count(*) AS reviews FROM olap.shop.reviews
WHERE (region = 'north' OR stars < 2) AND NOT stars = 5;

-- An inverted index finds words, here adjacent and in order.
-- counters: RowsInvertedIndexFiltered RowsRead
SELECT body, count(*) AS reviews FROM olap.shop.reviews
WHERE body MATCH_PHRASE 'fast delivery' GROUP BY body;

CREATE TABLE olap.shop.lists (name STRING, reviews BITMAP);

INSERT INTO olap.shop.lists VALUES ('featured', bitmap_from_string('997,998,150000'));

-- A subquery's bitmaps go into the scan as a runtime filter.
-- counters: RowsRuntimeFiltered RowsRead
SELECT id, body FROM olap.shop.reviews
WHERE id IN (SELECT reviews FROM olap.shop.lists WHERE name = 'featured') ORDER BY id;
