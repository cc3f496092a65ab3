package dev.sluice.loader.check;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** A method or field as the JVM names it. */
record Member(String name, String descriptor) {
  boolean isMethod() {
    return descriptor.startsWith("(");
  }

  /** The member as a reader would write it, such as {@code Scan.splits(int)}. */
  String display(String owner) {
    if (!isMethod()) {
      return simpleName(owner) + "." + name;
    }
    String parameters =
        Stream.of(Type.getArgumentTypes(descriptor))
            .map(type -> simpleName(type.getClassName()))
            .collect(Collectors.joining(", ", "(", ")"));
    return name.equals("<init>")
        ? "new " + simpleName(owner) + parameters
        : simpleName(owner) + "." + name + parameters;
  }

  // A record's own equals and hashCode are linked at their first call, which slows start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Member that
        && name.equals(that.name)
        && descriptor.equals(that.descriptor);
  }

  @Override
  public int hashCode() {
    return 31 * name.hashCode() + descriptor.hashCode();
  }

  private static String simpleName(String name) {
    return name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('.')) + 1)
        .replace('$', '.');
  }
}
