package dev.sluice.surface;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Writes types by their simple names, and gathers the imports for them. */
final class TypeNames {
  private static final Pattern ANNOTATION = Pattern.compile("@[\\w.]+ ?");
  private static final Pattern QUALIFIED =
      Pattern.compile("(?<![\\w.])(?:[a-z]\\w*\\.)+([A-Z]\\w*)");

  private final Map<String, String> imported = new HashMap<>();

  /** Gives a type of the API the first claim to its simple name. */
  void declare(TypeElement type) {
    imported.putIfAbsent(type.getSimpleName().toString(), type.getQualifiedName().toString());
  }

  String of(TypeMirror type) {
    String bare =
        ANNOTATION.matcher(type.toString()).replaceAll("").replace(" []", "[]").replace(",", ", ");
    return QUALIFIED
        .matcher(bare)
        .replaceAll(
            name ->
                imported.computeIfAbsent(name.group(1), simple -> name.group()).equals(name.group())
                    ? "$1"
                    : "$0");
  }

  /** The types after a prefix, or nothing if there are none. */
  String of(String prefix, List<? extends TypeMirror> types) {
    return types.isEmpty()
        ? ""
        : types.stream().map(this::of).collect(Collectors.joining(", ", prefix, ""));
  }

  String imports() {
    return imported.values().stream()
        .filter(name -> !name.matches("java\\.lang\\.\\w+"))
        .sorted()
        .map(name -> "import " + name + ";\n")
        .collect(Collectors.joining());
  }
}
