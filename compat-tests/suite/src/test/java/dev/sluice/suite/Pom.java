package dev.sluice.suite;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** A module's pom.xml, as it is written. */
record Pom(String xml) {
  static Pom of(String module) throws IOException {
    // Without its namespace, paths need no prefixes.
    return new Pom(
        Files.readString(Checkout.ROOT.resolve(module).resolve("pom.xml"))
            .replaceFirst("(?s)<project .*?>", "<project>"));
  }

  List<String> modules() {
    return select("/project/modules/module");
  }

  String artifact() {
    return select("/project/artifactId").get(0);
  }

  List<String> select(String path) {
    try {
      NodeList nodes =
          (NodeList)
              XPathFactory.newDefaultInstance()
                  .newXPath()
                  .evaluate(path, new InputSource(new StringReader(xml)), XPathConstants.NODESET);
      return IntStream.range(0, nodes.getLength())
          .mapToObj(i -> nodes.item(i).getTextContent())
          .toList();
    } catch (XPathExpressionException e) {
      throw new IllegalArgumentException(path, e);
    }
  }
}
