package dev.sluice.hive.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;

/** Text of another character set as UTF-8. */
final class Utf8Stream extends InputStream {
  private final Reader in;
  private final char[] chars = new char[16 << 10];
  private InputStream encoded = InputStream.nullInputStream();

  Utf8Stream(InputStream in, Charset charset) {
    this.in = new InputStreamReader(in, charset);
  }

  @Override
  public int read() throws IOException {
    return refill() ? encoded.read() : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    return refill() ? encoded.read(into, offset, length) : -1;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean refill() throws IOException {
    if (encoded.available() == 0) {
      int count = Math.max(0, in.read(chars, 0, chars.length - 1));
      if (count > 0 && Character.isHighSurrogate(chars[count - 1])) {
        count += Math.max(0, in.read(chars, count, 1));
      }
      encoded = new ByteArrayInputStream(new String(chars, 0, count).getBytes(UTF_8));
    }
    return encoded.available() > 0;
  }
}
