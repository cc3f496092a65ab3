package dev.sluice.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.cli.Sluice;
import dev.sluice.cli.Streams;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** One run of the {@code sluice} command. */
record Cli(int status, String out, String err) {
  static Cli run(Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StringWriter err = new StringWriter();
    Streams streams =
        new Streams(InputStream.nullInputStream(), out, new PrintWriter(err, true), false);
    int status =
        Sluice.run(streams, Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Cli(status, out.toString(UTF_8), err.toString());
  }
}
