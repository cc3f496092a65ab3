package dev.sluice.loader.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.loader.jar.PluginJar;
import dev.sluice.loader.jar.PluginJars;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The check that a host makes before it loads a plugin. It runs none of the plugin's code. */
public final class PluginCheck {

  private final PluginJars jars;
  private final ApiVersion hostApi;
  private final List<Problem> problems = new ArrayList<>();
  private @Nullable ApiVersion stamp;

  private PluginCheck(PluginJars jars, ApiVersion hostApi) {
    this.jars = jars;
    this.hostApi = hostApi;
  }

  /** Checks a plugin's folder or jar for a host of some API version. */
  public static Verdict of(Path plugin, ApiVersion hostApi) {
    String name = PluginJars.pluginName(plugin);
    try (PluginJars jars = PluginJars.open(plugin)) {
      return of(name, jars, hostApi);
    } catch (IOException e) {
      return unreadable(name, hostApi, e);
    }
  }

  /** Checks jars that are open already. */
  public static Verdict of(String name, PluginJars jars, ApiVersion hostApi) throws IOException {
    PluginCheck check = new PluginCheck(jars, hostApi);
    check.run();
    return new Verdict(name, Optional.ofNullable(check.stamp), hostApi, check.problems);
  }

  /** The verdict on a plugin whose jars cannot be read. */
  public static Verdict unreadable(String name, ApiVersion hostApi, IOException cause) {
    Problem problem =
        new Problem(Problem.Kind.UNREADABLE, "Its files cannot be read (" + cause + ").");
    return new Verdict(name, Optional.empty(), hostApi, List.of(problem));
  }

  private void run() throws IOException {
    List<PluginJar> providing =
        jars.all().stream().filter(jar -> jar.contains(PluginJars.PROVIDERS)).toList();
    if (jars.all().isEmpty()) {
      report(Problem.Kind.UNREADABLE, "Its folder holds no jar.");
    } else if (providing.isEmpty()) {
      report(Problem.Kind.NO_PROVIDER, "None of its jars declares a connector.");
    }
    PluginClasses classes = new PluginClasses(jars, new HostApi(hostApi));
    for (PluginJar jar : providing) {
      checkStamp(jar);
    }
    List<PluginJar> own = new ArrayList<>(providing);
    for (PluginJar jar : providing) {
      own.addAll(jarsOfProviders(jar, classes));
    }
    for (PluginJar jar : jars.all()) {
      if (jar.attribute(ApiVersion.STAMP) != null) {
        own.add(jar);
      }
    }
    problems.addAll(new LinkCheck(classes).run(own));
  }

  private List<PluginJar> jarsOfProviders(PluginJar declaring, PluginClasses classes)
      throws IOException {
    List<PluginJar> found = new ArrayList<>();
    List<String> names =
        new String(declaring.read(PluginJars.PROVIDERS), UTF_8)
            .lines()
            .map(line -> line.split("#", -1)[0].strip())
            .filter(name -> !name.isEmpty())
            .toList();
    if (names.isEmpty()) {
      report(
          Problem.Kind.NO_PROVIDER, declaring.name() + " has a service file that names no class.");
    }
    for (String name : names) {
      PluginJar jar = classes.jarOf(name.replace('.', '/'));
      if (jar == null) {
        report(
            Problem.Kind.NO_PROVIDER,
            declaring.name()
                + " declares the provider '"
                + name
                + "', which none of the jars holds.");
      } else {
        found.add(jar);
      }
    }
    return found;
  }

  private void checkStamp(PluginJar jar) throws IOException {
    String text = jar.attribute(ApiVersion.STAMP);
    stamp = text == null ? null : ApiVersion.parse(text).orElse(null);
    ApiVersion oldest = Release.CURRENT.oldestApi();
    if (stamp == null) {
      String found = text == null ? "no " + ApiVersion.STAMP : ApiVersion.STAMP + " '" + text + "'";
      report(
          Problem.Kind.NO_STAMP,
          jar.name() + " has " + found + ", where a version like " + hostApi + " belongs.");
    } else if (stamp.isAfter(hostApi)) {
      report(Problem.Kind.API_TOO_NEW, "It needs API " + stamp + "; the host has " + hostApi + ".");
    } else if (oldest.isAfter(stamp)) {
      report(
          Problem.Kind.API_TOO_OLD,
          "It was built for API " + stamp + "; the host loads " + oldest + " to " + hostApi + ".");
    }
  }

  private void report(Problem.Kind kind, String message) {
    problems.add(new Problem(kind, message));
  }
}
