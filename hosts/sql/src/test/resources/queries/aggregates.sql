SELECT count(*), count(grp), count(DISTINCT grp), sum(DISTINCT big), min(born), max(seen), any_value(1) FROM t;
SELECT count(*), sum(id), min(tag), avg(id) FROM nothing;
SELECT tag, count(*) FROM nothing GROUP BY tag;
SELECT grp, count(*) AS n, sum(amount) FROM t GROUP BY 1 HAVING n > 1 AND grp > 1 ORDER BY n DESC, 1;
SELECT id % 2 AS odd, max(name) FROM t GROUP BY odd;
SELECT CASE WHEN id IN (1, 2) THEN 'low' ELSE 'high' END, count(*) FROM t GROUP BY CASE WHEN id IN (1, 2) THEN 'low' ELSE 'high' END;
SELECT born > DATE '2024-01-01', count(*) FROM t GROUP BY born > DATE '2024-01-01';
SELECT grp, grp, count(*) FROM t GROUP BY grp, grp;
SELECT DISTINCT grp, flag FROM t;
SELECT count(*) FILTER (WHERE flag), sum(id) FILTER (WHERE grp = 3), bool_and(flag), bool_or(flag) FROM t;
SELECT grp, stddev_pop(id), var_samp(amount), stddev(big), var_pop(ratio) FROM t GROUP BY grp;
SELECT var_pop(id + 1e12) FROM t;
SELECT 1 FROM nothing HAVING count(*) = 0;
SELECT count(*) FROM (SELECT max(id) FROM nothing);
SELECT grp, flag, count(*), grouping(grp, flag) FROM t GROUP BY CUBE (grp, flag);
SELECT tag, count(*) FROM nothing GROUP BY ROLLUP (tag);
SELECT grp, sum(id) FROM t GROUP BY GROUPING SETS ((grp), ()) HAVING grp IS NULL;
SELECT grp, listagg(name, '|') WITHIN GROUP (ORDER BY name), count(*) FROM t GROUP BY grp; -- SELECT grp, string_agg(name, '|' ORDER BY name), count(*) FROM t GROUP BY grp
SELECT string_agg(DISTINCT tag, ',' ORDER BY tag DESC) FROM u;
SELECT grp, array_agg(seen ORDER BY id) FROM t WHERE id <> 5 GROUP BY grp;
SELECT arg_max(id, seen), arg_min(name, big), bit_or(id), mode(grp) FROM t;
SELECT count(DISTINCT grp, flag) FROM t; -- SELECT count(*) FROM (SELECT DISTINCT grp, flag FROM t WHERE grp IS NOT NULL AND flag IS NOT NULL)
SELECT id, grp FROM t ORDER BY grp, id DESC;
SELECT id FROM t ORDER BY grp DESC NULLS LAST, ratio NULLS FIRST, id LIMIT 5 OFFSET 2;
SELECT id FROM t ORDER BY id LIMIT 0;
SELECT id FROM t ORDER BY -id OFFSET 6;
SELECT count(*) FROM (SELECT * FROM t LIMIT 3);
SELECT id FROM (SELECT id FROM t ORDER BY id DESC LIMIT 4) WHERE id < 7;
SELECT grp FROM t UNION SELECT tid FROM u;
SELECT * FROM (SELECT id, amount FROM t UNION ALL SELECT tid, qty FROM u) WHERE id > 5;
SELECT count(*) FROM (SELECT id FROM t UNION ALL SELECT id FROM u);
SELECT grp FROM t INTERSECT SELECT grp FROM u;
SELECT grp FROM u EXCEPT SELECT grp FROM t;
SELECT grp FROM t INTERSECT ALL SELECT grp FROM u;
SELECT grp, seen FROM t EXCEPT ALL SELECT grp, seen FROM t WHERE id = 1;
WITH a AS (SELECT grp, count(*) AS n FROM t GROUP BY grp), t AS (SELECT * FROM a WHERE n > 1) SELECT * FROM t JOIN a USING (grp) ORDER BY grp;
SELECT sum(number), count(*) FROM numbers("number"="125000") WHERE number % 2 = 1; -- SELECT sum(range), count(*) FROM range(125000) WHERE range % 2 = 1
SELECT n.number FROM numbers("number"="9000000000000") AS n LIMIT 1; -- SELECT 0
SELECT count_if(flag), approx_count_distinct(grp), count(NULL) FROM t; -- SELECT 3, 3, 0
SELECT length(string_agg('' || number, '--')) FROM numbers(200000); -- SELECT length(string_agg(range, '--')) FROM range(200000)
SELECT group_concat(tag), string_agg(tag, ';') FROM nothing;
SELECT grp, median(big), median(ratio), median(DISTINCT tiny), median(id) FILTER (WHERE flag), count(*) FROM t GROUP BY grp;
SELECT median(amount), median(small) FROM t; -- SELECT median(amount::DOUBLE), median(small::DOUBLE) FROM t
SELECT median(id) FROM nothing;
SELECT id, -1 * grp, grp % 2 + 1, count(*) FROM t GROUP BY -1 * grp, id, grp % 2 + 1 HAVING grp % 2 + 1 > 1;
SELECT DISTINCT CASE WHEN id > 2 THEN 'a' ELSE 'b' END FROM t ORDER BY CASE WHEN id > 2 THEN 'a' ELSE 'b' END;
SELECT count(*), sum(CASE WHEN total = 1 THEN n ELSE -n END), sum(CASE WHEN total = 1 THEN s ELSE -s END) FROM (SELECT grouping(k) AS total, count(*) AS n, sum(v) AS s FROM (SELECT number % 3 AS k, number AS v FROM numbers("number" = "9000") WHERE rand() < 0.5) GROUP BY ROLLUP (k)); -- SELECT 4, 0, 0
SELECT count(*), count(CASE WHEN n = cardinality(a) AND lo = mid THEN 1 END) FROM (SELECT min(r) AS lo, median(r) AS mid, count(*) AS n, array_agg(r) AS a FROM (SELECT number, rand() AS r FROM numbers("number" = "50")) GROUP BY number); -- SELECT 50, 50
SELECT id, sum(10 / (id - 1)) FILTER (WHERE id > 1), count(*) FROM (SELECT id FROM t WHERE id IS NOT NULL ORDER BY id LIMIT 3) GROUP BY ROLLUP (id); -- SELECT id, sum(10 // nullif(id - 1, 0)) FILTER (WHERE id > 1), count(*) FROM (SELECT id FROM t WHERE id IS NOT NULL ORDER BY id LIMIT 3) GROUP BY ROLLUP (id)
