package dev.sluice.hive.write;

import dev.sluice.hive.wire.WireInput;
import dev.sluice.hive.wire.WireOutput;
import java.io.IOException;
import java.util.List;

/**
 * A finished file in the staging directory. A writer's fragment is a list of these.
 *
 * @param values the stored texts of its partition's values
 */
record StagedFile(String name, List<String> values) {
  static byte[] encode(List<StagedFile> files) throws IOException {
    WireOutput out = new WireOutput();
    return out.list(files, file -> out.text(file.name).list(file.values, out::text)).toBytes();
  }

  static List<StagedFile> decode(byte[] fragment) {
    return WireInput.decode(
        "write fragment",
        fragment,
        in -> in.list(file -> new StagedFile(file.text(), file.list(WireInput::text))));
  }
}
