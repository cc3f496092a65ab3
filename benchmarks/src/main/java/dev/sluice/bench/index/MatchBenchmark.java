package dev.sluice.bench.index;

import dev.sluice.bench.Bench;
import dev.sluice.bench.Benchmark;
import dev.sluice.bench.Contender;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Counts of the texts that match two words, beside SQLite FTS5 and Lucene's Java API. */
public final class MatchBenchmark implements Benchmark {
  /** A form of MATCH, what FTS5 puts between its words, and the ranks that they are drawn from. */
  private record Form(String name, String separator, int firstRank, int lastRank) {}

  private static final List<Form> FORMS =
      List.of(
          new Form("MATCH_ANY", " OR ", 100, 300),
          new Form("MATCH_ALL", " AND ", 100, 300),
          new Form("MATCH_PHRASE", " + ", 10, 50));

  private record Engines(Connection sluice, Connection sqlite, LuceneTexts lucene) {}

  @Override
  public String name() {
    return "match";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Documents documents = new Documents();
    Path sluiceFolder = bench.scratch();
    Path sqliteFolder = bench.scratch();
    Path luceneFolder = bench.scratch();
    try (Connection sluice = bench.sluice(sluiceFolder);
        Connection sqlite =
            DriverManager.getConnection("jdbc:sqlite:" + sqliteFolder.resolve("docs.db"))) {
      List<String> texts = documents.texts();
      load(bench, sluice, texts);
      IndexBuild ours =
          IndexBuild.of(
              sluiceFolder,
              () ->
                  Bench.execute(sluice, "ALTER TABLE docs ADD INDEX words (body) USING INVERTED"));
      bench.note(
          "build an inverted index, docs",
          ours
              + "; FTS5 "
              + IndexBuild.of(sqliteFolder, () -> index(sqlite, texts))
              + "; Lucene "
              + IndexBuild.of(luceneFolder, () -> LuceneTexts.build(luceneFolder, texts)));
      try (LuceneTexts lucene = new LuceneTexts(luceneFolder)) {
        Engines engines = new Engines(sluice, sqlite, lucene);
        for (Form form : FORMS) {
          race(
              bench,
              engines,
              form,
              "docs",
              2,
              random -> Documents.word(random.nextInt(form.firstRank(), form.lastRank() + 1)));
          race(bench, engines, form, "words as in the texts", 0, documents::draw);
        }
      }
    }
  }

  private static void race(
      Bench bench,
      Engines engines,
      Form form,
      String label,
      double target,
      Function<Random, String> word)
      throws Exception {
    Function<Random, List<String>> words =
        random -> List.of(word.apply(random), word.apply(random));
    Contender lucene =
        random -> {
          List<String> drawn = words.apply(random);
          return () -> List.of(List.of(engines.lucene().count(form.name(), drawn)));
        };
    Contender sluice =
        Contender.sql(
            engines.sluice(),
            random ->
                "SELECT count(*) FROM docs WHERE body "
                    + form.name()
                    + " '"
                    + String.join(" ", words.apply(random))
                    + "'");
    Contender sqlite =
        Contender.sql(
            engines.sqlite(),
            random ->
                "SELECT count(*) FROM docs WHERE body MATCH '"
                    + String.join(form.separator(), words.apply(random))
                    + "'");
    bench
        .race("count of " + form.name() + ", " + label, sluice)
        .against("FTS5", sqlite, target)
        .against("Lucene", lucene, 0)
        .effort(target > 0 ? 1 : 0.25)
        .run();
  }

  private static void load(Bench bench, Connection sluice, List<String> texts) throws Exception {
    Path files =
        bench.dataset(
            "docs",
            folder ->
                Files.write(
                    folder.resolve("docs.txt"),
                    IntStream.range(0, texts.size())
                        .mapToObj(id -> id + "\1" + texts.get(id))
                        .toList()));
    Bench.execute(
        sluice,
        "CREATE EXTERNAL TABLE hive.bench.docs (id INT, body STRING) STORED AS TEXTFILE LOCATION "
            + Bench.literal(files),
        "USE olap.bench",
        "CREATE TABLE docs (id INT, body STRING) DUPLICATE KEY (id) DISTRIBUTED BY HASH (id) BUCKETS 2",
        "INSERT INTO docs SELECT * FROM hive.bench.docs",
        "ALTER TABLE docs COMPACT");
  }

  /** Builds a table that holds the index alone, merged into one segment and mapped. */
  private static void index(Connection sqlite, List<String> texts) throws SQLException {
    Bench.execute(
        sqlite,
        "PRAGMA mmap_size = 1073741824",
        "CREATE VIRTUAL TABLE docs USING fts5(body, content='', columnsize=0)",
        "BEGIN");
    try (PreparedStatement insert =
        sqlite.prepareStatement("INSERT INTO docs(rowid, body) VALUES (?, ?)")) {
      for (int id = 0; id < texts.size(); id++) {
        insert.setInt(1, id);
        insert.setString(2, texts.get(id));
        insert.addBatch();
      }
      insert.executeBatch();
    }
    Bench.execute(sqlite, "INSERT INTO docs(docs) VALUES ('optimize')", "COMMIT", "VACUUM");
  }
}
