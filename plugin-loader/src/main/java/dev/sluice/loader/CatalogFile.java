package dev.sluice.loader;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A catalog's {@code NAME.properties}. */
record CatalogFile(String name, Path path) {
  private static final String SUFFIX = ".properties";
  private static final int MAX_BYTES = 1 << 20;

  /** Outside a comment, a backslash that would vanish or make a control character, as in a\tom. */
  private static final Pattern STRAY_BACKSLASH =
      Pattern.compile(
          "(?m)^(?![ \\t]*[#!])(?:[^\\\\\\r\\n]|\\\\[\\\\:=#! ]|\\\\u\\p{XDigit}{4})*+\\\\.");

  /** The catalog files of a directory, by lower-case name. */
  static Map<String, CatalogFile> list(Path directory) {
    Map<String, CatalogFile> found = new TreeMap<>();
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(directory.toAbsolutePath().normalize())) {
      for (Path path : files) {
        String fileName = path.getFileName().toString().toLowerCase(Locale.ROOT);
        if (fileName.endsWith(SUFFIX) && !fileName.startsWith(".")) {
          String name = fileName.substring(0, fileName.length() - SUFFIX.length());
          CatalogFile twin = found.put(name, new CatalogFile(name, path));
          if (twin != null) {
            throw SluiceException.userError(
                twin.path
                    + " and "
                    + path
                    + " name the same catalog, as names ignore case. Rename one.");
          }
        }
      }
    } catch (IOException e) {
      throw new SluiceException(
          SluiceException.Kind.NOT_FOUND,
          "Cannot list the catalog directory "
              + directory
              + " ("
              + e.getClass().getSimpleName()
              + "). Name a directory that holds one NAME.properties for each catalog.",
          e);
    }
    return found;
  }

  CatalogConfig read() {
    Entries entries = new Entries();
    try {
      if (Files.size(path) > MAX_BYTES) {
        throw refusal("It is larger than 1 MB. Keep only the catalog's keys in it.");
      }
      String text = Files.readString(path).replaceFirst("^\ufeff", "");
      if (STRAY_BACKSLASH.matcher(text).find()) {
        throw badEscape();
      }
      entries.load(new StringReader(text));
    } catch (CharacterCodingException e) {
      throw refusal("It is not UTF-8 text. Save it as UTF-8.");
    } catch (IllegalArgumentException e) {
      throw badEscape();
    } catch (IOException e) {
      throw refusal("It cannot be read (" + e + "). Check that it exists and is readable.");
    }
    if (entries.repeated != null) {
      throw refusal("It sets " + entries.repeated + " twice, to different values. Remove one.");
    }
    return new CatalogConfig(subject(), entries.texts, requireNonNull(path.getParent()));
  }

  private String subject() {
    return "Catalog " + name + " (" + path + ")";
  }

  private SluiceException badEscape() {
    return refusal(
        "A backslash in it starts a bad escape. Write \\\\ for a backslash, or use / in paths.");
  }

  private SluiceException refusal(String reason) {
    return SluiceException.userError(subject() + " cannot be opened. " + reason);
  }

  /** Notices a repeated key, where {@link Properties} would quietly keep the last value. */
  @SuppressWarnings("serial")
  private static final class Entries extends Properties {
    private final Map<String, String> texts = new HashMap<>();
    private @Nullable String repeated;

    @Override
    public synchronized @Nullable Object put(Object key, Object value) {
      String before = texts.put((String) key, (String) value);
      if (before != null && !before.strip().equals(((String) value).strip())) {
        repeated = (String) key;
      }
      return before;
    }
  }
}
