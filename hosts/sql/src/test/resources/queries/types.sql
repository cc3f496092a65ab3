SELECT * FROM t;
SELECT '中文😀', length('中文😀'), 'a' < '😀', 'ｚ' < '😀';
SELECT id FROM t WHERE name = '中文' OR name > 'ｚ';
SELECT name FROM t ORDER BY name;
SELECT min(name), max(name) FROM t;
SELECT 12345678901234567890123456789012345678, 0.1234567890123456789012345678901234567;
SELECT wide + 1, wide * 2, amount * amount, amount - 0.001, -amount, amount % 3 FROM t;
SELECT sum(qty), avg(qty), sum(qty) / 2 FROM u; -- SELECT sum(qty), avg(qty), sum(qty) // 2 FROM u
SELECT sum(tiny), avg(tiny), sum(amount), avg(amount), sum(wide), sum(ratio), avg(big) FROM t;
SELECT CASE WHEN id = 1 THEN 'a' WHEN id = 2 THEN 'long' ELSE 'xy' END FROM t;
SELECT 'a' UNION ALL SELECT 'long' UNION ALL SELECT name FROM t;
SELECT * FROM (VALUES ('a', 1), ('long', 2.5), (NULL, 3000000000)) AS v (s, n);
SELECT id FROM t WHERE name IN ('ada', 'Bob', 'a much longer one');
SELECT 'a' = 'a ', 'a' IN ('a ', 'b'), coalesce(name, 'x'), nullif(name, '') FROM t;
SELECT seen FROM t WHERE seen > TIMESTAMP '2024-01-31 08:00:00.123456';
SELECT id FROM t WHERE seen = '2024-01-31 08:00:00.123457';
SELECT TIMESTAMP '2024-01-31 08:00:00.000001', DATE '1500-03-01', CAST('2024-01-31 08:00:00.654321' AS TIMESTAMP);
SELECT id FROM t WHERE born = '2024-02-29' OR born < TIMESTAMP '1970-01-01 00:00:01';
SELECT id FROM t WHERE born >= TIMESTAMP '2023-06-15 00:00:01';
SELECT id FROM t WHERE seen >= DATE '2023-06-16' AND born <> TIMESTAMP '2024-01-31 01:00:00';
SELECT id FROM t WHERE born IN ('2024-02-29', '2000-01-01') OR seen IN (DATE '2023-06-16');
SELECT id FROM t WHERE id IN (1,2,3,4,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30);
SELECT id, grp IN (1, NULL), grp NOT IN (1, NULL), grp NOT IN (1, 2), big IN (7, 2.5, -5) FROM t;
SELECT id FROM t WHERE grp NOT IN (1, NULL);
SELECT id FROM t WHERE grp IN (1, NULL) AND id IN (big, 1 + 1, 1);
SELECT id FROM t WHERE (id, grp) IN ((1, 1), (3, 2), (4, 4));
SELECT id FROM t WHERE tiny < 1000 AND tiny <> 300 AND NOT tiny = 999 AND tiny > -129;
SELECT id FROM t WHERE id > 2.5 AND id <= 6.9 AND id <> 4.5;
SELECT id FROM t WHERE NOT (tiny > 3000000000 OR id = 2.5);
SELECT id FROM t WHERE amount = 10.5 OR amount = 7.771 OR amount < -3.249;
SELECT id FROM t WHERE amount < 100000000000000 AND 1 < amount;
SELECT id FROM t WHERE wide > 1.49999999999 AND wide < 99999999999999999999999999;
SELECT id FROM t WHERE small = 0.1 OR small IN (2.5, 8) OR ratio = 0.5 OR ratio IN (3, 1e10);
SELECT id FROM t WHERE id = '3' OR big IN ('7', '2');
SELECT id FROM t WHERE flag;
SELECT id FROM t WHERE NOT flag OR flag IS NULL;
SELECT flag IS TRUE, flag IS NOT TRUE, flag IS FALSE, flag IS NOT FALSE, flag AND id > 2, flag OR id > 4 FROM t;
SELECT id FROM t WHERE big BETWEEN -5 AND 7 AND big NOT BETWEEN 1 AND 2;
SELECT id FROM t WHERE grp IS DISTINCT FROM 1 AND big IS NOT DISTINCT FROM 7;
SELECT id FROM t WHERE 1 = 0;
SELECT count(*) FROM t WHERE NULL;
SELECT id FROM t WHERE grp = NULL OR 2 > 1;
SELECT NULL, NULL + 1, CAST(NULL AS DATE), coalesce(NULL, 2);
SELECT CAST(1.5 AS INT), CAST(-2.5 AS BIGINT), CAST('12' AS INT), CAST(1.005 AS DECIMAL(4,2)), CAST(amount AS INT), CAST(id AS DOUBLE) FROM t;
SELECT CAST(amount AS STRING), CAST(born AS STRING), CAST(seen AS STRING), CAST(seen AS DATE), CAST(born AS TIMESTAMP), id::STRING, CAST(flag AS INT) FROM t;
SELECT CAST(name AS VARCHAR(2)), CAST('a' AS CHAR(3)) FROM t; -- SELECT left(name, 2), 'a' FROM t
SELECT TRY_CAST(tag AS INT), TRY_CAST('7' AS INT), TRY_CAST(qty AS TINYINT) FROM u;
SELECT 7 / 2, -7 / 2, 7 % 3, -7 % 3, 7.0 / 2, 1e0 / 4, mod(big, 4) FROM t; -- SELECT 3, -3, 1, -1, 3.5, 0.25, big % 4 FROM t
SELECT CASE WHEN big = 0 THEN 0 ELSE 14 % big END, CASE WHEN id > 100 THEN 1 % 0 END, CASE grp WHEN 1 THEN amount WHEN 2 THEN id END FROM t;
SELECT X'00ff', length(X'00ff'), X'01' < X'ff'; -- SELECT unhex('00ff'), 2, true
SELECT year, month, day, value, user, position, date FROM words WHERE year = 2024 AND user = 'me'; -- SELECT * FROM words
SELECT "ID", T.Name FROM T WHERE `Id` = 1; -- SELECT 1, 'ada'
SELECT s.t.id, olap.s.t.grp FROM t WHERE id = 1; -- SELECT 1, 1
SELECT id FROM t WHERE small IN (0.1e0, 2.5e0); -- SELECT 3
SELECT '2.4' IN (2.0, 3.5), '2' IN (2, 3); -- SELECT false, true
SELECT * FROM t LIMIT 0;
SELECT number FROM numbers(5) LIMIT 0; -- SELECT 1 LIMIT 0
