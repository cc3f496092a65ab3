package dev.sluice.surface;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * The recorded surface of one API version: Java declarations without bodies, all in one file. It
 * compiles into a jar of stubs, for comparing with a build and for compiling plugins against.
 */
public final class ApiRecord {
  private static final Pattern TYPE = Pattern.compile("\\b(?:class|interface|enum|record) (\\w+)");
  private static final Pattern NEEDS_BODY =
      Pattern.compile("\\s+(?:public|protected|private|default|static) (?!abstract )[^=]*\\(.*;");
  private static final Pattern NEEDS_VALUE =
      Pattern.compile("\\s+(?:public|protected) (?:static )?final ([^=(]*) \\w+;");

  private final Path file;

  public ApiRecord(Path file) {
    this.file = file;
  }

  /** The bytes of a jar with a stub for each recorded type. */
  public byte[] compile() throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    ByteArrayOutputStream jar = new ByteArrayOutputStream();
    StringWriter log = new StringWriter();
    try (JarOutputStream entries = new JarOutputStream(jar);
        JavaFileManager files =
            new IntoJar(compiler.getStandardFileManager(null, Locale.ROOT, UTF_8), entries)) {
      List<String> options =
          List.of("--release", "17", "-proc:none", "-classpath", "", "-implicit:none");
      if (!compiler.getTask(log, files, null, options, null, units()).call()) {
        throw new GateFailure(
            "The record " + file + " does not compile. Restore it from version control.\n" + log);
      }
    }
    return jar.toByteArray();
  }

  /** Cuts the text into one compilation unit for each top-level type. */
  private List<JavaFileObject> units() throws IOException {
    List<JavaFileObject> units = new ArrayList<>();
    StringBuilder imports = new StringBuilder();
    StringBuilder type = new StringBuilder();
    String packageLine = "";
    for (String line : Files.readAllLines(file)) {
      if (line.startsWith("import ")) {
        imports.append(line);
      } else if (line.startsWith("package ")) {
        packageLine = line;
      } else if (!line.startsWith("//")) {
        type.append(complete(line)).append('\n');
      }
      if (line.equals("}")) {
        String name =
            TYPE.matcher(type).results().findFirst().map(found -> found.group(1)).orElse("Unnamed");
        units.add(new Source(name, packageLine + imports + type));
        type.setLength(0);
      }
    }
    return units;
  }

  private static String complete(String line) {
    String declaration = line.substring(0, Math.max(0, line.length() - 1));
    Matcher field = NEEDS_VALUE.matcher(line);
    if (field.matches()) {
      // The cast keeps the value from being a constant, which plugins would copy.
      return declaration + " = (" + field.group(1) + ") (Object) null;";
    }
    return NEEDS_BODY.matcher(line).matches() ? declaration + " { throw null; }" : line;
  }

  private static final class Source extends SimpleJavaFileObject {
    private final String text;

    Source(String type, String text) {
      super(URI.create("record:/" + type + ".java"), Kind.SOURCE);
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }
  }

  private static final class IntoJar extends ForwardingJavaFileManager<JavaFileManager> {
    private final JarOutputStream jar;

    IntoJar(JavaFileManager files, JarOutputStream jar) {
      super(files);
      this.jar = jar;
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
      String entry = name.replace('.', '/') + kind.extension;
      return new SimpleJavaFileObject(URI.create("record:/" + entry), kind) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() throws IOException {
              jar.putNextEntry(new JarEntry(entry));
              writeTo(jar);
            }
          };
        }
      };
    }
  }
}
