package dev.sluice.spi.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenizerTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ENGLISH | It's 4 TITLE-cased_words. | it/s/4/title/cased/words
      ENGLISH | café                      | caf
      UNICODE | CAFÉ, Привет TITLE        | café/привет/title
      UNICODE | 数据库x1                   | 数/据/库/x1
      NONE    | Two Words                 | Two Words
      """)
  void splitsAndLowersTextInAnyLocale(Tokenizer tokenizer, String text, String tokens) {
    assertThat(String.join("/", tokenizer.tokens(text))).isEqualTo(tokens);
  }

  @Test
  void unknownParserNamesTheKnownOnes() {
    assertThatThrownBy(() -> Tokenizer.named("chinese"))
        .hasMessageContaining("unicode, english or none");
  }
}
