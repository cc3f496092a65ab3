package dev.sluice.bench.index;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;

/**
 * Texts in Lucene at its best for counting: one mapped segment, with no norms and no stored fields.
 */
final class LuceneTexts implements AutoCloseable {
  private static final String FIELD = "body";

  private final Directory directory;
  private final IndexSearcher searcher;

  LuceneTexts(Path folder) throws IOException {
    directory = new MMapDirectory(folder);
    searcher = new IndexSearcher(DirectoryReader.open(directory));
    // No contender keeps results.
    searcher.setQueryCache(null);
  }

  static void build(Path folder, List<String> texts) throws IOException {
    FieldType type = new FieldType(TextField.TYPE_NOT_STORED);
    type.setOmitNorms(true);
    try (Directory directory = new MMapDirectory(folder);
        IndexWriter writer =
            new IndexWriter(
                directory, new IndexWriterConfig(new StandardAnalyzer()).setRAMBufferSizeMB(256))) {
      for (String text : texts) {
        writer.addDocument(List.of(new Field(FIELD, text, type)));
      }
      writer.forceMerge(1);
    }
  }

  int count(String form, List<String> words) throws IOException {
    return searcher.count(query(form, words));
  }

  @Override
  public void close() throws IOException {
    searcher.getIndexReader().close();
    directory.close();
  }

  private static Query query(String form, List<String> words) {
    if (form.equals("MATCH_PHRASE")) {
      return new PhraseQuery(FIELD, words.toArray(String[]::new));
    }
    BooleanClause.Occur occur =
        form.equals("MATCH_ALL") ? BooleanClause.Occur.FILTER : BooleanClause.Occur.SHOULD;
    BooleanQuery.Builder query = new BooleanQuery.Builder();
    words.forEach(word -> query.add(new TermQuery(new Term(FIELD, word)), occur));
    return query.build();
  }
}
