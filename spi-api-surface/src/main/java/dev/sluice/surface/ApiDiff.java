package dev.sluice.surface;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChange;
import japicmp.model.JApiCompatibilityChangeType;
import japicmp.model.JApiField;
import japicmp.model.JApiHasChangeStatus;
import japicmp.model.JApiMethod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javassist.CtClass;
import javassist.CtConstructor;
import javassist.CtField;
import javassist.CtMember;
import javassist.Modifier;
import javassist.NotFoundException;

/** The differences between two jars, as japicmp finds them, and the few that it passes over. */
final class ApiDiff {
  private final List<Change> changes = new ArrayList<>();

  private ApiDiff() {}

  static List<Change> between(byte[] olderJar, byte[] newerJar) {
    JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
    options.setAccessModifier(AccessModifier.PROTECTED);
    options.setNoAnnotations(true);
    ApiDiff diff = new ApiDiff();
    new JarArchiveComparator(options)
        .compare(
            new JApiCmpArchive(olderJar, "1", "older"), new JApiCmpArchive(newerJar, "2", "newer"))
        .forEach(diff::type);
    return diff.changes.stream().sorted(Comparator.comparing(Change::member)).toList();
  }

  /** Every object has these, so overriding one or ceasing to is no change of API. */
  static boolean isObjectMethod(String name, int parameters) {
    return name.equals("equals")
        ? parameters == 1
        : parameters == 0 && (name.equals("hashCode") || name.equals("toString"));
  }

  private void type(JApiClass type) {
    String name = simpleName(type.getFullyQualifiedName());
    String internalName = type.getFullyQualifiedName().replace('.', '/');
    if (!isVisible(type.getOldClass()) && isVisible(type.getNewClass())) {
      changes.add(new Change(name, "new type", false, Optional.of(internalName)));
    } else if (isVisible(type.getOldClass()) && !isVisible(type.getNewClass())) {
      changes.add(new Change(name, "type removed", true, Optional.empty()));
    } else if (isVisible(type.getOldClass())) {
      header(name, type);
      type.getFields().forEach(field -> field(name, field));
      type.getConstructors()
          .forEach(
              constructor ->
                  behaviour(
                      "new " + name,
                      constructor,
                      constructor.getOldConstructor(),
                      constructor.getNewConstructor()));
      for (JApiMethod method : type.getMethods()) {
        if (!isObjectMethod(method.getName(), method.getParameters().size())) {
          behaviour(
              name + "." + method.getName(), method, method.getOldMethod(), method.getNewMethod());
        }
      }
    }
  }

  private void header(String name, JApiClass type) {
    boolean newInterface =
        type.getInterfaces().stream()
            .anyMatch(each -> each.getChangeStatus() == JApiChangeStatus.NEW);
    List<JApiCompatibilityChange> own =
        Stream.of(List.of(type, type.getSuperclass()), type.getInterfaces())
            .<JApiCompatibility>flatMap(List::stream)
            .flatMap(part -> part.getCompatibilityChanges().stream())
            // A change to a supertype's member is reported once, on the supertype.
            .filter(change -> newInterface || !change.getType().name().matches("(METHOD|FIELD)_.*"))
            .distinct()
            .toList();
    if (!own.isEmpty() || type.getFinalModifier().getChangeStatus() == JApiChangeStatus.MODIFIED) {
      add(name, own, "changed", Optional.empty());
    }
    CtClass before = type.getOldClass().orElseThrow();
    if (before.isInterface() && isSealed(before) != isSealed(type.getNewClass().orElseThrow())) {
      changes.add(
          new Change(
              name,
              isSealed(before) ? "no longer sealed" : "now sealed",
              !isSealed(before),
              Optional.empty()));
    }
  }

  private void field(String owner, JApiField field) {
    String name = owner + "." + field.getName();
    Optional<CtField> before = field.getOldFieldOptional();
    Optional<CtField> after = field.getNewFieldOptional();
    if (isVisibleMember(before)
        && after.isPresent()
        && !before.map(CtField::getConstantValue).equals(after.map(CtField::getConstantValue))) {
      // Plugins hold a copy of the old value.
      changes.add(new Change(name, "constant changed", true, Optional.empty()));
    } else {
      member(name, field, before, after);
    }
  }

  private void behaviour(
      String name,
      JApiBehavior behaviour,
      Optional<? extends CtMember> before,
      Optional<? extends CtMember> after) {
    String parameters =
        behaviour.getParameters().stream()
            .map(parameter -> simpleName(parameter.getType()))
            .collect(Collectors.joining(", ", "(", ")"));
    member(name + parameters, behaviour, before, after);
  }

  private <M extends JApiCompatibility & JApiHasChangeStatus> void member(
      String name,
      M member,
      Optional<? extends CtMember> before,
      Optional<? extends CtMember> after) {
    List<JApiCompatibilityChange> found = member.getCompatibilityChanges();
    if (!isVisibleMember(before)) {
      if (isVisibleMember(after)) {
        add(
            name,
            found,
            after.orElseThrow() instanceof CtField ? "new field" : "new",
            after.map(ApiDiff::key));
      }
    } else if (member.getChangeStatus() != JApiChangeStatus.UNCHANGED || !found.isEmpty()) {
      boolean gainedBody =
          found.stream()
              .anyMatch(
                  change ->
                      change.getType() == JApiCompatibilityChangeType.METHOD_ABSTRACT_NOW_DEFAULT);
      add(
          name,
          found,
          "changed",
          after.filter(unused -> gainedBody).map(method -> key(method) + " body"));
    } else if (!(before.orElseThrow() instanceof CtConstructor)
        && !before
            .map(CtMember::getGenericSignature)
            .equals(after.map(CtMember::getGenericSignature))) {
      changes.add(new Change(name, "type arguments changed", true, Optional.empty()));
    }
  }

  private void add(
      String member,
      List<JApiCompatibilityChange> found,
      String otherwise,
      Optional<String> added) {
    String what =
        found.stream()
            .map(change -> describe(change.getType()))
            .distinct()
            .collect(Collectors.joining(", "));
    boolean breaks =
        found.stream()
            .anyMatch(change -> !change.isBinaryCompatible() || !change.isSourceCompatible());
    changes.add(
        new Change(
            member, what.isEmpty() ? otherwise : what.replace("new method, ", ""), breaks, added));
  }

  private static String describe(JApiCompatibilityChangeType type) {
    return switch (type) {
      case METHOD_ADDED_TO_INTERFACE, METHOD_ABSTRACT_ADDED_TO_CLASS -> "new abstract method";
      case METHOD_NEW_DEFAULT -> "new default method";
      case METHOD_ADDED_TO_PUBLIC_CLASS, METHOD_NEW_STATIC_ADDED_TO_INTERFACE -> "new method";
      default -> type.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    };
  }

  private static String key(CtMember member) {
    String name = member instanceof CtConstructor ? "<init>" : member.getName();
    return member.getDeclaringClass().getName().replace('.', '/')
        + " "
        + name
        + " "
        + member.getSignature();
  }

  /** A public type inside a hidden one is out of a plugin's reach. */
  private static boolean isVisible(Optional<CtClass> type) {
    try {
      return type.isPresent()
          && isVisible(type.get().getModifiers())
          && (type.get().getDeclaringClass() == null
              || isVisible(Optional.of(type.get().getDeclaringClass())));
    } catch (NotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  private static boolean isVisibleMember(Optional<? extends CtMember> member) {
    return member.isPresent() && isVisible(member.get().getModifiers());
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  private static boolean isSealed(CtClass type) {
    return type.getClassFile2().getAttribute("PermittedSubclasses") != null;
  }

  private static String simpleName(String name) {
    return name.substring(name.lastIndexOf('.') + 1).replace('$', '.');
  }
}
