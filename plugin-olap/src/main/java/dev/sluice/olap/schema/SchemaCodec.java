package dev.sluice.olap.schema;

import dev.sluice.olap.encoding.Decoder;
import dev.sluice.olap.encoding.Encoder;
import dev.sluice.spi.table.Distribution;
import dev.sluice.spi.table.Index;
import dev.sluice.spi.table.Key;
import dev.sluice.spi.table.Partitioning;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.text.Tokenizer;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The encoding of a schema, in manifests, splits and write handles. */
public final class SchemaCodec {
  private static final int MAX_TYPE_DEPTH = 128;

  private SchemaCodec() {}

  public static void write(Encoder out, TableSchema schema) {
    TableDefinition table = schema.definition();
    out.writeString(table.name().schema()).writeString(table.name().table());
    writeColumns(out, table.columns());
    out.writeOptional(
        table.key(),
        key -> out.writeList(key.columns(), out::writeString).writeBoolean(key.unique()));
    out.writeOptional(
        table.distribution(),
        by -> out.writeList(by.columns(), out::writeString).writeVarint(by.buckets()));
    out.writeOptional(table.partitioning(), by -> out.writeString(by.columns().get(0)));
    out.writeList(
        schema.partitions().list(),
        partition ->
            out.writeVarint(partition.id())
                .writeString(partition.name())
                .writeOptional(partition.from(), out::writeString)
                .writeOptional(partition.lessThan(), out::writeString));
    out.writeList(
        table.indexes(),
        index ->
            out.writeString(index.name())
                .writeString(index.column())
                .writeString(index.kind().name())
                .writeOptional(index.parser(), parser -> out.writeString(parser.name())));
    out.writeList(
        new TreeMap<>(table.properties()).entrySet(),
        property -> out.writeString(property.getKey()).writeString(property.getValue()));
  }

  public static TableSchema read(Decoder in) {
    TableName name = new TableName(in.readString(), in.readString());
    List<Column> columns = readColumns(in, 0);
    Optional<Key> key =
        in.readOptional(() -> new Key(in.readList(in::readString), in.readBoolean()));
    Optional<Distribution> distribution =
        in.readOptional(
            () ->
                new Distribution(
                    in.readList(in::readString), in.readUpTo(DefinitionRules.MAX_BUCKETS)));
    Optional<String> partitionColumn = in.readOptional(in::readString);
    List<Partition> partitions =
        in.readList(
            () ->
                new Partition(
                    in.readVarint(),
                    in.readString(),
                    in.readOptional(in::readString),
                    in.readOptional(in::readString)));
    List<Index> indexes =
        in.readList(
            () ->
                new Index(
                    in.readString(),
                    in.readString(),
                    Index.Kind.valueOf(in.readString()),
                    in.readOptional(() -> Tokenizer.valueOf(in.readString()))));
    Map<String, String> properties = in.readMap(in::readString, in::readString);
    Optional<Partitioning> partitioning =
        partitionColumn.map(column -> TableSchema.byRange(column, partitions));
    TableDefinition definition =
        TableDefinition.of(name, columns).withIndexes(indexes).withProperties(properties);
    definition = key.map(definition::withKey).orElse(definition);
    definition = distribution.map(definition::withDistribution).orElse(definition);
    definition = partitioning.map(definition::withPartitioning).orElse(definition);
    return new TableSchema(definition, partitions);
  }

  private static void writeColumns(Encoder out, List<Column> columns) {
    out.writeList(
        columns,
        column -> {
          Type type = column.type();
          out.writeString(column.name())
              .writeString(type.kind().name())
              .writeVarint(type.precision())
              .writeVarint(type.scale());
          writeColumns(out, type.fields());
          out.writeBoolean(column.nullable());
        });
  }

  private static List<Column> readColumns(Decoder in, int depth) {
    Decoder.check(depth <= MAX_TYPE_DEPTH, "a type is nested too deeply");
    return in.readList(() -> new Column(in.readString(), readType(in, depth), in.readBoolean()));
  }

  private static Type readType(Decoder in, int depth) {
    return new Type(
        Type.Kind.valueOf(in.readString()),
        in.readUpTo(Type.UNBOUNDED),
        in.readUpTo(Type.MAX_DECIMAL_PRECISION),
        readColumns(in, depth + 1),
        "");
  }
}
