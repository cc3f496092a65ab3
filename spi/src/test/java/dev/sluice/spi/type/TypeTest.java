package dev.sluice.spi.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class TypeTest {
  @Test
  void typeSurvivesATripThroughItsText() {
    Type type =
        Type.struct(
            List.of(
                new Column("a b`c", Type.array(Type.decimal(38, 4))),
                new Column("m", Type.map(Type.varchar(3), Type.INSTANT)),
                new Column("c", Type.character(2))));
    assertThat(Type.parse(type.toString())).isEqualTo(type);
  }

  @Test
  void aMalformedTypeOrColumnFailsWhereItIsMade() {
    assertThatThrownBy(() -> new Type(Type.Kind.ARRAY, 0, 0, List.of(), ""))
        .hasMessageContaining("is not a type");
    assertThatThrownBy(() -> new Type(Type.Kind.DECIMAL, 5, 6, List.of(), ""))
        .hasMessageContaining("is not a type");
    assertThatThrownBy(() -> new Column("a", null)).hasMessage("type");
  }

  @Test
  void readsHivesSpelling() {
    assertThat(Type.parse("struct<a:int,b:map<string,bigint>>"))
        .hasToString("STRUCT<a INT, b MAP<STRING, BIGINT>>");
  }

  @Test
  void unknownOrTooDeepTypeIsUnsupported() {
    assertThat(Type.parse("uniontype<int,string>").kind()).isEqualTo(Type.Kind.UNSUPPORTED);
    assertThat(Type.parse("array<".repeat(100_000) + "int" + ">".repeat(100_000)).kind())
        .isEqualTo(Type.Kind.UNSUPPORTED);
  }
}
