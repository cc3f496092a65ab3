SELECT length(name), char_length(name), upper(name), lower(name), reverse(name), name || '!' || id FROM t;
SELECT concat(name, '-', id), octet_length(name) FROM t; -- SELECT name || '-' || id, strlen(name) FROM t
SELECT substring(name, 2), substring(name FROM 1 FOR 1), substr(name, 0, 3), substring(name, -2, 1), substr(name, 9, 9) FROM t;
SELECT left(name, 1), right(name, 2), left(name, -1), right(name, -1), right(name, 50) FROM t;
SELECT position('k' IN name), instr(name, '文'), strpos(name, ''), starts_with(name, 'a'), ends_with(name, 'ok') FROM t;
SELECT trim(name), trim(BOTH 'a' FROM name), trim(LEADING '😀' FROM name), ltrim('  a '), rtrim(name), replace(name, 'a', '😀') FROM t;
SELECT lpad(name, 4, 'xy'), rpad(name, 6, '😀'), lpad(name, 0, 'x'), repeat(name, 3), repeat(name, -1) FROM t;
SELECT lpad(number, 9, '0'), sha2(CAST(number AS STRING), 256) FROM numbers("number"="3"); -- SELECT lpad(range::VARCHAR, 9, '0'), sha256(range::VARCHAR) FROM range(3)
SELECT id FROM t WHERE name LIKE 'a%' OR name LIKE '_ ok' OR name LIKE '%!%' ESCAPE '!';
SELECT id FROM t WHERE name LIKE 'it%100%';
SELECT id FROM t WHERE name NOT LIKE '%a%' AND name ILIKE 'BOB%';
SELECT id FROM t WHERE name RLIKE '^[a-z]+$'; -- SELECT id FROM t WHERE regexp_matches(name, '^[a-z]+$')
SELECT md5(name), split_part(name, ' ', 1), ascii('a'), chr(65), concat_ws('-', name, 'x') FROM t;
SELECT regexp_replace(name, '[a-z]', '*', 'g'), regexp_extract('ab12', '[0-9]+') FROM t;
SELECT abs(big), abs(amount), abs(ratio), floor(amount), ceil(amount), floor(ratio), ceiling(ratio), sign(big) FROM t;
SELECT round(amount), round(amount, 1), round(amount, -1), round(ratio), round(ratio, 1), round(big, -1), round(9.99, 1) FROM t;
SELECT power(id, 2), sqrt(id), ln(id), log10(id), exp(id), sin(id), pi() FROM t;
SELECT greatest(id, grp, 2), least(amount, id), if(flag, 'y', 'n'), ifnull(grp, -1), nvl(name, '?') FROM t; -- SELECT greatest(id, grp, 2), least(amount, id), if(flag, 'y', 'n'), ifnull(grp, -1), coalesce(name, '?') FROM t
SELECT year(born), quarter(born), month(born), day(born), week(born), dayofyear(born), hour(seen), minute(seen), second(seen) FROM t;
SELECT extract(YEAR FROM seen), extract(MICROSECOND FROM seen), extract(ISODOW FROM born), date_part('month', born), dayofweek(born) - 1 FROM t; -- SELECT year(seen), microsecond(seen), isodow(born), month(born), dayofweek(born) FROM t
SELECT seen + INTERVAL '1' MONTH, seen - INTERVAL '90' MINUTE, INTERVAL '100' DAY + seen, seen + INTERVAL 2 YEAR, seen + INTERVAL '1.5' SECOND, born + INTERVAL '3' HOUR FROM t; -- SELECT seen + INTERVAL 1 MONTH, seen - INTERVAL 90 MINUTE, INTERVAL 100 DAY + seen, seen + INTERVAL 2 YEAR, seen + INTERVAL '1.5 SECOND', born + INTERVAL 3 HOUR FROM t
SELECT seen + INTERVAL '0.000001' SECOND, seen + id * INTERVAL '1' DAY FROM t; -- SELECT seen + INTERVAL 1 MICROSECOND, seen + id * INTERVAL 1 DAY FROM t
SELECT born + INTERVAL '1' MONTH, born - INTERVAL '1' DAY, born + 1, born - id, born - DATE '2000-01-01' FROM t; -- SELECT (born + INTERVAL 1 MONTH)::DATE, born - 1, born + 1, born - id, born - DATE '2000-01-01' FROM t
SELECT date_add(born, 2), date_sub(born, 2), datediff(born, '2000-01-01'), to_date(seen), date_add(born, INTERVAL 1 DAY) FROM t; -- SELECT born + 2, born - 2, born - DATE '2000-01-01', seen::DATE, born + 1 FROM t
SELECT date_trunc('month', seen), date_trunc('WEEK', seen), date_trunc('second', seen), floor(seen TO HOUR), date_trunc('quarter', seen) FROM t; -- SELECT date_trunc('month', seen)::TIMESTAMP, date_trunc('week', seen)::TIMESTAMP, date_trunc('second', seen), date_trunc('hour', seen), date_trunc('quarter', seen)::TIMESTAMP FROM t
SELECT timestampadd(MICROSECOND, 1, seen), timestampdiff(SECOND, born, seen), timestampdiff(YEAR, DATE '2000-06-01', born), unix_micros(seen) FROM t; -- SELECT seen + INTERVAL 1 MICROSECOND, date_sub('second', born::TIMESTAMP, seen), date_sub('year', DATE '2000-06-01', born), epoch_us(seen) FROM t
SELECT last_day(born), dayname(born), to_char(seen, 'YYYY-MM-DD HH24:MI') FROM t; -- SELECT last_day(born), dayname(born), strftime(seen, '%Y-%m-%d %H:%M') FROM t
SELECT current_date > DATE '2020-01-01', now() = current_timestamp, rand() < 1; -- SELECT true, true, true
SELECT count(DISTINCT r) FROM (SELECT rand() AS r FROM t); -- SELECT 8
SELECT count(*) FROM (SELECT rand() AS r FROM t) WHERE r <> r; -- SELECT 0
SELECT ARRAY[id, big, NULL], ARRAY[name, 'x'][1], ARRAY[1, 2][id], cardinality(ARRAY[id]), ARRAY[seen] FROM t;
SELECT MAP['a', id, 'b', 2]['a'], MAP['a', id]['zz'], MAP[id, name] FROM t; -- SELECT id, NULL, MAP([id], [name]) FROM t
SELECT r.x.a, r.x.b FROM (SELECT CAST(ROW(id, name) AS STRUCT<a BIGINT, b STRING>) AS x FROM t) AS r; -- SELECT id, name FROM t
SELECT array_contains(ARRAY[1, 2], id), array_to_string(ARRAY[tag, 'z'], ',') FROM u;
SELECT id, e FROM t, UNNEST(ARRAY[id, grp]) AS n (e) WHERE e > 1;
SELECT * FROM UNNEST(ARRAY['a', 'b']) WITH ORDINALITY AS n (e, i);
SELECT json_value('{"a": "é"}', '$.a'); -- SELECT 'é'
SELECT locate('k', name), CAST(NULL AS BITMAP) IS NULL FROM t; -- SELECT instr(name, 'k'), true FROM t
SELECT round(amount, 2), round(-amount * 0.1, 2), round(wide, 3), floor(-wide), ceil(-amount), abs(-wide), round(amount, id) FROM t; -- SELECT amount, round(-amount * 0.1, 2), round(wide, 3), floor(-wide), ceil(-amount), abs(wide), CASE WHEN id = 1 THEN round(amount, 1) WHEN id > 1 THEN amount END FROM t
SELECT len(name), position('k' IN name FROM 2), locate('o', name, 4), translate(name, '😀a中', '😁𝒳') FROM t; -- SELECT length(name), CASE WHEN instr(name[2:], 'k') > 0 THEN instr(name[2:], 'k') + 1 ELSE instr(name[2:], 'k') END, CASE WHEN name IS NOT NULL THEN 0 END, translate(name, '😀a中', '😁𝒳') FROM t
SELECT overlay(name PLACING '𝒳' FROM 2), overlay(name PLACING 'ab' FROM 1 FOR 1) FROM t; -- SELECT name[:1] || '𝒳' || name[3:], 'ab' || name[2:] FROM t
SELECT levenshtein(name, 'x ok'), levenshtein('kitten', 'sitting') FROM t; -- SELECT levenshtein(translate(name, '😀中文ｚ', '1234'), 'x ok'), levenshtein('kitten', 'sitting') FROM t
SELECT strcmp(name, 'ｚ') FROM t; -- SELECT (name > 'ｚ')::INT - (name < 'ｚ')::INT FROM t
SELECT initcap('éLAN 𐐨𐐀-x1Y'), substring_index('a😀b😀c', '😀', 2), substring_index('a.b.c', '.', -1), substring_index('😀😀', '', 1); -- SELECT 'Élan 𐐀𐐨-X1y', 'a😀b', 'c', ''
SELECT split(name, ''), split(name, ' '), string_to_array('a.b..', '.') FROM t;
SELECT regexp_replace(name, 'x*', '-', 'g'), regexp_replace(name, '(.)(.)', '\2$\1'), regexp_replace(name, 'B', '\\', 'gi') FROM t;
SELECT regexp_extract(name, '(.) (.)', 2), regexp_extract(name, '^.'), regexp_extract(name, '(.)k', 0), regexp_extract_all(name, '[^a]') FROM t;
SELECT regexp_instr('😀😀ab', 'a'), regexp_instr('😀a😀a', 'a', 3), regexp_substr('😀a😀b', '[a-z]', 1, 2), regexp_substr('😀a', '.', 2), regexp_substr('a', 'b'); -- SELECT 3, 4, 'b', 'a', NULL
SELECT sort_array(ARRAY['ｚ', '😀', 'a']), array_max(ARRAY[name, 'ｚ']), array_min(ARRAY[name, '😀']), array_contains(ARRAY[name, 'a'], '中文') FROM t WHERE id <> 5; -- SELECT list_sort(['ｚ', '😀', 'a']), list_max([name, 'ｚ']), list_min([name, '😀']), name = '中文' FROM t WHERE id <> 5
SELECT array_contains(ARRAY[seen], TIMESTAMP '2024-01-31 08:00:00.123456'), array_max(ARRAY[seen]), array_append(ARRAY[name], 'é'), map_values(MAP['é', seen]), array_join(ARRAY[name, 'é'], '😀') FROM t WHERE id <> 5; -- SELECT id = 1, seen, [name, 'é'], [seen], name || '😀é' FROM t WHERE id <> 5
SELECT date_format(seen, 'yyyy/MM/dd HH:mm:ss.SSSSSS EEE'), date_format(born, 'MMM yy'), date_format('2024-03-01', 'D') FROM t; -- SELECT strftime(seen, '%Y/%m/%d %H:%M:%S.%f %a'), strftime(born, '%b %y'), '61' FROM t
SELECT from_unixtime(big), from_unixtime(big, 'yyyyMMdd'), unix_timestamp(seen) FROM t; -- SELECT strftime(make_timestamp(big * 1000000), '%Y-%m-%d %H:%M:%S'), strftime(make_timestamp(big * 1000000), '%Y%m%d'), floor(epoch(seen))::BIGINT FROM t
SELECT named_struct('a', id, 'b', name), r.s.b FROM (SELECT id, name, named_struct('a', 1, 'b', seen) AS s FROM t) AS r; -- SELECT {'a': id, 'b': name}, seen FROM t
SELECT length(s), substring(s, 9, 11), substring(s, 17), left(s, 8), right(s, 9) FROM (SELECT repeat('abcdefgé', id % 3) || 'ascii only here ' || name || '😀中文 and more' AS s FROM t WHERE id >= 0);
SELECT date_part(CASE WHEN id % 3 = 0 THEN 'hour' WHEN id % 3 = 1 THEN 'year' END, seen) FROM t;
SELECT substring(name, 2.0), substring(name, 2e0) FROM t; -- SELECT substring(name, 2), substring(name, 2) FROM t
SELECT year(CAST(born AS STRING)), extract(HOUR FROM CAST(seen AS STRING)), month('2024-03-01') FROM t; -- SELECT year(born), hour(seen), 3 FROM t
SELECT split_part(name || 'é--b--', '--', id - 3), split_part('a.b', '.', -1), split_part('a.b', '.', 0), split_part('a.b', '.', 3) FROM t;
