package dev.sluice.loader.check;

import dev.sluice.loader.jar.PluginJar;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Resolves a plugin's references to the SPI, as the JVM otherwise would in the middle of a query.
 *
 * <p>Reading every class of a plugin like Hive's would take seconds. So it reads the jars that are
 * stamped, and each other jar as soon as a class that it has read links to one there that mentions
 * the SPI. A library that knows nothing of Sluice costs only the classes that are named directly.
 */
final class LinkCheck implements ClassFile.Links {
  private final PluginClasses classes;
  private final Map<String, Problem> problems = new TreeMap<>();
  private final Set<PluginJar> reached = new HashSet<>();
  private final Deque<PluginJar> waiting = new ArrayDeque<>();
  private final Set<String> seen = new HashSet<>();
  private final Set<String> spiFree = new HashSet<>();
  private String user = "";

  LinkCheck(PluginClasses classes) {
    this.classes = classes;
  }

  /** The problems, each named once however many classes have it. */
  List<Problem> run(List<PluginJar> stamped) {
    stamped.forEach(this::reach);
    while (!waiting.isEmpty()) {
      PluginJar jar = waiting.remove();
      for (String entry : jar.entries()) {
        if (entry.endsWith(".class")
            && !entry.startsWith("META-INF/")
            && !entry.equals("module-info.class")) {
          check(jar, entry.substring(0, entry.length() - ".class".length()));
        }
      }
    }
    return problems.values().stream().sorted(Comparator.comparing(Problem::kind)).toList();
  }

  @Override
  public void toClass(String name) {
    if (name.startsWith("[")) {
      toDescriptor(name);
    } else if (!seen.add(name)) {
      return;
    } else if (!name.startsWith(HostApi.SPI)) {
      probe(name);
    } else if (classes.shape(name).isEmpty()) {
      report(
          Problem.Kind.MISSING_CLASS,
          name,
          "Missing: " + dotted(name) + ", used by " + dotted(user) + ".");
    }
  }

  @Override
  public void toDescriptor(String descriptor) {
    for (int at = descriptor.indexOf(HostApi.SPI);
        at > 0;
        at = descriptor.indexOf(HostApi.SPI, at + 1)) {
      // A relocated copy of the SPI has the same path further in.
      if (descriptor.charAt(at - 1) == 'L') {
        toClass(descriptor.substring(at, descriptor.indexOf(';', at)));
      }
    }
  }

  @Override
  public void toMember(String owner, Member member) {
    toClass(owner);
    if (owner.startsWith("[") || spiFree.contains(owner)) {
      return;
    }
    PluginClasses.Ancestry ancestry = classes.ancestry(owner);
    if (!ancestry.includesSpi() || !ancestry.complete()) {
      return;
    }
    for (ClassShape type : ancestry.types().values()) {
      if (type.members().containsKey(member)) {
        return;
      } else if (member.name().equals("<init>")) {
        break;
      }
    }
    report(
        member.isMethod() ? Problem.Kind.MISSING_METHOD : Problem.Kind.MISSING_FIELD,
        owner + member,
        "Missing: " + member.display(owner) + ", used by " + dotted(user) + ".");
  }

  @Override
  public void toCallSite(Member site) {
    String result = site.descriptor().substring(site.descriptor().indexOf(')') + 1);
    if (result.startsWith("L" + HostApi.SPI)) {
      requireBodies(
          classes.ancestry(result.substring(1, result.length() - 1)), "A lambda in ", site.name());
    }
  }

  private void check(PluginJar jar, String name) {
    // A bundled copy of the SPI, or a class that an earlier jar hides, is never loaded.
    if (classes.jarOf(name) != jar) {
      return;
    }
    user = name;
    try {
      ClassFile file = classes.file(name).orElseThrow();
      checkVersion(jar, name, file);
      ClassShape shape = classes.shape(name).orElseThrow();
      for (Member member : shape.members().keySet()) {
        toDescriptor(member.descriptor());
      }
      file.visit(this);
      if (!Modifier.isAbstract(shape.access())) {
        requireBodies(classes.ancestry(name), "", "");
      }
    } catch (RuntimeException e) {
      report(
          Problem.Kind.UNREADABLE,
          jar.name(),
          dotted(name)
              + " in "
              + jar.name()
              + ", or a class that it uses, is damaged ("
              + e
              + ").");
    }
  }

  /** Looks at a class that the plugin links to, and takes on its jar if it mentions the SPI. */
  private void probe(String name) {
    PluginJar jar = classes.jarOf(name);
    if (jar != null && reached.contains(jar)) {
      return;
    }
    if (jar != null) {
      ClassFile file = classes.head(jar, name);
      checkVersion(jar, name, file);
      if (file.mentionsSpi()) {
        reach(jar);
        return;
      }
    }
    spiFree.add(name);
  }

  private void checkVersion(PluginJar jar, String name, ClassFile file) {
    int running = Runtime.version().feature();
    if (file.javaVersion() > running) {
      report(
          Problem.Kind.JAVA_TOO_NEW,
          jar.name(),
          dotted(name)
              + " in "
              + jar.name()
              + " needs Java "
              + file.javaVersion()
              + "; this is Java "
              + running
              + ".");
    }
  }

  private void requireBodies(
      PluginClasses.Ancestry ancestry, String prefix, String implementedByLambda) {
    if (!ancestry.includesSpi() || !ancestry.complete()) {
      return;
    }
    for (ClassShape type : ancestry.types().values()) {
      for (Map.Entry<Member, Integer> declared : type.members().entrySet()) {
        Member method = declared.getKey();
        if (Modifier.isAbstract(declared.getValue())
            && type.name().startsWith(HostApi.SPI)
            && !method.name().equals(implementedByLambda)
            && !hasBody(ancestry, method)) {
          String message =
              prefix + dotted(user) + " does not implement " + method.display(type.name()) + ".";
          report(Problem.Kind.NOT_IMPLEMENTED, message, message);
        }
      }
    }
  }

  private static boolean hasBody(PluginClasses.Ancestry ancestry, Member method) {
    for (ClassShape type : ancestry.types().values()) {
      Integer access = type.members().get(method);
      if (access != null
          && (access & (Modifier.ABSTRACT | Modifier.STATIC | Modifier.PRIVATE)) == 0) {
        return true;
      }
    }
    return false;
  }

  private void reach(PluginJar jar) {
    if (reached.add(jar)) {
      waiting.add(jar);
    }
  }

  private void report(Problem.Kind kind, String subject, String message) {
    problems.putIfAbsent(kind + subject, new Problem(kind, message));
  }

  private static String dotted(String name) {
    return name.replace('/', '.');
  }
}
