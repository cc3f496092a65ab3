package dev.sluice.surface;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * Writes the text of an {@link ApiRecord} from the SPI's sources. It leaves out what is marked
 * {@code @since} a later version, which is how a version that was never released gets its record.
 */
final class RecordWriter {
  private static final Pattern SINCE = Pattern.compile("@since\\s+(\\d+\\.\\d+)");
  private static final Set<Modifier> RECORDED =
      EnumSet.of(
          Modifier.PUBLIC,
          Modifier.PROTECTED,
          Modifier.ABSTRACT,
          Modifier.DEFAULT,
          Modifier.STATIC,
          Modifier.FINAL);

  private final Elements elements;
  private final Trees trees;
  private final Version version;
  private final TypeNames names = new TypeNames();
  private final StringBuilder text = new StringBuilder();

  private RecordWriter(JavacTask task, Version version) {
    this.elements = task.getElements();
    this.trees = Trees.instance(task);
    this.version = version;
  }

  static String write(Path sources, Version version) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8);
        Stream<Path> tree = Files.walk(sources)) {
      List<Path> paths =
          tree.filter(path -> path.getFileName().toString().matches("\\w+\\.java")).toList();
      List<String> options =
          List.of("-proc:none", "-classpath", Main.locationOf(Nullable.class).toString());
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  null, files, null, options, null, files.getJavaFileObjectsFromPaths(paths));
      return new RecordWriter(task, version).write(ElementFilter.typesIn(task.analyze()));
    }
  }

  private String write(List<TypeElement> all) {
    List<TypeElement> types =
        all.stream()
            .filter(type -> !type.getNestingKind().isNested() && isRecorded(type))
            .sorted(Comparator.comparing(this::packageOf).thenComparing(TypeElement::toString))
            .toList();
    types.forEach(names::declare);
    String current = "";
    for (TypeElement type : types) {
      if (!packageOf(type).equals(current)) {
        current = packageOf(type);
        text.append("\npackage ").append(current).append(";\n");
      }
      text.append('\n');
      type(type, "");
    }
    return "// The surface of API "
        + version
        + ". Written by: "
        + Gate.command("record")
        + "\n\n"
        + names.imports()
        + text;
  }

  private void type(TypeElement type, String indent) {
    text.append(indent).append(header(type)).append(" {\n");
    String inner = indent + "  ";
    List<? extends Element> members =
        type.getEnclosedElements().stream().filter(this::isRecorded).toList();
    if (type.getKind() == ElementKind.ENUM) {
      members.stream()
          .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
          .forEach(constant -> line(inner, constant + ","));
      line(inner, ";");
    } else if (type.getKind() == ElementKind.CLASS
        && ElementFilter.constructorsIn(members).isEmpty()) {
      line(inner, "private " + type.getSimpleName() + "();");
    }
    for (Element member : members) {
      if (member.getKind() == ElementKind.FIELD) {
        field((VariableElement) member, inner);
      } else if (member instanceof ExecutableElement method && !isImplied(type, method)) {
        line(inner, method(type, method));
      }
    }
    ElementFilter.typesIn(members).forEach(nested -> type(nested, inner));
    line(indent, "}");
  }

  private String header(TypeElement type) {
    String name = type.getSimpleName() + typeParameters(type);
    String interfaces =
        names.of(type.getKind().isInterface() ? " extends " : " implements ", type.getInterfaces());
    List<TypeMirror> permitted =
        type.getPermittedSubclasses().stream()
            .filter(subtype -> isRecorded(((DeclaredType) subtype).asElement()))
            .map(TypeMirror.class::cast)
            .toList();
    String sealing =
        permitted.isEmpty()
            ? (type.getModifiers().contains(Modifier.NON_SEALED) ? "non-sealed " : "")
            : "sealed ";
    String permits = names.of(" permits ", permitted).replaceAll("<[^>]*>", "");
    String parent = names.of(type.getSuperclass());
    return switch (type.getKind()) {
      case ENUM -> "public enum " + name + interfaces;
      case RECORD -> "public record " + name + variables(type.getRecordComponents()) + interfaces;
      case CLASS ->
          modifiers(type)
              + sealing
              + "class "
              + name
              + (parent.equals("Object") ? "" : " extends " + parent)
              + interfaces
              + permits;
      default -> "public " + sealing + "interface " + name + interfaces + permits;
    };
  }

  private void field(VariableElement field, String indent) {
    Object constant = field.getConstantValue();
    String value = constant == null ? "" : " = " + elements.getConstantExpression(constant);
    line(
        indent,
        modifiers(field) + names.of(field.asType()) + " " + field.getSimpleName() + value + ";");
  }

  private String method(TypeElement owner, ExecutableElement method) {
    boolean constructor = method.getKind() == ElementKind.CONSTRUCTOR;
    String modifiers = modifiers(method);
    String generics = typeParameters(method);
    String parameters = variables(method.getParameters());
    String declaration =
        (owner.getKind().isInterface() ? modifiers.replaceAll("public |abstract ", "") : modifiers)
            + (generics.isEmpty() ? "" : generics + " ")
            + (constructor
                ? owner.getSimpleName()
                : names.of(method.getReturnType()) + " " + method.getSimpleName())
            + (method.isVarArgs() ? parameters.replaceFirst("\\[](?= \\w+\\))", "...") : parameters)
            + names.of(" throws ", method.getThrownTypes());
    if (constructor && owner.getKind() == ElementKind.RECORD) {
      // Java insists that it calls the canonical constructor.
      return owner.getRecordComponents().stream()
          .map(component -> placeholder(component.asType()))
          .collect(Collectors.joining(", ", declaration + " { this(", "); }"));
    }
    return declaration + ";";
  }

  private String placeholder(TypeMirror type) {
    return type.getKind() == TypeKind.BOOLEAN
        ? "false"
        : "(" + names.of(type) + (type.getKind().isPrimitive() ? ") 0" : ") null");
  }

  /** Whether the compiler, or {@code Object}, would supply the method anyway. */
  private boolean isImplied(TypeElement owner, ExecutableElement method) {
    if (method.getKind() == ElementKind.CONSTRUCTOR) {
      return owner.getKind() == ElementKind.RECORD
          && types(method.getParameters()).equals(types(owner.getRecordComponents()));
    }
    return trees.getTree(method) == null
        || ApiDiff.isObjectMethod(method.getSimpleName().toString(), method.getParameters().size());
  }

  private boolean isRecorded(Element element) {
    Matcher since = SINCE.matcher(Objects.requireNonNullElse(elements.getDocComment(element), ""));
    return (element.getModifiers().contains(Modifier.PUBLIC)
            || element.getModifiers().contains(Modifier.PROTECTED))
        && !(since.find() && Version.parse(since.group(1)).compareTo(version) > 0);
  }

  private String typeParameters(Parameterizable generic) {
    return generic.getTypeParameters().isEmpty()
        ? ""
        : generic.getTypeParameters().stream()
            .map(
                variable ->
                    variable
                        + variable.getBounds().stream()
                            .map(names::of)
                            .collect(Collectors.joining(" & ", " extends ", "")))
            .map(declared -> declared.replaceFirst(" extends Object$", ""))
            .collect(Collectors.joining(", ", "<", ">"));
  }

  private String variables(List<? extends Element> variables) {
    return variables.stream()
        .map(
            variable ->
                names.of(variable.asType()).replace("...", "[]") + " " + variable.getSimpleName())
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private List<String> types(List<? extends Element> variables) {
    return variables.stream().map(variable -> names.of(variable.asType())).toList();
  }

  private String packageOf(TypeElement type) {
    return elements.getPackageOf(type).getQualifiedName().toString();
  }

  private static String modifiers(Element element) {
    return element.getModifiers().stream()
        .filter(RECORDED::contains)
        .map(modifier -> modifier + " ")
        .collect(Collectors.joining());
  }

  private void line(String indent, String content) {
    text.append(indent).append(content).append('\n');
  }
}
