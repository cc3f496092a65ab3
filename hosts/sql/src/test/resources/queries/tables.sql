CREATE TABLE t (id INT, grp INT, big BIGINT, tiny TINYINT, amount DECIMAL(12,2), wide DECIMAL(38,10), ratio DOUBLE, small FLOAT, name VARCHAR(20), flag BOOLEAN, born DATE, seen TIMESTAMP);
INSERT INTO t VALUES
  (1, 1, 9000000000, 1, 10.50, 1234567890123456789012345678.0123456789, 0.5, 0.5, 'ada', true, '2024-01-31', '2024-01-31 08:00:00.123456'),
  (2, 1, -5, 127, -3.25, -0.0000000001, 1.5, 0.1, 'Bob ', false, '2024-02-29', '2024-01-31 08:00:00.123457'),
  (3, 2, 0, -128, 0.00, 0, -2.25, 2.5, '中文', NULL, '1969-12-31', '1969-12-31 23:59:59.999999'),
  (4, 2, 7, 3, 99999.99, 1.5, 1e10, -1, '😀 ok', true, '2000-01-01', '2000-01-01 00:00:00'),
  (5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (6, 3, 7, 100, 10.50, 2.5, 0.5, 0.25, 'ｚ', false, '2024-12-30', '2024-12-30 23:30:15.5'),
  (7, 3, 2147483648, 100, 7.77, 3, 3, 3, '', true, '2023-06-15', '2023-06-15 12:00:00'),
  (8, 3, 2, 0, 1.00, 4, -0.5, 8, 'it''s 100%', false, '2023-06-15', '2023-06-16 00:00:00');
CREATE TABLE u (id INT, tid BIGINT, grp INT, qty INT, tag STRING);
INSERT INTO u VALUES (1, 1, 1, 5, 'a'), (2, 1, 1, 7, 'b'), (3, 2, 2, NULL, 'a'), (4, NULL, NULL, 1, NULL), (5, 9, 4, 2147483647, 'ada'), (6, 6, 3, 2147483647, 'c'), (7, 6, 3, 0, 'c');
CREATE TABLE nothing (id INT, tag STRING);
CREATE TABLE words (year INT, month INT, day INT, value STRING, "user" STRING, position INT, date DATE);
INSERT INTO words VALUES (2024, 1, 2, 'v', 'me', 3, '2024-01-02');
